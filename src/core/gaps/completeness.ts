import { countSet, type PatternTable, sumByColumn } from "./patterns.ts";

export interface ColumnGaps {
  /** Absent, empty and marker cells together. */
  missing: number;
  absent: number;
  notApplicable: number;
  /** Present cells over applicable cells; null when none applies. */
  completeness: number | null;
}

export interface UnweightedCompleteness {
  missingCells: number;
  completeCells: number | null;
  completeRows: number | null;
}

export const shareOf = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function sumOf(counts: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < counts.length; at++) sum += counts[at]!;
  return sum;
}

/** Each column's gaps among the rows that `counts` holds. */
export function columnGaps(patterns: PatternTable, counts: Float64Array): ColumnGaps[] {
  const rows = sumOf(counts);
  const absent = sumByColumn(patterns, patterns.absent, counts);
  const notApplicable = sumByColumn(patterns, patterns.notApplicable, counts);
  return Array.from(sumByColumn(patterns, patterns.missing, counts), (missing, column) => {
    const applicable = rows - notApplicable[column]!;
    return {
      missing,
      absent: absent[column]!,
      notApplicable: notApplicable[column]!,
      completeness: shareOf(applicable - missing, applicable),
    };
  });
}

/** Complete cells and rows, among the rows that `counts` holds and the columns in `columns`. */
export function unweighted(patterns: PatternTable, counts: Float64Array, columns: Uint32Array): UnweightedCompleteness {
  const width = countSet(columns, 0, columns);
  let [rows, fullRows, applicable, missingCells] = [0, 0, 0, 0];
  for (let pattern = 0; pattern < patterns.size; pattern++) {
    const count = counts[pattern]!;
    const missing = countSet(patterns.missing, pattern, columns);
    rows += count;
    if (missing === 0) fullRows += count;
    missingCells += missing * count;
    applicable += (width - countSet(patterns.notApplicable, pattern, columns)) * count;
  }
  return {
    missingCells,
    completeCells: shareOf(applicable - missingCells, applicable),
    completeRows: shareOf(fullRows, rows),
  };
}

/** The present cells of a row with this pattern, among `columns`. */
export const presentCells = (patterns: PatternTable, pattern: number, columns: Uint32Array): number =>
  countSet(columns, 0, columns) -
  countSet(patterns.missing, pattern, columns) -
  countSet(patterns.notApplicable, pattern, columns);
