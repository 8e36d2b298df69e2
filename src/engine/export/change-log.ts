import type { Job } from "../../core/job.ts";
import { editedCell, editsByColumn, filledRowsOf, isChange, isGuessed, mayWrite } from "../../core/table/edits.ts";
import { scan } from "../../core/table/scan.ts";
import { type AnyTable, type Cell, type ColumnEdit, keepsRow, livesOn, type Table } from "../../core/table/table.ts";
import type { OutputTable } from "../../io/output-rows.ts";
import type { ChangeCounts } from "../types.ts";

export const CHANGE_LOG_NAMES = ["row", "column", "old", "new", "method"];

interface Change {
  edit: ColumnEdit;
  before: Cell;
  after: string | null;
}

/** The remaining columns that steps have written to. Edits of a dropped column are not logged. */
const editedColumns = (table: AnyTable): number[] =>
  [...new Set(table.edits.map(({ column }) => column))].filter((column) => livesOn(table, column));

/** The filled cells that an export holds. It reads no rows. */
export function countFilled(table: AnyTable): Pick<ChangeCounts, "filled" | "guessed"> {
  const counts = { filled: 0, guessed: 0 };
  const editsOf = editsByColumn(table.edits);
  for (const column of editedColumns(table)) {
    filledRowsOf(table, column)?.forEach((row) => {
      if (!keepsRow(table, row)) return;
      counts.filled++;
      counts.guessed += Number(isGuessed(editsOf(column), row));
    });
  }
  return counts;
}

/** For each batch, the changes to each remaining cell that a step has written, in the order of their steps. */
async function* changedCells(
  table: Table,
  job: Job,
  task: string,
): AsyncGenerator<{ row: number; changes: Change[] }[]> {
  const [columns, editsOf] = [editedColumns(table), editsByColumn(table.edits)];
  if (columns.length === 0) return;
  let changes: Change[] = [];
  const note = (edit: ColumnEdit, before: Cell, after: string | null): void => {
    if (!isChange(edit, after)) return;
    if (edit.makesCells) before = null;
    // A fill whose value is itself missing may be filled over by the next. Only the last is a change.
    const replaced = edit.filledRows && changes.at(-1)?.edit.filledRows ? changes.pop() : undefined;
    changes.push({ edit, before: replaced ? replaced.before : before, after });
  };
  for await (const batch of scan({ ...table, edits: [] }, { columns, job, task })) {
    const found = [];
    for (const cells of batch.columns) {
      const edits = editsOf(cells.column);
      for (let at = 0; at < batch.rowCount; at++) {
        const row = batch.firstRow + at;
        if (batch.keeps(at) && mayWrite(edits, row)) editedCell(edits, row, cells.cell(at), cells.typeOf(at), note);
        if (changes.length === 0) continue;
        found.push({ row, changes });
        changes = [];
      }
    }
    yield found;
  }
}

/** What the steps have written into the remaining cells. Only steps that change values make it read the rows. */
export async function countChanges(table: Table, job: Job): Promise<ChangeCounts> {
  const fills = countFilled(table);
  if (table.edits.every(({ filledRows }) => filledRows)) return { ...fills, changed: 0, logLines: fills.filled };
  let [changed, logLines] = [0, 0];
  for await (const cells of changedCells(table, job, "Counting changes")) {
    for (const { changes } of cells) {
      changed += Number(changes.some(({ edit }) => !edit.filledRows));
      logLines += changes.length;
    }
  }
  return { ...fills, changed, logLines };
}

/** One line for each change of a cell, by row and then by step. */
export function changeLog(table: Table, { logLines }: ChangeCounts): OutputTable {
  const placeOf = new Map(table.edits.map((edit, place) => [edit, place]));
  return {
    names: CHANGE_LOG_NAMES,
    decimal: ".",
    isText: [false, true, true, true, true],
    rowCount: logLines,
    async *batches(job, task) {
      for await (const cells of changedCells(table, job, task)) {
        const lines = cells
          .flatMap(({ row, changes }) => changes.map((change) => ({ row, ...change })))
          .toSorted((a, b) => a.row - b.row || placeOf.get(a.edit)! - placeOf.get(b.edit)!)
          .map(({ row, edit, before, after }) => [
            String(row + 1),
            table.columns[edit.column]!.name,
            before ?? null,
            after,
            edit.methodOf(row),
          ]);
        if (lines.length > 0) yield lines;
      }
    },
  };
}
