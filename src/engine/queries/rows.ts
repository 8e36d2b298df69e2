import { positionOf } from "../../core/rows/selection.ts";
import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import type { Cell } from "../../core/table/table.ts";
import type { Query } from "../context.ts";
import { rowWindow } from "../rows/row-window.ts";
import { selectRows, SHOWING_ROWS } from "../rows/selection.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request, RowOrder, RowRange, RowWindow } from "../types.ts";

export const rows: Query<Request & RowRange, RowWindow> = async (context, request) => {
  const evaluation = await evaluate(context, request);
  return rowWindow(evaluation, await selectRows(context, evaluation, request.recipe, request), request);
};

/** Where a row of the file stands in an order, or null when the filter leaves it out. */
export const rowPosition: Query<Request & RowOrder & { row: number }, number | null> = async (context, request) =>
  positionOf(await selectRows(context, await evaluate(context, request), request.recipe, request), request.row);

/** Whole cells, as the steps leave them. */
export const cells: Query<Request & { rows: number[]; columns: number[] }, Cell[][]> = async (context, request) =>
  readRows(requireRows((await evaluate(context, request)).result.table, SHOWING_ROWS), request.rows, request.columns);
