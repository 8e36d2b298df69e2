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

/** Copies only the chunks that change, each as narrow as the new ids allow. */
function remapped(
  rowPatterns: RowPatterns,
  rows: Int32Array,
  idOf: ReadonlyMap<number, number>,
  size: number,
): RowPatterns {
  const Ids = size <= 2 ** 8 ? Uint8Array : size <= 2 ** 16 ? Uint16Array : Uint32Array;
  const chunks = [...rowPatterns.chunks];
  for (const row of rows) {
    const chunk = Math.floor(row / CHUNK_ROWS);
    if (chunks[chunk] === rowPatterns.chunks[chunk]) chunks[chunk] = new Ids(chunks[chunk]!);
    chunks[chunk]![row % CHUNK_ROWS] = idOf.get(rowPatterns.of(row))!;
  }
  return new RowPatterns(chunks);
}

/**
 * Gives one column a new state in some rows. Where those are all the rows of a pattern, the pattern changes. Where
 * they are only some, they move to a new pattern that remembers its parent.
 */
export function withCellState<T extends AnyTable>(table: T, column: number, rows: Int32Array, state: IndexedState): T {
  if (rows.length === 0) return table;
  const { patterns: old, rowPatterns, parents = [] } = table.index;
  const { words } = old;
  const moving = new Float64Array(old.size);
  for (const row of rows) moving[rowPatterns.of(row)]!++;
  const splits = [...moving.keys()].filter(
    (pattern) => moving[pattern]! > 0 && moving[pattern]! < old.counts[pattern]!,
  );
  const size = old.size + splits.length;
  const grow = (plane: Uint32Array | null): Uint32Array => extended(plane, new Uint32Array(size * words));
  const patterns: PatternTable = {
    ...old,
    size,
    missing: grow(old.missing),
    absent: old.absent || state === "absent" ? grow(old.absent) : null,
    notApplicable: old.notApplicable || state === "not-applicable" ? grow(old.notApplicable) : null,
    counts: extended(old.counts, new Float64Array(size)),
  };
  const planes = [
    { plane: patterns.missing, isSet: state === "missing" || state === "absent" },
    { plane: patterns.absent, isSet: state === "absent" },
    { plane: patterns.notApplicable, isSet: state === "not-applicable" },
  ];
  const keptCounts = extended(table.keptCounts, new Float64Array(size));
  const idOf = new Map(splits.map((pattern, at) => [pattern, old.size + at]));
  const bit = 1 << (column & 31);
  moving.forEach((count, pattern) => {
    if (count === 0) return;
    const id = idOf.get(pattern) ?? pattern;
    if (id !== pattern) {
      patterns.counts[id] = count;
      patterns.counts[pattern]! -= count;
      if (keptCounts[pattern]! > 0) [keptCounts[id], keptCounts[pattern]] = [count, patterns.counts[pattern]!];
    }
    const word = id * words + (column >>> 5);
    for (const { plane, isSet } of planes) {
      if (!plane) continue;
      plane.copyWithin(id * words, pattern * words, (pattern + 1) * words);
      plane[word] = isSet ? plane[word]! | bit : plane[word]! & ~bit;
    }
  });
  const moved = rows.filter((row) => idOf.has(rowPatterns.of(row)));
  return {
    ...table,
    keptCounts,
    index: {
      patterns,
      rowPatterns: moved.length > 0 ? remapped(rowPatterns, moved, idOf, size) : rowPatterns,
      parents: parents.concat(splits),
    },
  };
}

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
      column < width ? isScored(table, column) : origin === "expected",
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
