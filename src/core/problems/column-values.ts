import { tally, totalCount } from "../collections.ts";
import type { Job } from "../job.ts";
import type { ColumnProfile, ValueCount } from "../profile/types.ts";
import { CellKey, ValueTable } from "../profile/value-table.ts";
import { type ColumnCells, scan, type TableBatch } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { collapseSpaces, trimBlanks } from "../values/white-space.ts";

/** A code takes two bytes, and 0 stands for no value. */
const MOST_VALUES = 2 ** 16 - 1;
/** A column that is known to have more than `MOST_VALUES` is judged by this many of its first values. */
const FIRST_VALUES = 10_000;
/** Limits on the row codes and the distinct text that are kept for all columns together. */
const [MOST_CODES, MOST_CHARACTERS] = [100e6, 40e6];

const PLAIN_WORDS = /^[!-~]+(?: [!-~]+)*$/;

export const tidied = (text: string): string => (PLAIN_WORDS.test(text) ? text : collapseSpaces(trimBlanks(text)));

/** What the detectors know of a column. */
export interface ColumnValues {
  place: number;
  name: string;
  profile: ColumnProfile;
  /** The present cells, as they are saved. Without `codes`, these are only the first values. */
  saved: ValueCount[];
  /** The same without stray white space or disguised gaps, the commonest first. */
  values: ValueCount[];
  /** The sum of the counts in `values`. */
  total: number;
  /** For each row, its place in `saved` plus one, or 0. Null for a column with too many values. */
  codes: Uint16Array | null;
  /** For each code, its place in `values`, or -1. */
  valueIds: Int32Array;
}

function summarized(read: Pick<ColumnValues, "place" | "name" | "profile" | "saved" | "codes">): ColumnValues {
  const gaps = new Set(read.profile.suspects.map(({ value }) => tidied(value)));
  const texts = read.saved.map(({ value }) => tidied(value));
  const values = tally(
    read.saved.map(({ count }, at) => ({ value: texts[at]!, count })),
    (text) => (gaps.has(text) ? undefined : text),
  );
  const ids = new Map(values.map(({ value }, id) => [value, id]));
  const valueIds = Int32Array.from([-1, ...texts.map((text) => ids.get(text) ?? -1)]);
  return { ...read, values, total: totalCount(values), valueIds };
}

/** Gives the values of one column their codes. Only a new value becomes a string. */
class Coder {
  codes: Uint16Array | null;
  private readonly texts: string[] = [];
  private readonly counts: Uint32Array;
  private readonly seen = new ValueTable();
  private readonly key = new CellKey();
  private characters: number;
  private isFull = false;

  constructor(codes: Uint16Array | null, characters: number) {
    [this.codes, this.characters] = [codes, characters];
    this.counts = new Uint32Array(codes ? MOST_VALUES : FIRST_VALUES);
  }

  /** `hashes` has room for two numbers a row. Lookups miss the processor's cache, and in a loop of their own those waits overlap. */
  add(cells: ColumnCells, { firstRow, rowCount }: TableBatch, hashes: Int32Array, rows: Int32Array): void {
    if (this.isFull) return;
    const { key, seen, counts, codes } = this;
    let count = 0;
    for (let row = 0; row < rowCount; row++) {
      if (!cells.hasValue(row)) continue;
      cells.locate(row, key);
      key.hash();
      hashes[2 * count] = key.high;
      hashes[2 * count + 1] = key.low;
      rows[count++] = row;
    }
    for (let at = 0; at < count; at++) {
      key.high = hashes[2 * at]!;
      key.low = hashes[2 * at + 1]!;
      let id = seen.find(key);
      if (id < 0) id = this.addValue(cells.text(rows[at]!));
      counts[id]!++;
      if (this.isFull) return;
      if (codes) codes[firstRow + rows[at]!] = id + 1;
    }
  }

  private addValue(text: string): number {
    this.isFull = this.texts.push(text) === this.counts.length || (this.characters -= text.length) < 0;
    if (this.isFull) this.codes = null;
    return this.seen.add(this.key, "");
  }

  get saved(): ValueCount[] {
    return this.texts.map((value, id) => ({ value, count: this.counts[id]! }));
  }
}

/** Reads the remaining rows of these columns in one pass. */
export async function readColumnValues(
  table: Table,
  profiles: ReadonlyMap<number, ColumnProfile>,
  job: Job,
): Promise<ColumnValues[]> {
  const task = "Looking for problems";
  let room = MOST_CODES;
  const coders = [...profiles.values()].map(({ distinct }) => {
    const fits = distinct < MOST_VALUES && (room -= table.rowCount) >= 0;
    return new Coder(fits ? new Uint16Array(table.rowCount) : null, MOST_CHARACTERS / profiles.size);
  });
  let [hashes, rows] = [new Int32Array(0), new Int32Array(0)];
  for await (const batch of scan(table, { columns: [...profiles.keys()], job, task })) {
    if (rows.length < batch.rowCount)
      [hashes, rows] = [new Int32Array(2 * batch.rowCount), new Int32Array(batch.rowCount)];
    batch.columns.forEach((cells, at) => coders[at]!.add(cells, batch, hashes, rows));
  }
  const columns: ColumnValues[] = [];
  for (const [at, [place, profile]] of [...profiles].entries()) {
    const { codes, saved } = coders[at]!;
    columns.push(summarized({ place, name: table.columns[place]!.name, profile, codes, saved }));
    await job.checkpoint({ task, done: 1 });
  }
  return columns;
}

/** A row's place in `values`, or -1. The column must have codes. */
export const valueIdOf = ({ codes, valueIds }: ColumnValues, row: number): number => valueIds[codes![row]!]!;

/** The share of a column's values that pass a test. */
export const shareWhere = (values: readonly ValueCount[], test: (text: string) => boolean): number =>
  totalCount(values.filter(({ value }) => test(value))) / Math.max(1, totalCount(values));
