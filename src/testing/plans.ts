import type { ExportPlan } from "../core/export/plan.ts";
import { fillEdit, withEdits } from "../core/table/edits.ts";
import type { Table } from "../core/table/table.ts";
import { range } from "./property.ts";

export interface PlanChanges extends Partial<ExportPlan> {
  /** For some columns, the cell to fill into each row, or undefined to leave it. */
  fills?: ReadonlyMap<number, (row: number) => string | null | undefined>;
}

/** A plan that writes a table whole, but for these changes. */
export function planOf(table: Table, { fills = new Map(), ...changes }: PlanChanges = {}): ExportPlan {
  const edits = [...fills].map(([column, cellOf]) => {
    const rows = range(table.rowCount).filter((row) => cellOf(row) !== undefined);
    return fillEdit(column, Int32Array.from(rows), rows.map(cellOf) as (string | null)[], ["constant"]);
  });
  return {
    table: withEdits(table, edits),
    columns: range(table.columns.length),
    added: [],
    rowCount: table.rowCount,
    includes: () => true,
    editedColumns: [...fills.keys()],
    textColumns: new Set(),
    numbers: undefined,
    isGap: () => false,
    escapeFormulas: undefined,
    ...changes,
  };
}
