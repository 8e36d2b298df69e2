import { type AnyTable, type ColumnEdit, keepsColumn } from "../../core/table/table.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { SteppedColumn } from "../types.ts";

/** The grid shows dropped columns too, but not one that has given way to its parts. */
export function shownColumns({ columns }: AnyTable): number[] {
  const split = new Set(columns.map(({ part }) => part?.of));
  return [...columns.keys()].filter((column) => !split.has(column));
}

/** The columns that steps have made, renamed, written or dropped. */
export function steppedColumns({ bound, result: { table } }: Evaluation): SteppedColumn[] {
  const written = new Set(table.edits.map(({ column }) => column));
  return table.columns.flatMap(({ name, firstName = name, part, convertedTo }, place) => {
    const [isWritten, isDropped] = [written.has(place), !keepsColumn(table, place)];
    const isOwn = bound.table.columns[place]?.name === name && !isWritten && !isDropped;
    return isOwn ? [] : { place, name, firstName, partOf: part?.of, convertedTo, isWritten, isDropped };
  });
}

const editIds = new WeakMap<ColumnEdit, number>();
let lastEditId = 0;

/** What the cells of one column, or of all, depend on. Weights are no part of it, so a slider repeats no pass. */
export function cellsKey({ bound, result: { table } }: Evaluation, column: number | undefined): unknown {
  const read = [column, ...table.conditions.flatMap((condition) => (condition.column === column ? condition.on : []))];
  const edits = table.edits.filter((edit) => column === undefined || read.includes(edit.column));
  for (const edit of edits) if (!editIds.has(edit)) editIds.set(edit, ++lastEditId);
  return [bound.id, column, edits.map((edit) => editIds.get(edit))];
}
