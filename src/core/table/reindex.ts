import { columnMask, hasBit, type PatternTable, withAbsentColumns } from "../gaps/patterns.ts";
import { CHUNK_ROWS, RowPatterns } from "../gaps/row-patterns.ts";
import { type AnyTable, type Column, isScored, type PatternIndex } from "./table.ts";

/** What the pattern index knows of a cell. An absent cell is missing too. */
export type IndexedState = "present" | "missing" | "absent" | "not-applicable";

export function stateOf({ patterns, rowPatterns }: PatternIndex, row: number, column: number): IndexedState {
  const has = (plane: Uint32Array | null): boolean => hasBit(plane, patterns.words, rowPatterns.of(row), column);
  if (has(patterns.missing)) return has(patterns.absent) ? "absent" : "missing";
  return has(patterns.notApplicable) ? "not-applicable" : "present";
}

function extended<T extends Uint32Array | Float64Array>(old: T | null, larger: T): T {
  if (old) larger.set(old);
  return larger;
}

/** Some rows, in any order. */
interface Rows {
  forEach(visit: (row: number) => void): void;
}

/** Copies only the chunks that change, each as narrow as the new ids allow. A new id of 0 leaves a row's pattern. */
function remapped(rowPatterns: RowPatterns, rows: Rows, newIds: Uint32Array, size: number): RowPatterns {
  const Ids = size <= 2 ** 8 ? Uint8Array : size <= 2 ** 16 ? Uint16Array : Uint32Array;
  const chunks = [...rowPatterns.chunks];
  rows.forEach((row) => {
    const [id, chunk] = [newIds[rowPatterns.of(row)]!, Math.floor(row / CHUNK_ROWS)];
    if (id === 0) return;
    if (chunks[chunk] === rowPatterns.chunks[chunk]) chunks[chunk] = new Ids(chunks[chunk]!);
    chunks[chunk]![row % CHUNK_ROWS] = id;
  });
  return new RowPatterns(chunks);
}

/**
 * Gives some rows patterns that no other row has, which are the `chosen` ones. Rows that are only part of a pattern move to
 * a new one that remembers its parent. The planes and counts of the result are copies, which the caller may still change.
 */
export function splitPatterns<T extends AnyTable>(table: T, rows: Rows): { table: T; chosen: number[] } {
  const { patterns: old, rowPatterns, parents = [] } = table.index;
  const { words } = old;
  const moving = new Float64Array(old.size);
  rows.forEach((row) => moving[rowPatterns.of(row)]!++);
  const touched = [...moving.keys()].filter((pattern) => moving[pattern]! > 0);
  const splits = touched.filter((pattern) => moving[pattern]! < old.counts[pattern]!);
  const size = old.size + splits.length;
  const grow = (plane: Uint32Array): Uint32Array => {
    const grown = extended(plane, new Uint32Array(size * words));
    splits.forEach((pattern, at) => grown.copyWithin((old.size + at) * words, pattern * words, (pattern + 1) * words));
    return grown;
  };
  const [counts, keptCounts] = [
    extended(old.counts, new Float64Array(size)),
    extended(table.keptCounts, new Float64Array(size)),
  ];
  const newIds = new Uint32Array(old.size);
  splits.forEach((pattern, at) => {
    const id = (newIds[pattern] = old.size + at);
    counts[pattern]! -= counts[id] = moving[pattern]!;
    if (keptCounts[pattern]! > 0) [keptCounts[id], keptCounts[pattern]] = [counts[id], counts[pattern]!];
  });
  const index: PatternIndex = {
    patterns: {
      ...old,
      size,
      counts,
      missing: grow(old.missing),
      absent: old.absent && grow(old.absent),
      notApplicable: old.notApplicable && grow(old.notApplicable),
      invalid: old.invalid && grow(old.invalid),
    },
    rowPatterns: splits.length > 0 ? remapped(rowPatterns, rows, newIds, size) : rowPatterns,
    parents: parents.concat(splits),
  };
  return { table: { ...table, keptCounts, index }, chosen: touched.map((pattern) => newIds[pattern] || pattern) };
}

/** Gives one column a new state in some rows. The cells are valid until rules judge them again. */
export function withCellState<T extends AnyTable>(input: T, column: number, rows: Rows, state: IndexedState): T {
  const { table, chosen } = splitPatterns(input, rows);
  if (chosen.length === 0) return input;
  const split = table.index.patterns;
  const planeIf = (isNeeded: boolean): Uint32Array | null => (isNeeded ? new Uint32Array(split.missing.length) : null);
  const patterns: PatternTable = {
    ...split,
    absent: split.absent ?? planeIf(state === "absent"),
    notApplicable: split.notApplicable ?? planeIf(state === "not-applicable"),
  };
  const planes = [
    { plane: patterns.missing, isSet: state === "missing" || state === "absent" },
    { plane: patterns.absent, isSet: state === "absent" },
    { plane: patterns.notApplicable, isSet: state === "not-applicable" },
    { plane: patterns.invalid, isSet: false },
  ];
  const bit = 1 << (column & 31);
  for (const pattern of chosen) {
    const word = pattern * patterns.words + (column >>> 5);
    for (const { plane, isSet } of planes) if (plane) plane[word] = isSet ? plane[word]! | bit : plane[word]! & ~bit;
  }
  return { ...table, index: { ...table.index, patterns } };
}

export function withoutRows<T extends AnyTable>(input: T, rows: Rows): T {
  const { table, chosen } = splitPatterns(input, rows);
  for (const pattern of chosen) table.keptCounts[pattern] = 0;
  return chosen.length === 0 ? input : table;
}

export const withoutColumns = <T extends AnyTable>(table: T, columns: readonly number[]): T => ({
  ...table,
  // An added column remains without being scored, so it goes by becoming one that the file merely lacks.
  columns: table.columns.map((column, at) =>
    column.origin === "added" && columns.includes(at) ? { ...column, origin: "expected" } : column,
  ),
  scoredColumns: columnMask(table.columns.length, (column) => isScored(table, column) && !columns.includes(column)),
});

export const withColumn = <T extends AnyTable>(table: T, column: number, change: Partial<Column>): T => ({
  ...table,
  columns: table.columns.with(column, { ...table.columns[column]!, ...change }),
});

/** Adds columns at the right, absent in every row. */
export function withNewColumns<T extends AnyTable>(
  table: T,
  names: readonly string[],
  origin: NonNullable<Column["origin"]>,
): T {
  if (names.length === 0) return table;
  const width = table.columns.length;
  const added = names.map((name): Column => ({
    name,
    type: "text",
    markers: [],
    markerCounts: [],
    nulls: 0,
    nans: 0,
    origin,
  }));
  return {
    ...table,
    columns: [...table.columns, ...added],
    index: { ...table.index, patterns: withAbsentColumns(table.index.patterns, names.length) },
    scoredColumns: columnMask(width + names.length, (column) =>
      column < width ? isScored(table, column) : origin !== "added",
    ),
  };
}

/** A value for each pattern of an earlier table, extended to the patterns that steps have since split off. */
export function inherited(values: Float64Array, { patterns, parents = [] }: PatternIndex): Float64Array {
  if (values.length === patterns.size) return values;
  const all = extended(values, new Float64Array(patterns.size));
  const firstSplit = patterns.size - parents.length;
  for (let pattern = values.length; pattern < all.length; pattern++)
    all[pattern] = all[parents[pattern - firstSplit]!]!;
  return all;
}
