import { type BoundCondition, hasPrefix } from "../../core/gaps/conditions.ts";
import { PatternInterner } from "../../core/gaps/pattern-interner.ts";
import { RowPatternsBuilder } from "../../core/gaps/row-patterns.ts";
import { AMBIGUOUS_MARKERS, NAN_MARKERS, RARE_MARKERS } from "../../core/gaps/spellings.ts";
import type { PatternIndex } from "../../core/table/table.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { sharedKernel } from "../simd/kernel.ts";
import { openingMark } from "../simd/marks.ts";
import { BLANK, CellMatcher, NO_MATCH, type WordList } from "./cell-matcher.ts";
import { delimiterBytes } from "./dialect.ts";
import { ESCAPED, NULL_BYTE, type Records } from "./records.ts";
import type { Body } from "./rows.ts";

const RARE_WORDS = [...RARE_MARKERS.keys()];

/** Lists the cells whose start is marked, and then one past them all. Without a branch, which would be mispredicted. */
function listMarked(records: Records, marks: Uint8Array, cellCount: number, found: Int32Array): void {
  const { bytes, starts } = records;
  let count = sharedKernel()?.listMarked(records, marks, cellCount, found) ?? -1;
  if (count < 0) {
    count = 0;
    for (let cell = 0; cell < cellCount; cell++) {
      found[count] = cell;
      count += marks[bytes[starts[cell]!]!]! | marks[openingMark(bytes, starts[cell]!)]!;
    }
  }
  found[count] = cellCount;
}

/** Builds the gap index from runs of rows, and counts each column's markers on the way. */
export class GapCounter {
  /** Roughly, for a provisional figure while the file is read. */
  missingCells = 0;

  readonly nulls: Float64Array;

  private readonly spooled: Body["dialect"]["spooled"];
  private readonly interner: PatternInterner;
  private readonly rowPatterns = new RowPatternsBuilder();
  private readonly matcher: CellMatcher;
  /** A column's markers, then NaN and the ambiguous ones that it lacks: those are counted, but are no gaps. */
  private readonly counted: string[][];
  /** The counted words, and then the rare markers, of which it is only noted that a column holds them. */
  private readonly lists: WordList[];
  private readonly rareHeld: (Set<string> | undefined)[] = [];
  /** Marks how a gap may start. An empty cell starts with whatever ends it. */
  private readonly mayStartGap: Uint8Array;
  private readonly markerTotals: Int32Array;
  private readonly firstCounts: Int32Array;
  private readonly wordCounts: Float64Array;
  private readonly conditions: (BoundCondition & { values: WordList; holds: boolean })[];
  /** For each column: the bytes of its last short candidate, their number plus one, and the word that they are. */
  private readonly lastShort: Int32Array;
  /** The cells of a run that may be gaps, and the place of the next to look at. */
  private candidates = new Int32Array(0);
  private next = 0;

  constructor(
    { codec, dialect }: Body,
    markers: readonly (readonly string[])[],
    conditions: readonly BoundCondition[],
  ) {
    this.interner = new PatternInterner(markers.length);
    this.matcher = new CellMatcher(codec);
    this.spooled = dialect.spooled;
    this.lastShort = new Int32Array(3 * markers.length);
    this.nulls = new Float64Array(markers.length);
    if (this.spooled === "records") this.matcher.mayMatch[NULL_BYTE] = 1;
    this.counted = markers.map((own) => [...new Set([...own, ...AMBIGUOUS_MARKERS, ...NAN_MARKERS])]);
    this.lists = this.counted.map((words) => this.matcher.list(words, RARE_WORDS));
    this.mayStartGap = this.matcher.mayMatch.slice();
    for (const byte of [delimiterBytes(dialect, codec)[0]!, ...codec.encode(dialect.quote)!])
      this.mayStartGap[byte] = 1;
    this.markerTotals = Int32Array.from(markers, (own) => own.length);
    let words = 0;
    this.firstCounts = Int32Array.from(this.counted, ({ length }) => (words += length) - length);
    this.wordCounts = new Float64Array(words);
    this.conditions = conditions.map((condition) => ({
      ...condition,
      values: this.matcher.list(condition.test?.values ?? []),
      holds: false,
    }));
  }

  add(records: Records): void {
    const { firstCells, cellCounts, rowCount } = records;
    const { interner, rowPatterns } = this;
    const width = this.lists.length;
    if (this.candidates.length <= records.starts.length) this.candidates = new Int32Array(records.starts.length + 1);
    const { candidates } = this;
    listMarked(records, this.mayStartGap, firstCells[rowCount - 1]! + cellCounts[rowCount - 1]!, candidates);
    this.next = 0;
    const fewestCells = this.conditions.length === 0 ? width : Infinity;
    for (let record = 0; record < rowCount; record++) {
      const isComplete = cellCounts[record]! >= fewestCells && candidates[this.next]! >= firstCells[record]! + width;
      rowPatterns.push(isComplete ? interner.addComplete() : this.addRow(records, record));
    }
  }

  finish(): PatternIndex {
    return { patterns: this.interner.table(), rowPatterns: this.rowPatterns.finish() };
  }

  /** The cells of a column that hold each of its markers, and each ambiguous marker. */
  countsOf(column: number): Map<string, number> {
    return new Map(this.counted[column]!.map((word, at) => [word, this.wordCounts[this.firstCounts[column]! + at]!]));
  }

  /** The ambiguous, NaN and rare markers that a column holds, whether or not they are its own. */
  heldIn(column: number): string[] {
    const isWatched = (word: string): boolean =>
      AMBIGUOUS_MARKERS.includes(word) || NAN_MARKERS.includes(word) || RARE_MARKERS.has(word);
    const counted = this.counted[column]!.filter(
      (word, at) => this.wordCounts[this.firstCounts[column]! + at]! > 0 && isWatched(word),
    );
    return [...counted, ...(this.rareHeld[column] ?? [])];
  }

  private addRow(records: Records, record: number): number {
    const { starts, ends } = records;
    const { candidates, spooled } = this;
    const { missing, absent } = this.interner;
    const width = this.lists.length;
    const first = records.firstCells[record]!;
    const cellCount = Math.min(records.cellCounts[record]!, width);
    let gaps = width - cellCount;
    let { next } = this;
    for (let cell = candidates[next]!; cell < first + cellCount; cell = candidates[++next]!) {
      const column = cell - first;
      // Those before the row are a skipped record's, or the extra cells of a long row.
      if (column < 0 || (starts[cell] !== ends[cell] && !this.countIfGap(records, cell, column, 1))) continue;
      missing[column >>> 5]! |= 1 << (column & 31);
      if (spooled === "records" && records.isSpooledAbsent(cell)) absent[column >>> 5]! |= 1 << (column & 31);
      gaps++;
    }
    this.next = next;
    // A word at a time, since one stray cell can make every other row short by thousands.
    for (let column = cellCount; column < width; column = (column | 31) + 1) {
      const bits = (-1 >>> (32 - Math.min(32, width - (column & ~31)))) & (-1 << (column & 31));
      missing[column >>> 5]! |= bits;
      // A sheet has no short rows, only empty cells.
      if (spooled !== "sheet") absent[column >>> 5]! |= bits;
    }
    this.missingCells += gaps;
    if (this.conditions.length > 0) this.applyConditions(records, first, cellCount);
    return this.interner.add();
  }

  private countIfGap(records: Records, cell: number, column: number, amount: number): boolean {
    if (this.spooled === "records" && records.isSpooledNull(cell)) {
      this.nulls[column]! += amount;
      return true;
    }
    const word = this.wordIn(records, cell, column);
    if (word < 0) return word === BLANK;
    this.wordCounts[this.firstCounts[column]! + word]! += amount;
    return word < this.markerTotals[column]!;
  }

  /** A column mostly spells its gaps one way, and in few bytes, so its last such cell is compared first. */
  private wordIn(records: Records, cell: number, column: number): number {
    const { bytes } = records;
    const start = records.starts[cell]!;
    const length = records.ends[cell]! - start;
    if (length > 4 || records.kinds[cell] === ESCAPED) return this.countedWord(records, cell, column);
    const { lastShort } = this;
    const at = 3 * column;
    const packed =
      (bytes[start]! | (bytes[start + 1]! << 8) | (bytes[start + 2]! << 16) | (bytes[start + 3]! << 24)) <<
      (32 - 8 * length);
    if (lastShort[at] !== packed || lastShort[at + 1] !== length + 1) {
      lastShort[at] = packed;
      lastShort[at + 1] = length + 1;
      lastShort[at + 2] = this.countedWord(records, cell, column);
    }
    return lastShort[at + 2]!;
  }

  private countedWord(records: Records, cell: number, column: number): number {
    const word = this.matcher.match(records, cell, this.lists[column]!);
    const { length } = this.counted[column]!;
    if (word < length) return word;
    (this.rareHeld[column] ??= new Set()).add(RARE_WORDS[word - length]!);
    return NO_MATCH;
  }

  private applyConditions(records: Records, first: number, cellCount: number): void {
    const { missing, absent, notApplicable } = this.interner;
    // All are judged before any is applied, since conditions read source values.
    for (const condition of this.conditions) {
      const { on, test, values } = condition;
      const present = ((missing[on >>> 5]! >>> (on & 31)) & 1) === 0;
      condition.holds = present;
      if (!present || !test) continue;
      const isFound =
        this.matcher.match(records, first + on, values) !== NO_MATCH ||
        (test.prefixes.length > 0 && hasPrefix(test, trimBlanks(records.text(first + on))));
      condition.holds = isFound === test.wanted;
    }
    for (const { column, holds } of this.conditions) {
      if (holds) continue;
      const bit = 1 << (column & 31);
      if (column < cellCount) this.countIfGap(records, first + column, column, -1);
      missing[column >>> 5]! &= ~bit;
      absent[column >>> 5]! &= ~bit;
      notApplicable[column >>> 5]! |= bit;
    }
  }
}
