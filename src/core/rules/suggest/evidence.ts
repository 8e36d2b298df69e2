import type { Job } from "../../job.ts";
import type { ColumnProfile } from "../../profile/types.ts";
import { sampleRows } from "../../rows/sample.ts";
import { scan } from "../../table/scan.ts";
import type { Table } from "../../table/table.ts";

const SAMPLED = { rows: 5000, leastRows: 200, cells: 400_000 };
/** Longer text is prose, which has no shape or set of values. */
const KEPT_CHARACTERS = 200;

/** What one column's rules are learned from. */
export interface Evidence {
  column: string;
  isFirst: boolean;
  profile: ColumnProfile;
  rowCount: number;
  /** Present cells from all over the file, in its order. */
  sample: string[];
}

export async function gatherEvidence(
  table: Table,
  profiles: ReadonlyMap<number, ColumnProfile>,
  job: Job,
): Promise<Evidence[]> {
  const { rowCount } = table;
  const all = [...profiles].map(([column, profile]): Evidence => {
    return { column: table.columns[column]!.name, isFirst: column === 0, profile, rowCount, sample: [] };
  });
  const rows = sampleRows(
    rowCount,
    Math.min(SAMPLED.rows, Math.max(SAMPLED.leastRows, SAMPLED.cells / all.length) | 0),
  );
  let next = 0;
  for await (const batch of scan(table, { columns: [...profiles.keys()], job, task: "Looking for rules" })) {
    for (; rows[next]! < batch.firstRow + batch.rowCount; next++) {
      const row = rows[next]! - batch.firstRow;
      batch.columns.forEach((cells, at) => {
        if (cells.hasValue(row)) all[at]!.sample.push(cells.text(row).slice(0, KEPT_CHARACTERS));
      });
    }
  }
  return all;
}

export const halvesOf = <T>(items: readonly T[]): [T[], T[]] => [
  items.slice(0, items.length >> 1),
  items.slice(items.length >> 1),
];

/** Nearly every step goes one way, as with serial numbers. The next delivery then goes on from where this one ends. */
export function isSorted(values: readonly (number | string)[]): boolean {
  let [up, down] = [0, 0];
  for (let at = 1; at < values.length; at++) {
    if (values[at]! > values[at - 1]!) up++;
    else if (values[at]! < values[at - 1]!) down++;
  }
  return Math.min(up, down) <= (up + down) / 5;
}
