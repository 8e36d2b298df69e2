import type { Job } from "../job.ts";
import type { ColumnProfile, ValueCount } from "../profile/types.ts";
import { CellKey, ValueTable } from "../profile/value-table.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { collapseSpaces, trimBlanks } from "../values/white-space.ts";

/** A code takes two bytes, and 0 stands for no value. */
const MOST_VALUES = 2 ** 16 - 1;
/** Of a column that is known to have more, these are enough to learn from. */
const FIRST_VALUES = 10_000;
/** For all columns together. */
const [MOST_CODES, MOST_CHARACTERS] = [100e6, 40e6];

export const tidied = (text: string): string => collapseSpaces(trimBlanks(text));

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
  const counts = new Map<string, number>();
  texts.forEach((text, at) => gaps.has(text) || counts.set(text, (counts.get(text) ?? 0) + read.saved[at]!.count));
  const values = [...counts].map(([value, count]) => ({ value, count })).toSorted((a, b) => b.count - a.count);
  const ids = new Map(values.map(({ value }, id) => [value, id]));
  const valueIds = Int32Array.from([-1, ...texts.map((text) => ids.get(text) ?? -1)]);
  return { ...read, values, total: countOf(values), valueIds };
}

export const countOf = (values: readonly { count: number }[]): number =>
  values.reduce((sum, { count }) => sum + count, 0);

/** Reads the remaining rows of these columns in one pass. Only a new value becomes a string. */
export async function readColumnValues(
  table: Table,
  profiles: ReadonlyMap<number, ColumnProfile>,
  job: Job,
): Promise<ColumnValues[]> {
  let room = MOST_CODES;
  const columns = [...profiles].map(([place, profile]) => {
    const fits = profile.distinct < MOST_VALUES && (room -= table.rowCount) >= 0;
    const codes = fits ? new Uint16Array(table.rowCount) : null;
    return { place, name: table.columns[place]!.name, profile, codes, saved: [] as ValueCount[] };
  });
  const states = columns.map(() => ({
    seen: new ValueTable(),
    characters: MOST_CHARACTERS / columns.length,
    isFull: false,
  }));
  const key = new CellKey();
  for await (const batch of scan(table, { columns: [...profiles.keys()], job, task: "Looking for problems" })) {
    batch.columns.forEach((cells, at) => {
      const [column, state] = [columns[at]!, states[at]!];
      for (let row = 0; row < batch.rowCount && !state.isFull; row++) {
        if (!cells.hasValue(row)) continue;
        cells.locate(row, key);
        key.hash();
        let id = state.seen.find(key);
        if (id < 0) {
          const value = cells.text(row);
          id = state.seen.add(key, "");
          column.saved.push({ value, count: 0 });
          state.isFull =
            (state.characters -= value.length) < 0 ||
            column.saved.length === (column.codes ? MOST_VALUES : FIRST_VALUES);
        }
        column.saved[id]!.count++;
        if (column.codes) column.codes[batch.firstRow + row] = id + 1;
      }
      if (state.isFull) column.codes = null;
    });
  }
  return columns.map(summarized);
}

/** A row's place in `values`, or -1. The column must have codes. */
export const valueIdOf = ({ codes, valueIds }: ColumnValues, row: number): number => valueIds[codes![row]!]!;

/** Counts cells by some property of their values. The commonest comes first. */
export function tally(values: readonly ValueCount[], keyOf: (text: string) => string | undefined): ValueCount[] {
  const counts = new Map<string, number>();
  for (const { value, count } of values) {
    const key = keyOf(value);
    if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + count);
  }
  return [...counts].map(([value, count]) => ({ value, count })).toSorted((a, b) => b.count - a.count);
}

/** The share of a column's values that pass a test. */
export const shareWhere = (values: readonly ValueCount[], test: (text: string) => boolean): number =>
  countOf(values.filter(({ value }) => test(value))) / Math.max(1, countOf(values));
