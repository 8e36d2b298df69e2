import { presentCells, sumOf } from "../core/gaps/completeness.ts";
import { countSet, hasBit, type PatternTable } from "../core/gaps/patterns.ts";
import { rowsAt } from "../core/rows/selection.ts";
import { hasRow } from "../core/steps/stage.ts";
import type { Cell } from "../core/table.ts";
import type { Evaluation } from "./evaluation.ts";
import type { CellState, RowRequest, RowWindow } from "./types.ts";

/** More than a grid cell can show. The whole text is fetched when asked for. */
const SHOWN_CHARACTERS = 300;

function stateOf(patterns: PatternTable, pattern: number, column: number, cell: Cell): CellState {
  if (hasBit(patterns.notApplicable, patterns.words, pattern, column)) return "not-applicable";
  if (!hasBit(patterns.missing, patterns.words, pattern, column)) return "present";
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

export async function rowWindow(evaluation: Evaluation, request: RowRequest): Promise<RowWindow> {
  const { judged, result, subject } = evaluation;
  const { patterns } = judged;
  const selection = evaluation.selection(request);
  const total = sumOf(selection.counts);
  // A selection that shrank under the window shows its last rows.
  const start = Math.max(0, Math.min(request.start, total - (request.end - request.start)));
  const rows = rowsAt(selection, start, start + request.end - request.start);
  const columns = request.columns.filter((column) => column < subject.names.length);
  const cells = await readCells(evaluation, rows, columns);
  return {
    total,
    start,
    columns,
    rows: rows.map((row, at) => {
      const pattern = judged.rowPatterns.of(row);
      const present = presentCells(patterns, pattern, judged.columns);
      return {
        row,
        score: judged.scores[pattern]!,
        presentCells: present,
        applicableCells: present + countSet(patterns.missing, pattern, judged.columns),
        kept: hasRow(result, row),
        cells: cells[at]!.map((cell) =>
          cell && cell.length > SHOWN_CHARACTERS ? `${cell.slice(0, SHOWN_CHARACTERS)}…` : cell,
        ),
        states: cells[at]!.map((cell, place) => stateOf(patterns, pattern, columns[place]!, cell)),
      };
    }),
  };
}
