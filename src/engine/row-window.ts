import { presentCells, sumOf } from "../core/gaps/completeness.ts";
import { countSet, hasBit, type PatternTable } from "../core/gaps/patterns.ts";
import { type RowSelection, rowsAt } from "../core/rows/selection.ts";
import { filledValue, hasRow } from "../core/steps/stage.ts";
import type { Cell, Table } from "../core/table.ts";
import { shortened } from "../core/wording.ts";
import type { Evaluation } from "./evaluation.ts";
import type { CellState, RowRequest, RowWindow } from "./types.ts";

/** More than a grid cell can show. The whole text is fetched when asked for. */
const SHOWN_CHARACTERS = 300;

function stateOf(patterns: PatternTable, pattern: number, column: number, cell: Cell, hasNaN: boolean): CellState {
  if (hasBit(patterns.notApplicable, patterns.words, pattern, column)) return "not-applicable";
  if (!hasBit(patterns.missing, patterns.words, pattern, column)) return hasNaN && cell === "NaN" ? "nan" : "present";
  if (cell === undefined) return "absent";
  return cell === null ? "null" : cell.trim() === "" ? "empty" : "marker";
}

/** The cells of chosen rows. A vanished column is absent in all of them. */
export async function readCells(
  { subject: { table } }: Evaluation,
  rows: number[],
  columns: number[],
): Promise<Cell[][]> {
  const cells = await table.rows(rows, columns);
  return cells.map((row) => row.map((cell, at) => (columns[at]! < table.columns.length ? cell : undefined)));
}

const lastWindows = new WeakMap<Table, { columnsKey: string; cells: Map<number, Cell[]> }>();

/** Reads only the rows that the last window lacked. During a drag or a scroll, those are few. */
async function windowCells(evaluation: Evaluation, rows: number[], columns: number[]): Promise<Cell[][]> {
  const { table } = evaluation.subject;
  const columnsKey = columns.join();
  const last = lastWindows.get(table);
  const known = new Map(last?.columnsKey === columnsKey ? last.cells : []);
  const unread = rows.filter((row) => !known.has(row));
  (await readCells(evaluation, unread, columns)).forEach((cells, at) => known.set(unread[at]!, cells));
  lastWindows.set(table, { columnsKey, cells: new Map(rows.map((row) => [row, known.get(row)!])) });
  return rows.map((row) => known.get(row)!);
}

export async function rowWindow(
  evaluation: Evaluation,
  selection: RowSelection,
  request: RowRequest,
): Promise<RowWindow> {
  const { judged, result, subject } = evaluation;
  const { patterns } = judged;

  const total = sumOf(selection.counts);
  // A selection that shrank under the window shows its last rows.
  const start = Math.max(0, Math.min(request.start, total - (request.end - request.start)));
  const rows = rowsAt(selection, start, start + request.end - request.start);
  const columns = request.columns.filter((column) => column < subject.names.length);
  const cells = await windowCells(evaluation, rows, columns);
  const fills = columns.map((column) => result.fills.filter((fill) => fill.column === column));
  return {
    total,
    start,
    columns,
    rows: rows.map((row, at) => {
      const pattern = judged.rowPatterns.of(row);
      const filled = fills.map((own) => filledValue(own, row));
      const present = presentCells(patterns, pattern, judged.columns);
      return {
        row,
        score: judged.scores[pattern]!,
        presentCells: present,
        applicableCells: present + countSet(patterns.missing, pattern, judged.columns),
        kept: hasRow(result, row),
        cells: cells[at]!.map((own, place) => (filled[place] === undefined ? own : filled[place])).map(
          (cell) => cell && shortened(cell, SHOWN_CHARACTERS + 1),
        ),
        states: cells[at]!.map((cell, place) => {
          const column = columns[place]!;
          const state = stateOf(
            result.patterns,
            result.rowPatterns.of(row),
            column,
            filled[place] === undefined ? cell : filled[place],
            subject.description.columns[column]!.nans > 0,
          );
          return filled[place] !== undefined && state === "present" ? "filled" : state;
        }),
      };
    }),
  };
}
