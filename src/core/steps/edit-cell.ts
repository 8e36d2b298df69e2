import { LacunaError } from "../errors.ts";
import type { Job } from "../job.ts";
import { byCurrentName, byFirstName } from "../table/find-column.ts";
import { readRows } from "../table/scan.ts";
import { keepsColumn, keepsRow, keptColumns, type Table } from "../table/table.ts";
import { quoted } from "../wording.ts";
import { newStepPosition } from "./edit-steps.ts";
import { type CellEdit, comparedText, type Edit, rowsMatching } from "./edit.ts";
import { isOn, type Step } from "./registry.ts";

/** What was typed into a cell. The row and the column are places in the table. */
export interface CellChange {
  row: number;
  column: number;
  to: string | null;
}

export interface EditedSteps {
  steps: Step[];
  /** The steps with a `replace` of the old value in place of this edit, and where that stands. */
  forAll?: { steps: Step[]; position: number; from: string } | undefined;
}

interface Inputs {
  /** The recipe's key. */
  key: readonly string[];
  /** The table after this many of the steps. */
  tableAfter(count: number): Promise<Table>;
  job: Job;
}

/** Names the cell by its row's values in `by`. Undefined if they do not tell the row from a different one. */
async function entryBy(
  table: Table,
  by: readonly (number | undefined)[],
  { row, column, to }: CellChange,
  job: Job,
): Promise<CellEdit | undefined> {
  if (by.length === 0 || !by.every((place) => place !== undefined)) return undefined;
  const [from, ...cells] = (await readRows(table, [row], [column, ...by]))[0]!;
  const entry = { row: cells.map(comparedText), column: table.columns[column]!.name, from: from ?? "", to };
  const isWholeRow = keptColumns(table).every((place) => by.includes(place));
  if (!isWholeRow && entry.row.includes("")) return undefined;
  // A key must single out the row without the help of the edited cell.
  const sought = isWholeRow ? { ...entry, place: column } : { row: entry.row, place: by[0]!, from: entry.row[0]! };
  const rows = (await rowsMatching(table, by, [sought], job))[0]!;
  if (rows.length === 1) return entry;
  return isWholeRow ? { ...entry, occurrence: rows.indexOf(row) + 1 } : undefined;
}

const cellKey = ({ row, occurrence = 1, column, from }: CellEdit): string =>
  JSON.stringify([row.map(comparedText), occurrence, column, comparedText(from)]);

/** Puts the entry into a step, in place of any for the same cell. Typing the old text back only takes that one out. */
function withEntry(before: Step[], step: Edit, entry: CellEdit, after: Step[]): EditedSteps {
  const others = step.cells.filter((cell) => cellKey(cell) !== cellKey(entry));
  const without = others.length > 0 ? [...before, { ...step, cells: others }] : before;
  const { column, from, to } = entry;
  if (from === (to ?? "")) return { steps: [...without, ...after] };
  // It goes after the other edits, which may find their rows by the old value.
  const replace: Step = { op: "replace", column, values: [{ from: comparedText(from), to }] };
  return {
    steps: [...before, { ...step, cells: [...others, entry] }, ...after],
    forAll: comparedText(from) ? { steps: [...without, replace, ...after], position: without.length, from } : undefined,
  };
}

function requireEditable(table: Table, { row, column }: CellChange): void {
  const { name, origin } = table.columns[column]!;
  const fault = !keepsRow(table, row)
    ? "A step drops this row"
    : !keepsColumn(table, column)
      ? `A step drops ${quoted(name)}`
      : origin === "expected" && !table.edits.some((edit) => edit.column === column)
        ? `The file has no column ${quoted(name)}`
        : undefined;
  if (fault) throw new LacunaError("bad-step", `${fault}, so the cell cannot be edited.`);
}

/** The edit goes after every step that changes values, and joins the last of them if that is an `edit` too. */
export async function withCellEdit(
  steps: readonly Step[],
  change: CellChange,
  { key, tableAfter, job }: Inputs,
): Promise<EditedSteps | null> {
  const position = newStepPosition(steps, { op: "edit", by: [], cells: [] });
  const [table, last, after] = [await tableAfter(position), steps[position - 1], steps.slice(position)];
  requireEditable(table, change);
  const [cell] = (await readRows(table, [change.row], [change.column]))[0]!;
  if ((cell ?? "") === (change.to ?? "")) return null;

  if (last?.op === "edit" && isOn(last)) {
    const earlier = await tableAfter(position - 1);
    const find = byCurrentName(earlier);
    // A step that names a lost column does not run at all.
    const runs = last.cells.every(({ column }) => find(column) !== undefined && keepsColumn(earlier, find(column)!));
    const entry = runs && (await entryBy(earlier, last.by.map(find), change, job));
    if (entry) return withEntry(steps.slice(0, position - 1), last, entry, after);
  }
  const keyColumns = key.map(byFirstName(table));
  const keyed = await entryBy(table, keyColumns, change, job);
  const by = keyed ? keyColumns : keptColumns(table);
  const step: Edit = { op: "edit", by: by.map((place) => table.columns[place!]!.name), cells: [] };
  return withEntry(steps.slice(0, position), step, keyed ?? (await entryBy(table, by, change, job))!, after);
}
