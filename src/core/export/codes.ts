import type { Job } from "../job.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { CodeDetector } from "../values/codes.ts";

/** Those of these columns that hold codes. None of their values may be respelled: 250.00 beside 007.1 is no 250. */
export async function codeColumns(table: Table, columns: readonly number[], job: Job): Promise<number[]> {
  if (columns.length === 0) return [];
  const detectors = columns.map(() => new CodeDetector());
  for await (const batch of scan(table, { columns, job, task: "Looking for codes" })) {
    for (const [at, cells] of batch.columns.entries())
      for (let row = 0; row < batch.rowCount; row++)
        if (cells.hasValue(row)) detectors[at]!.add(cells.text(row).trim());
  }
  return columns.filter((_, at) => detectors[at]!.holdsCodes);
}
