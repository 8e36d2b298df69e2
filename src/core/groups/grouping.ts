import { type RowPatterns, RowPatternsBuilder } from "../gaps/row-patterns.ts";
import type { Job } from "../job.ts";
import { CellKey, ValueTable } from "../profile/value-table.ts";
import { PresentCells } from "../rows/present-cells.ts";
import type { RowBatch, Table } from "../table.ts";

/** The group of rows in which the column has no value, and of those whose value came after the limit was reached. */
export const NO_VALUE = 0;
export const OTHER_VALUES = 1;
const FIRST_VALUE = 2;

const COLON = 58;

/** The rows of a table, grouped by one column's value. */
export interface Grouping {
  column: number;
  /** The time of day is left out of the values. */
  byDay: boolean;
  /** By group id; null for the two special groups. */
  values: (string | null)[];
  sizes: number[];
  ids: RowPatterns;
}

export interface GroupingRequest {
  column: number;
  byDay: boolean;
  mostGroups: number;
}

/** Moves a key's end back to before the time of day. */
function cutTime(bytes: Uint8Array, key: CellKey): void {
  let at = key.start;
  while (at < key.end && bytes[at] !== COLON) at++;
  if (at === key.end) return;
  while (at > key.start && bytes[at - 1]! >= 48 && bytes[at - 1]! <= 57) at--;
  if (at - 1 > key.start) key.end = at - 1;
}

class Grouper {
  private readonly request: GroupingRequest;
  private readonly table = new ValueTable();
  private readonly ids = new RowPatternsBuilder();
  private readonly sizes = [0, 0];
  private readonly key = new CellKey();

  constructor(request: GroupingRequest) {
    this.request = request;
  }

  add(batch: RowBatch, present: PresentCells): void {
    for (let row = 0; row < batch.rowCount; row++) {
      const cell = present.at(row, this.request.column);
      const group = cell < 0 ? NO_VALUE : this.groupOf(batch, cell);
      this.ids.push(group);
      this.sizes[group]!++;
    }
  }

  finish(): Grouping {
    const { column, byDay } = this.request;
    return { column, byDay, values: [null, null, ...this.table.texts], sizes: this.sizes, ids: this.ids.finish() };
  }

  private groupOf(batch: RowBatch, cell: number): number {
    const { key, table } = this;
    const { byDay, mostGroups } = this.request;
    key.locate(batch, cell);
    if (byDay) cutTime(batch.bytes, key);
    key.hash(batch.bytes);
    const id = table.find(key);
    if (id >= 0) return FIRST_VALUE + id;
    if (table.texts.length === mostGroups) return OTHER_VALUES;
    this.sizes.push(0);
    return FIRST_VALUE + table.add(key, byDay ? batch.text(cell).replace(/,?.\d*:.*/s, "") : batch.text(cell));
  }
}

/** Groups by several columns in one pass. */
export async function groupRows(table: Table, requests: readonly GroupingRequest[], job: Job): Promise<Grouping[]> {
  if (requests.length === 0) return [];
  const groupers = requests.map((request) => new Grouper(request));
  const present = new PresentCells(table.index);
  for await (const batch of table.scan(job, "Grouping rows")) {
    present.load(batch);
    for (const grouper of groupers) grouper.add(batch, present);
  }
  return groupers.map((grouper) => grouper.finish());
}

/** For each group, the sum over its rows of their pattern's amount. */
export function sumByGroup({ ids, values }: Grouping, rowPatterns: RowPatterns, amounts: Float64Array): Float64Array {
  const sums = new Float64Array(values.length);
  ids.chunks.forEach((groups, chunk) => {
    const patterns = rowPatterns.chunks[chunk]!;
    for (let row = 0; row < groups.length; row++) sums[groups[row]!]! += amounts[patterns[row]!]!;
  });
  return sums;
}
