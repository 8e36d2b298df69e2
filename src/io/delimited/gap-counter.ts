import { type BoundCondition, hasPrefix } from "../../core/gaps/conditions.ts";
import { PatternInterner } from "../../core/gaps/pattern-interner.ts";
import { RowPatternsBuilder } from "../../core/gaps/row-patterns.ts";
import { AMBIGUOUS_MARKERS, NAN_MARKERS, RARE_MARKERS } from "../../core/gaps/spellings.ts";
import type { PatternIndex } from "../../core/table/table.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { MOST_COLUMNS } from "../limits.ts";
import { sharedKernel } from "../simd/kernel.ts";
import { addMarks, isMarked, markByte, newMarks } from "../simd/marks.ts";
import { CellMatcher, NO_MATCH, type WordList } from "./cell-matcher.ts";
import { delimiterBytes } from "./dialect.ts";
import { NULL_BYTE, type Records } from "./records.ts";
import type { Body } from "./rows.ts";

const RARE_WORDS = [...RARE_MARKERS.keys()];
/** It stands before `NO_MATCH` and `BLANK` among a column's counts. */
const NULLS = -3;

/** Lists the cells whose start is marked, and then one past them all. The loop has no branch, which would be mispredicted. */
function listMarked(records: Records, marks: Uint8Array, cellCount: number, found: Int32Array): void {
  const { bytes, starts } = records;
  let count = sharedKernel()?.listMarked(records, marks, cellCount, found) ?? -1;
  if (count < 0) {
    count = 0;
    for (let cell = 0; cell < cellCount; cell++) {
      found[count] = cell;
      count += isMarked(marks, bytes, starts[cell]!);
    }
  }
  found[count] = cellCount;
}

/** Builds the gap index from runs of rows, and counts each column's markers on the way. */
export class GapCounter {
  /** A rough count, for the provisional figure that is shown while the file is read. */
  missingCells = 0;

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
  private readonly mayStartGap = newMarks();
  private readonly firstCounts: Int32Array;
  /** For each column: its nulls, its other values and its blanks, and then, from `firstCounts` on, its counted words. */
  private readonly counts: Float64Array;
  /** 1 for each place in `counts` whose cells are gaps. */
  private readonly isGap: Uint8Array;
  private readonly conditions: (BoundCondition & { values: WordList; holds: boolean })[];
  /**
   * A column mostly spells its gaps one way, and in few bytes. So we keep four numbers for each column's last short
   * candidate: its bytes, its length and kind, its place in `counts`, and whether it is a gap.
   */
  private readonly lastShort: Int32Array;
  /** The cells of a run that may be gaps, and the place of the next to look at. */
  private candidates = new Int32Array(0);
  private next = 0;
  /** The pattern of each row of a run. */
  private ids = new Int32Array(0);

  constructor(
    { codec, dialect }: Body,
    markers: readonly (readonly string[])[],
    conditions: readonly BoundCondition[],
  ) {
    this.interner = new PatternInterner(markers.length);
    this.matcher = new CellMatcher(codec);
    this.spooled = dialect.spooled;
    this.lastShort = new Int32Array(4 * markers.length);
    this.counted = markers.map((own) => [...new Set([...own, ...AMBIGUOUS_MARKERS, ...NAN_MARKERS])]);
    this.lists = this.counted.map((words) => this.matcher.list(words, RARE_WORDS));
    for (const { marks } of new Set(this.lists)) addMarks(this.mayStartGap, marks);
    for (const byte of [delimiterBytes(dialect, codec)[0]!, ...codec.encode(dialect.quote)!])
      markByte(this.mayStartGap, byte);
    if (this.spooled === "records") markByte(this.mayStartGap, NULL_BYTE);
    let words = 0;
    this.firstCounts = Int32Array.from(this.counted, ({ length }) => (words += length - NULLS) - length);
    this.counts = new Float64Array(words);
    this.isGap = new Uint8Array(words);
    for (const [column, first] of this.firstCounts.entries()) {
      this.isGap.fill(1, first + NULLS, first + markers[column]!.length);
      this.isGap[first + NO_MATCH] = 0;
    }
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
    if (this.ids.length < rowCount) this.ids = new Int32Array(firstCells.length);
    const { ids } = this;
    // Under conditions, no row is known to be complete before they are judged.
    const fewestCells = this.conditions.length === 0 ? width : width + MOST_COLUMNS;
    let [completeId, completeRows, candidate] = [-1, 0, candidates[0]!];
    for (let record = 0; record < rowCount; record++) {
      if (cellCounts[record]! >= fewestCells && candidate >= firstCells[record]! + width) {
        if (completeRows++ === 0) completeId = interner.add(0);
        ids[record] = completeId;
      } else {
        ids[record] = this.addRow(records, record);
        candidate = candidates[this.next]!;
      }
    }
    if (completeRows > 0) interner.add(completeRows);
    rowPatterns.pushAll(ids.subarray(0, rowCount));
  }

  /** The typed nulls of each column. */
  get nulls(): Float64Array {
    return Float64Array.from(this.firstCounts, (first) => this.counts[first + NULLS]!);
  }

  finish(): PatternIndex {
    return { patterns: this.interner.table(), rowPatterns: this.rowPatterns.finish() };
  }

  /** The cells of a column that hold each of its markers, and each ambiguous marker. */
  countsOf(column: number): Map<string, number> {
    return new Map(this.counted[column]!.map((word, at) => [word, this.counts[this.firstCounts[column]! + at]!]));
  }

  /** The ambiguous, NaN and rare markers that a column holds, whether or not they are its own. */
  heldIn(column: number): string[] {
    const isWatched = (word: string): boolean =>
      AMBIGUOUS_MARKERS.includes(word) || NAN_MARKERS.includes(word) || RARE_MARKERS.has(word);
    const counted = this.counted[column]!.filter(
      (word, at) => this.counts[this.firstCounts[column]! + at]! > 0 && isWatched(word),
    );
    return [...counted, ...(this.rareHeld[column] ?? [])];
  }

  private addRow(records: Records, record: number): number {
    const { view, starts, ends, kinds } = records;
    const { candidates, spooled, lastShort, counts } = this;
    const { missing, absent } = this.interner;
    const width = this.lists.length;
    const first = records.firstCells[record]!;
    const cellCount = Math.min(records.cellCounts[record]!, width);
    let gaps = width - cellCount;
    let { next } = this;
    for (let cell = candidates[next]!; cell < first + cellCount; cell = candidates[++next]!) {
      const column = cell - first;
      // Those before the row are a skipped record's, or the extra cells of a long row.
      if (column < 0) continue;
      const start = starts[cell]!;
      const length = ends[cell]! - start;
      // Empty cells and the column's last short one share a branch, since they alternate at random.
      const isFilled = (0 - length) >>> 31;
      const packed = view.getInt32(start, true) << (32 - 8 * length);
      const form = (length << 2) | kinds[cell]!;
      const at = 4 * column;
      if ((((packed ^ lastShort[at]!) | (form ^ lastShort[at + 1]!)) & (0 - isFilled)) === 0) {
        counts[lastShort[at + 2]!]! += isFilled;
        if (isFilled > lastShort[at + 3]!) continue;
      } else {
        const tally = this.tallyOf(records, cell, column);
        const isGap = this.isGap[tally]!;
        counts[tally]!++;
        if (length <= 4) {
          lastShort[at] = packed;
          lastShort[at + 1] = form;
          lastShort[at + 2] = tally;
          lastShort[at + 3] = isGap;
        }
        if (isGap === 0) continue;
      }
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
    else if (gaps === 0) return this.interner.addComplete();
    return this.interner.add();
  }

  /** The place in `counts` at which a cell is counted. */
  private tallyOf(records: Records, cell: number, column: number): number {
    const first = this.firstCounts[column]!;
    if (this.spooled === "records" && records.isSpooledNull(cell)) return first + NULLS;
    const word = this.matcher.match(records, cell, this.lists[column]!);
    const { length } = this.counted[column]!;
    if (word < length) return first + word;
    (this.rareHeld[column] ??= new Set()).add(RARE_WORDS[word - length]!);
    return first + NO_MATCH;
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
      if (column < cellCount) this.counts[this.tallyOf(records, first + column, column)]!--;
      missing[column >>> 5]! &= ~bit;
      absent[column >>> 5]! &= ~bit;
      notApplicable[column >>> 5]! |= bit;
    }
  }
}
