import { VIOLATION_NAMES } from "../../core/rules/violations.ts";
import type { Query } from "../context.ts";
import { changesOf, countColumns, exportRows } from "../export/export.ts";
import { exportViolations } from "../export/violations.ts";
import { evaluate, evaluateSource } from "../steps/evaluation.ts";
import type { ChangeCounts, ExportChoice, ExportResult, Request } from "../types.ts";
import { settledRecipe } from "./recipes.ts";

/** Hands its bytes to the caller's `write`. Later queries with other recipes do not disturb it. */
export const write: Query<Request & ExportChoice, ExportResult> = async (context, request) =>
  request.part === "violations"
    ? exportViolations(context, request)
    : exportRows(context, await evaluate(context, request), request.recipe, request);

/** How many columns `write` would give, with those that the recipe's `output` adds. */
export const exportedColumns: Query<Request & ExportChoice, number> = async (context, request) =>
  request.part === "violations"
    ? VIOLATION_NAMES.length
    : countColumns(await evaluate(context, request), request.recipe, request);

/** How many cells of the kept rows and columns the steps have filled or changed. */
export const changes: Query<Request, ChangeCounts> = async (context, request) =>
  changesOf(context, await evaluate(context, request));

/** The table's patterns, by period if the recipe has an audit, as the text of a file that opens like data. */
export const summaryFile: Query<Request, string> = async (context, request) => {
  const [evaluation, settled] = [await evaluateSource(context, request), await settledRecipe(context, request)];
  return (await import("../export/summary-file.ts")).summaryText(context, evaluation, request, settled);
};
