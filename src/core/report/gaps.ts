import { columnMask, hasBit, sumByColumn } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import { seededRandom } from "../random.ts";
import { scorePatterns } from "../score/row-scores.ts";
import type { ScoredTable } from "../score/scored-table.ts";
import { distribution } from "../score/statistics.ts";
import { type AnyTable, keepsRow } from "../table/table.ts";
import { MOST_RUNS } from "./assessment.ts";
import { addRow, type RowRanges } from "./row-ranges.ts";

const CHECKPOINT_ROWS = 2 ** 16;

/** Equal for columns that are missing in the same rows: a sum of random whole numbers, one for each pattern. */
export function gapPrints({ index: { patterns }, keptCounts }: AnyTable): Float64Array {
  const random = seededRandom(1);
  const amounts = keptCounts.map((count) => (count > 0 ? Math.ceil(random() * 2 ** 28) : 0));
  return sumByColumn(patterns, patterns.missing, amounts);
}

/** The rise in score if these columns had no gaps. Their invalid cells stay. */
export function gainOfFilling({ table, weighting, scores }: ScoredTable, columns: readonly number[]): number {
  const { patterns } = table.index;
  const mask = columnMask(patterns.columnCount, (column) => columns.includes(column));
  const missing = patterns.missing.map((bits, at) => bits & ~mask[at % patterns.words]!);
  const filled = scorePatterns({ ...patterns, missing }, weighting);
  return distribution(filled, table.keptCounts).mean! - distribution(scores, table.keptCounts).mean!;
}

export async function firstRowsLacking(table: AnyTable, column: number, job: Job): Promise<RowRanges> {
  const { patterns, rowPatterns } = table.index;
  const ranges: RowRanges = [];
  for (let row = 0; row < table.rowCount && ranges.length <= MOST_RUNS; row++) {
    if (hasBit(patterns.missing, patterns.words, rowPatterns.of(row), column) && keepsRow(table, row))
      addRow(ranges, row);
    if (row % CHECKPOINT_ROWS === 0) await job.checkpoint({ task: "Listing rows", done: row / table.rowCount });
  }
  return ranges.slice(0, MOST_RUNS);
}
