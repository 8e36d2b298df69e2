import { listMissing, type PatternTable, projectPlane, sumByColumn } from "../gaps/patterns.ts";

/** Rows that lack just these columns. */
export interface Combination {
  missing: number[];
  rows: number;
}

/** The columns that have gaps, those with the most first. */
export function gappyColumns(patterns: PatternTable): { column: number; missing: number }[] {
  return Array.from(sumByColumn(patterns, patterns.missing, patterns.counts), (missing, column) => ({
    column,
    missing,
  }))
    .filter(({ missing }) => missing > 0)
    .toSorted((a, b) => b.missing - a.missing);
}

const commonestFirst = (a: Combination, b: Combination): number =>
  b.rows - a.rows || a.missing.length - b.missing.length;

/** The combinations of gaps among up to 32 columns, whatever the other columns hold. */
export function combinationsAmong(patterns: PatternTable, columns: readonly number[]): Combination[] {
  const rowsByMask = new Map<number, number>();
  projectPlane(patterns, patterns.missing, columns).forEach((mask, pattern) => {
    if (mask !== 0) rowsByMask.set(mask, (rowsByMask.get(mask) ?? 0) + patterns.counts[pattern]!);
  });
  return Array.from(rowsByMask, ([mask, rows]) => ({
    missing: columns.filter((_, bit) => (mask >>> bit) & 1),
    rows,
  })).toSorted(commonestFirst);
}

/** The commonest combinations of gaps among all columns, and how many combinations there are. */
export function commonestCombinations(
  patterns: PatternTable,
  most: number,
): { combinations: Combination[]; total: number } {
  // Patterns that differ only in what is absent or not applicable are one combination.
  const merged = new Map<string, { pattern: number; rows: number }>();
  for (let pattern = 0; pattern < patterns.size; pattern++) {
    const mask = patterns.missing.subarray(pattern * patterns.words, (pattern + 1) * patterns.words);
    if (mask.every((word) => word === 0)) continue;
    const key = patterns.absent || patterns.notApplicable ? mask.join() : String(pattern);
    merged.set(key, { pattern, rows: (merged.get(key)?.rows ?? 0) + patterns.counts[pattern]! });
  }
  const found = new Int32Array(patterns.columnCount);
  const combinations = [...merged.values()]
    .toSorted((a, b) => b.rows - a.rows)
    .slice(0, most)
    .map(({ pattern, rows }) => ({ missing: [...found.subarray(0, listMissing(patterns, pattern, found))], rows }));
  return { combinations: combinations.toSorted(commonestFirst), total: merged.size };
}
