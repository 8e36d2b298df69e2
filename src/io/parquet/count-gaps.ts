import { type BoundCondition, hasPrefix } from "../../core/gaps/conditions.ts";
import { PatternInterner } from "../../core/gaps/pattern-interner.ts";
import { wordsFor } from "../../core/gaps/patterns.ts";
import { RowPatternsBuilder } from "../../core/gaps/row-patterns.ts";
import { AMBIGUOUS_MARKERS, NAN_MARKERS, RARE_MARKERS, scopeOf } from "../../core/gaps/spellings.ts";
import type { Job } from "../../core/job.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { GapCounts } from "../delimited/build-index.ts";
import { BLANK, CellMatcher, NO_MATCH } from "../delimited/cell-matcher.ts";
import { UTF8 } from "../text/codec.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { checkTextSize, type Footer } from "./footer.ts";
import { pageBatches, type PageCells } from "./row-source.ts";
import type { StoredColumn } from "./stored-column.ts";
import { WordFinder } from "./word-finder.ts";

const [BATCH_CELLS, MOST_BATCH_ROWS] = [2 ** 20, 2 ** 14];
const RARE_WORDS = [...RARE_MARKERS.keys()];

/** One column's bits for a batch: `rows[row] & bit`. Thirty-two columns share each `rows`. */
interface Bits {
  rows: Int32Array;
  bit: number;
}

/** Finds the gaps of one column, and counts its nulls and markers. */
class ColumnCounter {
  nulls = 0;
  gaps = 0;

  /** Its markers, then NaN and the ambiguous ones that it lacks: those are counted, but are no gaps. */
  private readonly counted: string[];
  private readonly markerCount: number;
  private readonly counts: Float64Array;
  private readonly rareHeld = new Set<string>();
  private readonly finder: WordFinder;

  constructor(column: StoredColumn, markers: readonly string[], matcher: CellMatcher) {
    this.counted = [...new Set([...markers, ...AMBIGUOUS_MARKERS, ...NAN_MARKERS])];
    this.markerCount = markers.length;
    this.counts = new Float64Array(this.counted.length);
    this.finder = new WordFinder(column, matcher, this.counted, RARE_WORDS);
  }

  add({ slots, values }: PageCells, { rows, bit }: Bits): void {
    const words = this.finder.wordsOf(values);
    for (let row = 0; row < slots.length; row++) {
      const slot = slots[row]!;
      if (slot >= 0 && (words === null || words[slot] === NO_MATCH)) continue;
      if (this.countIfGap(slot, words, 1)) rows[row]! |= bit;
    }
  }

  /** Takes back the cells of the last batch to which the column does not apply. */
  excuse({ slots, values }: PageCells, missing: Bits, notApplicable: Bits): void {
    const words = this.finder.wordsOf(values);
    for (let row = 0; row < slots.length; row++) {
      if ((notApplicable.rows[row]! & notApplicable.bit) === 0) continue;
      this.countIfGap(slots[row]!, words, -1);
      missing.rows[row]! &= ~missing.bit;
    }
  }

  countsByWord(): Map<string, number> {
    return new Map(this.counted.map((word, at) => [word, this.counts[at]!]));
  }

  /** The ambiguous, NaN and rare markers that it holds, whether or not they are its own. */
  held(): string[] {
    const isWatched = (word: string): boolean => RARE_MARKERS.has(word) || (scopeOf(word) ?? "plain") !== "plain";
    return [...this.counted.filter((word, at) => this.counts[at]! > 0 && isWatched(word)), ...this.rareHeld];
  }

  private countIfGap(slot: number, words: Int32Array | null, amount: number): boolean {
    const { counts } = this;
    const word = slot < 0 ? BLANK : words === null ? NO_MATCH : words[slot]!;
    if (slot < 0) this.nulls += amount;
    else if (word >= counts.length) this.rareHeld.add(RARE_WORDS[word - counts.length]!);
    else if (word >= 0) counts[word]! += amount;
    const isGap = word !== NO_MATCH && word < this.markerCount;
    if (isGap) this.gaps += amount;
    return isGap;
  }
}

/** Gives a function that marks the rows of a batch in which a condition does not hold. */
function conditionJudge({ test }: BoundCondition, on: StoredColumn, matcher: CellMatcher) {
  const finder = test && new WordFinder(on, matcher, test.values);
  return (cells: PageCells, missing: Bits, notApplicable: Bits): void => {
    const { slots } = cells;
    const words = finder?.wordsOf(cells.values);
    for (let row = 0; row < slots.length; row++) {
      let holds = (missing.rows[row]! & missing.bit) === 0;
      if (holds && test) {
        const isFound =
          (words ? words[slots[row]!]! >= 0 : false) ||
          (test.prefixes.length > 0 && hasPrefix(test, trimBlanks(cells.cell(row)!)));
        holds = isFound === test.wanted;
      }
      if (!holds) notApplicable.rows[row]! |= notApplicable.bit;
    }
  };
}

/** The bytes that a batch takes from a dictionary of texts. Pages of their own are limited as they are unpacked. */
function repeatedBytes({ slots, values, isIndexed }: PageCells): number {
  if (!isIndexed || !(values instanceof ByteArrays)) return 0;
  const { starts, gap } = values;
  let size = 0;
  for (let row = 0; row < slots.length; row++) {
    const slot = slots[row]!;
    if (slot >= 0) size += starts[slot + 1]! - gap - starts[slot]!;
  }
  return size;
}

/** Gives each row of a batch its pattern, and clears the planes. */
function addRows(
  rowCount: number,
  missing: Int32Array[],
  notApplicable: Int32Array[],
  interner: PatternInterner,
  rowPatterns: RowPatternsBuilder,
): void {
  for (let row = 0; row < rowCount; row++) {
    let any = 0;
    for (let word = 0; word < missing.length; word++) any |= interner.missing[word] = missing[word]![row]!;
    for (let word = 0; word < notApplicable.length; word++)
      any |= interner.notApplicable[word] = notApplicable[word]![row]!;
    rowPatterns.push(any === 0 ? interner.addComplete() : interner.add());
  }
  for (const rows of [...missing, ...notApplicable]) rows.fill(0);
}

/**
 * Builds the pattern index from the pages as they are stored: nulls from definition levels, and markers from
 * dictionaries and bytes. It decodes every page, so that damage is found here and never makes a wrong score.
 */
export async function countGaps(
  footer: Footer,
  columns: readonly StoredColumn[],
  markers: readonly (readonly string[])[],
  conditions: readonly BoundCondition[],
  job: Job,
): Promise<GapCounts> {
  const matcher = new CellMatcher(UTF8);
  const counters = columns.map((column, at) => new ColumnCounter(column, markers[at]!, matcher));
  const judges = conditions.map((condition) => conditionJudge(condition, columns[condition.on]!, matcher));
  const [interner, rowPatterns] = [new PatternInterner(columns.length), new RowPatternsBuilder()];
  const batchRows = Math.min(MOST_BATCH_ROWS, footer.rowCount, Math.ceil(BATCH_CELLS / columns.length));
  const newPlane = (): Int32Array[] =>
    Array.from({ length: wordsFor(columns.length) }, () => new Int32Array(batchRows));
  const [missing, notApplicable] = [newPlane(), conditions.length > 0 ? newPlane() : []];
  const bitsOf = (plane: Int32Array[], column: number): Bits => ({
    rows: plane[column >>> 5]!,
    bit: 1 << (column & 31),
  });

  let [textBytes, completeCells] = [0, 1];
  const pause = (rows: number): Promise<void> =>
    job.checkpoint({ task: "Counting gaps", done: rows / footer.rowCount, ...(rows > 0 && { rows, completeCells }) });
  for await (const { firstRow, rowCount, columns: cells } of pageBatches(columns, footer.rowCount, batchRows, pause)) {
    let gaps = 0;
    counters.forEach((counter, at) => {
      counter.add(cells[at]!, bitsOf(missing, at));
      gaps += counter.gaps;
      textBytes += repeatedBytes(cells[at]!);
    });
    // All are judged before any is applied, since conditions read source values.
    conditions.forEach(({ column, on }, at) =>
      judges[at]!(cells[on]!, bitsOf(missing, on), bitsOf(notApplicable, column)),
    );
    for (const { column } of conditions)
      counters[column]!.excuse(cells[column]!, bitsOf(missing, column), bitsOf(notApplicable, column));
    addRows(rowCount, missing, notApplicable, interner, rowPatterns);
    checkTextSize(footer, textBytes);
    completeCells = 1 - gaps / ((firstRow + rowCount) * columns.length);
  }
  return {
    index: { patterns: interner.table(), rowPatterns: rowPatterns.finish() },
    counts: counters.map((counter) => counter.countsByWord()),
    nulls: Float64Array.from(counters, ({ nulls }) => nulls),
    held: counters.map((counter) => counter.held()),
  };
}
