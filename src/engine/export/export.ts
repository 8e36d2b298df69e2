import { LacunaError } from "../../core/errors.ts";
import { codeColumns } from "../../core/export/codes.ts";
import type { NumberColumns } from "../../core/export/numbers.ts";
import { type AddedColumn, type ExportPlan, planExport } from "../../core/export/plan.ts";
import { columnMask } from "../../core/gaps/patterns.ts";
import { hasWeight, noWeight } from "../../core/recipe/contexts.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { isSelected } from "../../core/rows/selection.ts";
import { freshArray } from "../../core/score/array-pool.ts";
import { type ScoredTable, Scorer } from "../../core/score/scored-table.ts";
import { requireRows } from "../../core/steps/step.ts";
import { keptColumns, type Table } from "../../core/table/table.ts";
import { isNumberType } from "../../core/values/reading.ts";
import { hasOwnNumbers, orCsv } from "../../io/output-format.ts";
import type { SourceTable } from "../../io/table-file.ts";
import { writeOutput, writeTable, writtenColumns } from "../../io/write.ts";
import { profilesAfterSteps } from "../analysis/profiles.ts";
import { jobOf, type QueryContext } from "../context.ts";
import { type Memoized, memoize } from "../memo.ts";
import { SHOWING_ROWS } from "../rows/selection.ts";
import { shownColumns } from "../rows/shown-columns.ts";
import { shownPositions, shownRows } from "../rows/shown-rows.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { ChangeCounts, ExportChoice, ExportPart, ExportResult, RowOrder } from "../types.ts";
import { CHANGE_LOG_NAMES, changeLog, countChanges } from "./change-log.ts";
import { reasonColumns } from "./reject-reasons.ts";

export const changesOf: Memoized<Evaluation, ChangeCounts> = memoize({
  key: ({ resultKey }: Evaluation) => resultKey,
  keep: 4,
  compute: (context, { result }) => countChanges(requireRows(result.table, SHOWING_ROWS), jobOf(context)),
});

/** Undefined unless the table goes to another format, and one with numbers of its own. */
async function numberColumnsOf(
  context: QueryContext,
  { bound, result, resultKey }: Evaluation,
  { part, format }: ExportChoice,
  recipe: Recipe,
): Promise<NumberColumns | undefined> {
  if (format === bound.file.read.format || !hasOwnNumbers(format)) return undefined;
  const all = [...bound.file.columns.keys()];
  if (!recipe.output?.plainNumbers)
    return { columns: new Set(all.filter((column) => isNumberType(bound.description.columns[column]!.type))) };
  const table = requireRows(part === "rejected" ? bound.table : result.table, SHOWING_ROWS);
  const tableKey = part === "rejected" ? String(bound.id) : resultKey;
  const profiles = await profilesAfterSteps(
    context,
    bound,
    { table, tableKey },
    part === "kept" ? keptColumns(table) : part === "rejected" ? all : shownColumns(table),
  );
  const readings = new Map(
    [...profiles].flatMap(([column, { reading }]) => (isNumberType(reading.type) ? [[column, reading]] : [])),
  );
  for (const column of await codeColumns(table, [...readings.keys()], jobOf(context))) readings.delete(column);
  return { columns: new Set(readings.keys()), readings };
}

/** What the grid shows: the cells as the steps leave them, in the dropped columns too. */
function asShown({ source, result: { table } }: Evaluation): ScoredTable {
  const shown = new Set(shownColumns(table).filter((column) => table.columns[column]!.origin !== "added"));
  const scoredColumns = columnMask(table.index.patterns.columnCount, (column) => shown.has(column));
  return new Scorer(source, freshArray).score({ ...table, scoredColumns });
}

/** Kept rows are as the steps leave them, selected rows as the grid shows them, and rejected rows as they came. */
function tableOfPart(evaluation: Evaluation, part: ExportPart): ScoredTable<Table> {
  const scored = part === "kept" ? evaluation.result : part === "rejected" ? evaluation.source : asShown(evaluation);
  return { ...scored, table: requireRows(scored.table, SHOWING_ROWS) };
}

const reasonsOfPart = (evaluation: Evaluation, { output, steps = [] }: Recipe, part: ExportPart): AddedColumn[] =>
  part === "rejected" && output?.rejectReasons ? reasonColumns(evaluation, steps) : [];

const NO_ROWS: Pick<ExportPlan, "rowCount" | "includes"> = { rowCount: 0, includes: () => false };

/** How many columns an export would have. It reads no rows. */
export const countColumns = (evaluation: Evaluation, recipe: Recipe, { part, format }: ExportChoice): number =>
  part === "changes"
    ? CHANGE_LOG_NAMES.length
    : writtenColumns(
        planExport(tableOfPart(evaluation, part), NO_ROWS, recipe, undefined, reasonsOfPart(evaluation, recipe, part)),
        format,
      );

/** Writes to the request's `write`. */
export async function exportRows(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  choice: ExportChoice,
): Promise<ExportResult> {
  const { bound, source, result } = evaluation;
  const { part, format } = choice;
  const table = requireRows(result.table, SHOWING_ROWS);
  if (!hasWeight(source.weighting)) throw noWeight(evaluation.context);
  const sink = { write: context.write! };
  if (part === "changes") {
    const log = changeLog(table, await changesOf(context, evaluation));
    const target = orCsv(format);
    const warnings = await writeOutput(log, target, recipe.output?.escapeFormulas, sink, jobOf(context));
    return { rows: log.rowCount, columns: log.names.length, warnings };
  }
  const filter: ExportChoice["filter"] =
    part === "selected"
      ? choice.filter
      : { show: part as "kept" | "rejected", chips: choice.within && [{ focus: choice.within }] };
  const order: RowOrder = { show: "all", worstFirst: false, ...filter };
  const rows = await shownRows(context, evaluation, recipe, order);
  const positions = order.sort || order.worstFirst ? await shownPositions(rows, jobOf(context)) : undefined;
  const plan = planExport(
    tableOfPart(evaluation, part),
    { rowCount: rows.total, includes: (row) => isSelected(rows.selection, row), positions },
    recipe,
    await numberColumnsOf(context, evaluation, choice, recipe),
    reasonsOfPart(evaluation, recipe, part),
  );
  if (plan.columns.length === 0) {
    throw new LacunaError(
      "no-columns",
      "The steps drop every column, so there is nothing to write. Lower the column threshold.",
    );
  }
  const warnings = await writeTable(bound.file as SourceTable, plan, format, sink, jobOf(context));
  return { rows: plan.rowCount, columns: writtenColumns(plan, format), warnings };
}
