import { type BoundCondition, hasPrefix } from "../../core/gaps/conditions.ts";
import { PatternInterner } from "../../core/gaps/pattern-interner.ts";
import { wordsFor } from "../../core/gaps/patterns.ts";
import { RowPatternsBuilder } from "../../core/gaps/row-patterns.ts";
import { AMBIGUOUS_MARKERS, NAN_MARKERS, RARE_MARKERS, scopeOf } from "../../core/gaps/spellings.ts";
import type { Job } from "../../core/job.ts";
import { firstWhere } from "../../core/search.ts";
import type { Batch } from "../../core/table/table.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { GapCounts } from "../delimited/build-index.ts";
import { CellMatcher } from "../delimited/cell-matcher.ts";
import { UTF8 } from "../text/codec.ts";
import { pageBatches } from "./batches.ts";
import { ByteArrays } from "./byte-arrays.ts";
import { checkTextSize, type Footer } from "./footer.ts";
import { PageCells } from "./page-cells.ts";
import { nullsBefore, type RowPage } from "./row-page.ts";
import type { StoredColumn } from "./stored-column.ts";
import { WordFinder } from "./word-finder.ts";

const [BATCH_CELLS, MOST_BATCH_ROWS] = [2 ** 20, 2 ** 14];
const RARE_WORDS = [...RARE_MARKERS.keys()];

/** One column's bits for a batch: `rows[row] & bit`. Thirty-two columns share each `rows`. */
interface Bits {
  rows: Int32Array;
  bit: number;
}

type BatchRows = Omit<Batch<unknown>, "columns">;

/** Some rows of a batch: `places[at] - shift`, for each `at` from `from` up to `to`. */
interface RowList {
  places: Int32Array;
  shift: number;
  from: number;
  to: number;
}

function nullsIn(page: RowPage, { firstRow, rowCount }: BatchRows): RowList {
  const [from, to] = [nullsBefore(page, firstRow), nullsBefore(page, firstRow + rowCount)];
  return { places: page.nulls, shift: firstRow - page.firstRow, from, to };
}

function findsIn(
  page: RowPage,
  { firstRow, rowCount }: BatchRows,
  finder: WordFinder,
): RowList & { words: Int32Array } {
  const { places, words } = finder.findsIn(page);
  const shift = firstRow - page.firstRow;
  const before = (place: number): number => firstWhere(places.length, (at) => places.items[at]! >= place);
  return { places: places.items, words: words.items, shift, from: before(shift), to: before(shift + rowCount) };
}

/** Finds the gaps of one column, and counts its nulls and markers. */
class ColumnCounter {
  nulls = 0;
  /** Blank cells and markers. */
  textGaps = 0;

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

  /** Sets the bits of a batch's gaps. */
  mark(page: RowPage, batch: BatchRows, { rows, bit }: Bits): void {
    const nulls = nullsIn(page, batch);
    for (let at = nulls.from; at < nulls.to; at++) rows[nulls.places[at]! - nulls.shift]! |= bit;
    const { places, words, shift, from, to } = findsIn(page, batch, this.finder);
    for (let at = from; at < to; at++) if (words[at]! < this.markerCount) rows[places[at]! - shift]! |= bit;
  }

  /** Counts a batch's nulls and words in the rows to which the column applies. */
  count(page: RowPage, batch: BatchRows, { rows, bit }: Bits): void {
    const { counts } = this;
    const nulls = nullsIn(page, batch);
    for (let at = nulls.from; at < nulls.to; at++)
      if ((rows[nulls.places[at]! - nulls.shift]! & bit) === 0) this.nulls++;
    const { places, words, shift, from, to } = findsIn(page, batch, this.finder);
    for (let at = from; at < to; at++) {
      const word = words[at]!;
      if (word >= counts.length) this.rareHeld.add(RARE_WORDS[word - counts.length]!);
      else if ((rows[places[at]! - shift]! & bit) === 0) {
        if (word >= 0) counts[word]!++;
        if (word < this.markerCount) this.textGaps++;
      }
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
}

/** Gives a function that marks the rows of a batch in which a condition does not hold. */
function conditionJudge({ test }: BoundCondition, on: StoredColumn, matcher: CellMatcher) {
  const finder = test && new WordFinder(on, matcher, test.values);
  const cells = test && test.prefixes.length > 0 ? new PageCells(on) : undefined;
  return (page: RowPage, batch: BatchRows, missing: Bits, notApplicable: Bits): void => {
    const finds = finder && findsIn(page, batch, finder);
    cells?.show(page, batch.firstRow, batch.rowCount);
    for (let row = 0, next = finds?.from ?? 0; row < batch.rowCount; row++) {
      const isListed = finds !== null && next < finds.to && finds.places[next]! - finds.shift === row;
      if (isListed) next++;
      let holds = (missing.rows[row]! & missing.bit) === 0;
      if (holds && test)
        holds = (isListed || (cells !== undefined && hasPrefix(test, trimBlanks(cells.cell(row)!)))) === test.wanted;
      if (!holds) notApplicable.rows[row]! |= notApplicable.bit;
    }
  };
}

/** The limit on a file's entries is limit enough for values up to this long. */
const SHORT_BYTES = 64;
const longValues = new WeakMap<ByteArrays, boolean>();

/** The bytes that a page takes from a dictionary of long texts. Pages of their own are limited as they are unpacked. */
function repeatedBytes({ values, indexes }: RowPage): number {
  if (!indexes || !(values instanceof ByteArrays)) return 0;
  const lengthOf = (place: number): number => values.endOf(place) - values.starts[place]!;
  if (!longValues.has(values))
    longValues.set(
      values,
      values.starts.some((_, at) => at < values.length && lengthOf(at) > SHORT_BYTES),
    );
  let size = 0;
  if (longValues.get(values)) for (let at = 0; at < indexes.length; at++) size += lengthOf(indexes[at]!);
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
    for (let word = 0; word < notApplicable.length; word++) {
      const bits = (interner.notApplicable[word] = notApplicable[word]![row]!);
      interner.missing[word]! &= ~bits;
      any |= bits;
    }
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
  const [missing, notApplicable] = [newPlane(), newPlane()];
  const bitsOf = (plane: Int32Array[], column: number): Bits => ({
    rows: plane[column >>> 5]!,
    bit: 1 << (column & 31),
  });

  let [textBytes, completeCells] = [0, 1];
  const pause = (rows: number): Promise<void> =>
    job.checkpoint({ task: "Counting gaps", done: rows / footer.rowCount, ...(rows > 0 && { rows, completeCells }) });
  for await (const batch of pageBatches(columns, { firstRow: 0, rowCount: footer.rowCount }, batchRows, pause)) {
    const { firstRow, rowCount, columns: pages } = batch;
    for (const page of pages) if (page.firstRow === firstRow) checkTextSize(footer, (textBytes += repeatedBytes(page)));
    counters.forEach((counter, at) => counter.mark(pages[at]!, batch, bitsOf(missing, at)));
    conditions.forEach(({ column, on }, at) =>
      judges[at]!(pages[on]!, batch, bitsOf(missing, on), bitsOf(notApplicable, column)),
    );
    counters.forEach((counter, at) => counter.count(pages[at]!, batch, bitsOf(notApplicable, at)));
    addRows(rowCount, missing, conditions.length > 0 ? notApplicable : [], interner, rowPatterns);
    const gaps = counters.reduce((sum, { nulls, textGaps }) => sum + nulls + textGaps, 0);
    completeCells = 1 - gaps / ((firstRow + rowCount) * columns.length);
  }
  return {
    index: { patterns: interner.table(), rowPatterns: rowPatterns.finish() },
    counts: counters.map((counter) => counter.countsByWord()),
    nulls: Float64Array.from(counters, ({ nulls }) => nulls),
    held: counters.map((counter) => counter.held()),
  };
}
