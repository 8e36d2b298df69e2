import { type RowPatterns, RowPatternsBuilder } from "../gaps/row-patterns.ts";
import type { Job } from "../job.ts";
import { CellKey, listedText, ValueTable } from "../profile/value-table.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { type DayKeyer, dayKeyer } from "./day-keys.ts";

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
  /** For dates whose day has to be worked out, such as seconds since 1970. */
  reading?: ValueReading | undefined;
  mostGroups: number;
  /** Only the values whose hash falls in this part get groups. The rows with no value belong to part 0. */
  share?: { part: number; parts: number };
  /** Only these values get groups. */
  only?: readonly (string | null)[];
}

/** Moves a key's end back to before the time of day. */
function cutTime(key: CellKey): void {
  const { bytes } = key;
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
  private readonly keyDay: DayKeyer | undefined;

  constructor(request: GroupingRequest) {
    this.request = request;
    this.keyDay = request.reading && dayKeyer(request.reading);
  }

  add(cells: ColumnCells, rowCount: number): void {
    const withoutValue = this.request.share?.part ? OTHER_VALUES : NO_VALUE;
    for (let row = 0; row < rowCount; row++) {
      const group = cells.hasValue(row) ? this.groupOf(cells, row) : withoutValue;
      this.ids.push(group);
      this.sizes[group]!++;
    }
  }

  finish(): Grouping {
    const { column, byDay } = this.request;
    return { column, byDay, values: [null, null, ...this.table.texts], sizes: this.sizes, ids: this.ids.finish() };
  }

  private groupOf(cells: ColumnCells, row: number): number {
    const { key, table } = this;
    const { byDay, mostGroups, share, only } = this.request;
    key.locate(cells, row);
    const day = this.keyDay?.(cells, row, key);
    if (byDay) cutTime(key);
    key.hash();
    const id = table.find(key);
    if (id >= 0) return FIRST_VALUE + id;
    if (table.texts.length === mostGroups) return OTHER_VALUES;
    if (share && (key.high >>> 0) % share.parts !== share.part) return OTHER_VALUES;
    const text = day ?? (byDay ? cells.text(row).replace(/,?.\d*:.*/s, "") : cells.text(row));
    if (only && !only.includes(listedText(text))) return OTHER_VALUES;
    this.sizes.push(0);
    return FIRST_VALUE + table.add(key, text);
  }
}

/** Groups by several columns in one pass. */
export async function groupRows(table: Table, requests: readonly GroupingRequest[], job: Job): Promise<Grouping[]> {
  if (requests.length === 0) return [];
  const groupers = requests.map((request) => new Grouper(request));
  const columns = requests.map(({ column }) => column);
  for await (const batch of scan(table, { columns, job, task: "Grouping rows" }))
    groupers.forEach((grouper, at) => grouper.add(batch.columns[at]!, batch.rowCount));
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
