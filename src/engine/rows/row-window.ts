import { presentCells } from "../../core/gaps/completeness.ts";
import { countSet } from "../../core/gaps/patterns.ts";
import { invalidReason } from "../../core/rules/invalid-cells.ts";
import { requireRows } from "../../core/steps/step.ts";
import { editedCell, editsByColumn } from "../../core/table/edits.ts";
import { stateOf } from "../../core/table/reindex.ts";
import { readSavedRows } from "../../core/table/scan.ts";
import { type Cell, keepsRow, type RowSource, type Table, type TypedCell } from "../../core/table/table.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import { shortened } from "../../core/wording.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { CellState, RowRange, RowWindow } from "../types.ts";
import { SHOWING_ROWS } from "./selection.ts";
import type { ShownRows } from "./shown-rows.ts";

/** More than a grid cell can show. The whole text is fetched when asked for. */
const SHOWN_CHARACTERS = 300;

function gapState(cell: Cell): CellState {
  if (cell === undefined) return "absent";
  return cell === null ? "null" : trimBlanks(cell) === "" ? "empty" : "marker";
}

const lastWindows = new WeakMap<RowSource, { columnsKey: string; cells: Map<number, TypedCell[]> }>();

/** Reads only the rows that the last window lacked. During a drag or a scroll, those are few. */
async function windowCells(table: Table, rows: number[], columns: number[]): Promise<TypedCell[][]> {
  const columnsKey = columns.join();
  const last = lastWindows.get(table.source);
  const known = new Map(last?.columnsKey === columnsKey ? last.cells : []);
  const unread = rows.filter((row) => !known.has(row));
  (await readSavedRows(table, unread, columns)).forEach((cells, at) => known.set(unread[at]!, cells));
  lastWindows.set(table.source, { columnsKey, cells: new Map(rows.map((row) => [row, known.get(row)!])) });
  return rows.map((row) => known.get(row)!);
}

/** Some rows of a selection, as the steps leave them. */
export async function rowWindow(
  { bound, judged, result }: Evaluation,
  { total, isPartial, rowsAt }: ShownRows,
  range: RowRange,
): Promise<RowWindow> {
  const table = requireRows(result.table, SHOWING_ROWS);
  const { index, scoredColumns } = judged.table;
  // A selection that shrank under the window shows its last rows.
  const start = Math.max(0, Math.min(range.start, total - (range.end - range.start)));
  const rows = rowsAt(start, start + range.end - range.start);
  const columns = range.columns.filter((column) => column < bound.table.columns.length);
  const saved = await windowCells(table, rows, columns);
  const editsOf = editsByColumn(table.edits);

  function shown(row: number, column: number, { cell: own, type }: TypedCell): { cell: Cell; state: CellState } {
    let valueState: CellState = own === "NaN" && table.columns[column]!.nans > 0 ? "nan" : "present";
    const edited = editedCell(editsOf(column), row, own, type, ({ filledRows, isGuess }) => {
      if (filledRows) valueState = isGuess?.(row) ? "guessed" : "filled";
      else if (valueState !== "filled" && valueState !== "guessed") valueState = "changed";
    });
    const cell = edited === undefined ? own : edited;
    const state = stateOf(table.index, row, column);
    return {
      cell: cell && shortened(cell, SHOWN_CHARACTERS + 1),
      state: state === "present" ? valueState : state === "not-applicable" ? state : gapState(cell),
    };
  }

  return {
    total,
    isPartial,
    start,
    columns,
    rows: rows.map((row, at) => {
      const pattern = index.rowPatterns.of(row);
      const present = presentCells(index.patterns, pattern, scoredColumns);
      const cells = saved[at]!.map((cell, place) => shown(row, columns[place]!, cell));
      const reasons = columns.flatMap((column, place) => {
        const reason = invalidReason(table, row, column);
        return reason ? [[place, reason] as const] : [];
      });
      return {
        row,
        score: judged.scores[pattern]!,
        presentCells: present,
        applicableCells: present + countSet(index.patterns.missing, pattern, scoredColumns),
        kept: keepsRow(table, row),
        cells: cells.map(({ cell }) => cell),
        states: cells.map(({ state }) => state),
        ...(reasons.length > 0 && { reasons: Object.fromEntries(reasons) }),
      };
    }),
  };
}
