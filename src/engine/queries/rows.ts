import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import type { Cell } from "../../core/table/table.ts";
import type { Query } from "../context.ts";
import { rowWindow } from "../rows/row-window.ts";
import { SHOWING_ROWS } from "../rows/selection.ts";
import { shownRows } from "../rows/shown-rows.ts";
import { withSuspicions } from "../rows/suspected-cells.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request, RowOrder, RowRange, RowWindow } from "../types.ts";

export const rows: Query<Request & RowRange, RowWindow> = async (context, request) => {
  const evaluation = await evaluate(context, request);
  const window = await rowWindow(
    evaluation,
    await shownRows(context, evaluation, request.recipe, request, request.mayBePartial),
    request,
  );
  return withSuspicions(context, window, evaluation, request);
};

/** How many rows an order shows, once its search and its sort are done. */
export const shownCount: Query<Request & RowOrder, number> = async (context, request) =>
  (await shownRows(context, await evaluate(context, request), request.recipe, request)).total;

/** Where a row of the file stands in an order, or null when the filter leaves it out. */
export const rowPosition: Query<Request & RowOrder & { row: number }, number | null> = async (context, request) =>
  (await shownRows(context, await evaluate(context, request), request.recipe, request)).positionOf(request.row);

/** Whole cells, as the steps leave them. */
export const cells: Query<Request & { rows: number[]; columns: number[] }, Cell[][]> = async (context, request) =>
  readRows(requireRows((await evaluate(context, request)).result.table, SHOWING_ROWS), request.rows, request.columns);
