import type { Warning } from "../errors.ts";
import type { Job } from "../job.ts";
import { valueReader } from "../table/read-values.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { formatCount, plural, quoted } from "../wording.ts";

export interface RowCounts {
  /** How many rows each record stands for. */
  values: Float64Array;
  warnings: Warning[];
}

const FAULTS = { missing: "no count", negative: "a negative count", unreadable: "a count that is no number" };

/** Reads the audit's `countColumn`. A record without a usable count stands for no rows, with a warning. */
export async function readRowCounts(table: Table, column: number, reading: ValueReading, job: Job): Promise<RowCounts> {
  const values = new Float64Array(table.rowCount);
  const faults = new Map<keyof typeof FAULTS, { count: number; first: number }>();
  // A few stray words make a short column text, and its numbers are counts all the same.
  const read = valueReader({ ...reading, type: "number" });
  for await (const batch of scan(table, { columns: [column], job, task: "Reading counts" })) {
    const cells = batch.columns[0]!;
    for (let row = 0; row < batch.rowCount; row++) {
      const value = cells.hasValue(row) ? (read(cells, row) ?? Number.NaN) : undefined;
      if (value !== undefined && value >= 0 && value <= Number.MAX_SAFE_INTEGER) {
        values[batch.firstRow + row] = value;
        continue;
      }
      const fault = value === undefined ? "missing" : value < 0 ? "negative" : "unreadable";
      if (!faults.has(fault)) faults.set(fault, { count: 0, first: batch.firstRow + row });
      faults.get(fault)!.count++;
    }
  }
  const warnings = Array.from(faults, ([fault, { count, first }]) => ({
    code: "bad-counts",
    message: `${plural(count, "row has", "rows have")} ${FAULTS[fault]} in ${quoted(table.columns[column]!.name)}, and ${count === 1 ? "counts" : "count"} as 0. The first is row ${formatCount(first + 1)}.`,
    count,
  }));
  return { values, warnings };
}
