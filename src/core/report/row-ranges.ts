import { sumBy } from "../collections.ts";
import { listMissing } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import type { PatternIndex } from "../table/table.ts";

/** More than anyone fixes by hand, and few enough that a wide table's report can be mailed. */
const MOST_RANGES = 500;
const CHECKPOINT_ROWS = 2 ** 14;

/** The first runs of row numbers, counted from 1, both ends included. */
export type RowRanges = [first: number, last: number][];

/** `row` counts from 0, and must come after those added before. */
export function addRow(ranges: RowRanges, row: number): void {
  const last = ranges.at(-1);
  if (last?.[1] === row) last[1]++;
  else if (ranges.length < MOST_RANGES) ranges.push([row + 1, row + 1]);
}

export const rowsListed = (ranges: RowRanges): number => sumBy(ranges, ([first, last]) => last - first + 1);

/** For each column, the rows that lack it. */
export async function missingRows({ patterns, rowPatterns }: PatternIndex, job: Job): Promise<RowRanges[]> {
  const ranges = Array.from({ length: patterns.columnCount }, (): RowRanges => []);
  const lacked = new Int32Array(patterns.columnCount);
  for (let row = 0; row < rowPatterns.rowCount; row++) {
    const count = listMissing(patterns, rowPatterns.of(row), lacked);
    for (let at = 0; at < count; at++) addRow(ranges[lacked[at]!]!, row);
    if (row % CHECKPOINT_ROWS === 0) await job.checkpoint({ task: "Listing rows", done: row / rowPatterns.rowCount });
  }
  return ranges;
}
