import { type BoundCondition, conditionHolds } from "../gaps/conditions.ts";
import type { Job } from "../job.ts";
import { RowSet } from "../rows/row-set.ts";
import { withCellState } from "../table/reindex.ts";
import { forEachRow } from "../table/scan.ts";
import { type Table, untouched } from "../table/table.ts";
import { trimBlanks } from "../values/white-space.ts";
import { IndexJoiner } from "./join-index.ts";

/** Judges conditions on a joined table, since one may read a column that a file lacks or that its folder gives. */
export async function withConditions(table: Table, conditions: readonly BoundCondition[], job: Job): Promise<Table> {
  if (conditions.length === 0) return table;
  const columns = table.columns.map((column) => ({ ...column, markerCounts: [...column.markerCounts] }));
  const excused = conditions.map(() => new RowSet(table.rowCount));
  const read = conditions.flatMap(({ on, column }) => [on, column]);
  await forEachRow(table, { columns: read, job, task: "Judging conditions" }, (cells, at, row) =>
    conditions.forEach((condition, place) => {
      const [on, own, column] = [cells[2 * place]!, cells[2 * place + 1]!, columns[condition.column]!];
      if (conditionHolds(condition, on.hasValue(at) ? trimBlanks(on.text(at)) : undefined)) return;
      excused[place]!.add(row);
      if (own.hasValue(at)) return void (column.nans > 0 && own.text(at) === "NaN" && column.nans--);
      const cell = own.cell(at);
      const marker = column.markers.indexOf(trimBlanks(cell ?? ""));
      if (cell === null) column.nulls--;
      else if (marker >= 0) column.markerCounts[marker]!--;
    }),
  );
  const { patterns, rowPatterns } = conditions.reduce(
    (judged, { column }, place) => withCellState(judged, column, excused[place]!, "not-applicable"),
    table,
  ).index;
  // Rows that differed only in an excused cell now have one pattern.
  const joiner = new IndexJoiner(columns.length);
  joiner.add({ index: { patterns, rowPatterns }, places: [...columns.keys()], constants: new Map() });
  return { ...table, columns, conditions, ...untouched(joiner.finish()) };
}
