import type { Job } from "../job.ts";
import type { ScoredTable } from "../score/scored-table.ts";
import { firstWhere } from "../search.ts";
import { valueReader } from "../table/read-values.ts";
import { scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { type RowTimes, SLOT_MS, UNDATED } from "./row-times.ts";
import type { Period, RecordedPeriod } from "./types.ts";

export const NO_PERIOD = -1;

/** Finds a row's place among periods that cover all dated rows. Rows mostly come in order, so it tries the last first. */
export function periodFinder({ slots }: RowTimes, periods: readonly Period[]): (row: number) => number {
  const ends = Float64Array.from(periods, ({ end }) => end / SLOT_MS);
  let last = 0;
  return (row) => {
    const slot = slots[row]!;
    if (slot === UNDATED) return NO_PERIOD;
    if (slot < ends[last]! && (last === 0 || slot >= ends[last - 1]!)) return last;
    return (last = firstWhere(ends.length - 1, (at) => ends[at]! > slot));
  };
}

export function countPeriods(
  times: RowTimes,
  periods: readonly Period[],
  { table, scores }: ScoredTable,
): RecordedPeriod[] {
  const { rowPatterns } = table.index;
  const periodOf = periodFinder(times, periods);
  const zeros = (): Float64Array => new Float64Array(periods.length);
  const [records, rows, sums] = [zeros(), zeros(), zeros()];
  const { slots, tally, counts } = times;
  for (let entry = 0; entry < slots.length; entry++) {
    const place = periodOf(entry);
    if (place === NO_PERIOD) continue;
    const own = tally ? tally.rows[entry]! : 1;
    const count = counts ? counts.values[entry]! : own;
    records[place]! += own;
    rows[place]! += count;
    sums[place]! += count * scores[tally ? tally.patterns[entry]! : rowPatterns.of(entry)]!;
  }
  return periods.map((period, at) => ({
    ...period,
    records: records[at]!,
    rows: rows[at]!,
    score: rows[at]! > 0 ? sums[at]! / rows[at]! : null,
  }));
}

/** Totals of one column's present cells in each period. Only a number column has more than a count. */
export type PeriodTotals = Record<"count" | "numbers" | "sum" | "min" | "max", Float64Array>;

export async function totalsByPeriod(
  table: Table,
  column: number,
  reading: ValueReading,
  times: RowTimes,
  periods: readonly Period[],
  job: Job,
): Promise<PeriodTotals> {
  const filled = (value: number): Float64Array => new Float64Array(periods.length).fill(value);
  const totals = {
    count: filled(0),
    numbers: filled(0),
    sum: filled(0),
    min: filled(Infinity),
    max: filled(-Infinity),
  };
  const periodOf = periodFinder(times, periods);
  const read = valueReader(reading);
  for await (const batch of scan(table, { columns: [column], job, task: "Adding up periods" })) {
    const cells = batch.columns[0]!;
    for (let row = 0; row < batch.rowCount; row++) {
      const place = periodOf(batch.firstRow + row);
      if (!cells.hasValue(row) || place === NO_PERIOD) continue;
      totals.count[place]!++;
      if (reading.type !== "integer" && reading.type !== "number") continue;
      const value = read(cells, row);
      if (value === undefined) continue;
      totals.numbers[place]!++;
      totals.sum[place]! += value;
      totals.min[place] = Math.min(totals.min[place]!, value);
      totals.max[place] = Math.max(totals.max[place]!, value);
    }
  }
  return totals;
}
