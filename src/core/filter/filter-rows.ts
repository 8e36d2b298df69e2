import { LacunaError } from "../errors.ts";
import type { Job } from "../job.ts";
import { closestHint } from "../names.ts";
import type { PatternMatcher } from "../recipe/pattern.ts";
import { RowSet } from "../rows/row-set.ts";
import { byCurrentName, byFirstName } from "../table/find-column.ts";
import { scan } from "../table/scan.ts";
import { type AnyTable, columnNames, type Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { quoted } from "../wording.ts";
import { TEXT_READING } from "./compare.ts";
import { comparesValues, type Filter, type FilterCondition } from "./condition.ts";
import { type Judge, judgesOf } from "./judge.ts";

/** What a filter needs beside the table. Each is asked for only by a condition that depends on it. */
export interface FilterInputs {
  readingOf(column: number): Promise<ValueReading>;
  /** The rows whose cell in this column violates a rule, or null for none. */
  invalidRows(column: number): Promise<RowSet | null>;
  /** In place of the search by name. */
  columnOf?(condition: FilterCondition): number;
  match: PatternMatcher;
  job: Job;
}

export function columnOf(table: AnyTable, { column }: FilterCondition): number {
  const place = byCurrentName(table)(column) ?? byFirstName(table)(column);
  if (place !== undefined) return place;
  throw new LacunaError(
    "bad-filter",
    `The filter's column ${quoted(column)} is not there. ${closestHint(column, columnNames(table))}.`,
  );
}

/** The remaining rows that meet every condition, found in one pass. A faulty condition throws `bad-filter` first. */
export async function filterRows(table: Table, filter: Filter, inputs: FilterInputs): Promise<RowSet> {
  const { job } = inputs;
  const progress = { task: "Filtering the rows", done: 0 };
  const match: PatternMatcher = async (pattern, texts) => {
    await job.checkpoint(progress);
    return inputs.match(pattern, texts);
  };
  const places = filter.map((condition) => inputs.columnOf?.(condition) ?? columnOf(table, condition));
  const columns = [...new Set(places)];
  const judges: { at: number; judge: Judge }[] = [];
  for (const [position, condition] of filter.entries()) {
    const column = places[position]!;
    const reading = comparesValues(condition) ? await inputs.readingOf(column) : TEXT_READING;
    const invalid = condition.valid === undefined ? null : await inputs.invalidRows(column);
    for (const judge of judgesOf(condition, { reading, invalid, match }))
      judges.push({ at: columns.indexOf(column), judge });
  }
  const found = new RowSet(table.rowCount);
  for await (const batch of scan(table, { columns, job, task: progress.task })) {
    progress.done = batch.firstRow / table.rowCount;
    const passing = new Uint8Array(batch.rowCount);
    for (let row = 0; row < passing.length; row++) if (batch.keeps(row)) passing[row] = 1;
    for (const { at, judge } of judges) await judge(batch.columns[at]!, batch.firstRow, passing);
    for (let row = 0; row < passing.length; row++) if (passing[row] === 1) found.add(batch.firstRow + row);
  }
  return found;
}
