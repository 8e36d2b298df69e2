import { listMissing } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import type { PatternIndex } from "../table/table.ts";
import { gappyColumns } from "./combinations.ts";

const MOST_BINS = 400;
const FEW_COLUMNS = 10;
const MOST_COLUMNS = 300;

/** The whole file in row order: for each stretch of rows, the share that lack each column. */
export interface GapMatrix {
  /** In file order. Unless the table has few, only those with the most gaps. */
  columns: number[];
  /** The first row of each stretch, and last the number of rows. */
  edges: number[];
  /** Column by column. */
  shares: Float32Array;
}

export async function gapMatrix({ patterns, rowPatterns }: PatternIndex, job: Job): Promise<GapMatrix> {
  const columns =
    patterns.columnCount <= FEW_COLUMNS
      ? Array.from({ length: patterns.columnCount }, (_, column) => column)
      : gappyColumns(patterns)
          .slice(0, MOST_COLUMNS)
          .map(({ column }) => column)
          .toSorted((a, b) => a - b);
  const bins = Math.min(MOST_BINS, rowPatterns.rowCount);
  const edges = Array.from({ length: bins + 1 }, (_, bin) =>
    Math.round((bin * rowPatterns.rowCount) / Math.max(1, bins)),
  );
  const shares = new Float32Array(columns.length * bins);
  const found = new Int32Array(patterns.columnCount);
  const missing = new Float64Array(patterns.columnCount);
  for (let bin = 0; bin < bins; bin++) {
    missing.fill(0);
    for (let row = edges[bin]!; row < edges[bin + 1]!; row++) {
      for (let at = listMissing(patterns, rowPatterns.of(row), found); at-- > 0;) missing[found[at]!]!++;
    }
    columns.forEach(
      (column, place) => (shares[place * bins + bin] = missing[column]! / (edges[bin + 1]! - edges[bin]!)),
    );
    await job.checkpoint({ task: "Mapping the gaps", done: bin / bins });
  }
  return { columns, edges, shares };
}
