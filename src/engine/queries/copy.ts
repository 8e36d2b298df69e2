import { checkCopySize, clipboardLine } from "../../core/export/clipboard.ts";
import { requireRows } from "../../core/steps/step.ts";
import { readRows } from "../../core/table/scan.ts";
import type { Query } from "../context.ts";
import { SHOWING_ROWS } from "../rows/selection.ts";
import { shownRows } from "../rows/shown-rows.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request, RowRange } from "../types.ts";

const BATCH_ROWS = 5000;

/** A range of the grid as tab-separated text, with whole cells. */
export const rangeText: Query<Request & RowRange & { withNames: boolean }, string> = async (context, request) => {
  const { start, end, columns, withNames, ...order } = request;
  checkCopySize((end - start) * columns.length, "cells");
  const evaluation = await evaluate(context, request);
  const table = requireRows(evaluation.result.table, SHOWING_ROWS);
  const rows = (await shownRows(context, evaluation, request.recipe, order)).rowsAt(start, end);
  const lines = withNames ? [clipboardLine(columns.map((column) => table.columns[column]!.name))] : [];
  let characters = 0;
  for (let at = 0; at < rows.length; at += BATCH_ROWS) {
    context.signal.throwIfAborted();
    for (const cells of await readRows(table, rows.slice(at, at + BATCH_ROWS), columns)) {
      lines.push(clipboardLine(cells));
      characters += lines.at(-1)!.length;
    }
    checkCopySize(characters, "characters");
  }
  return lines.join("\n");
};
