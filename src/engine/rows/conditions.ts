import { LacunaError } from "../../core/errors.ts";
import { TEXT_READING } from "../../core/filter/compare.ts";
import type { FilterCondition } from "../../core/filter/condition.ts";
import { columnOf, filterRows } from "../../core/filter/filter-rows.ts";
import { matchInPlace } from "../../core/recipe/pattern.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { RowSet } from "../../core/rows/row-set.ts";
import { requireRows } from "../../core/steps/step.ts";
import { isInFile, type Table } from "../../core/table/table.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { profilesOf } from "../analysis/profiles.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { BoundTable } from "../tables/bound-table.ts";

/** One column as the grid shows it: after the steps, and in the dropped rows too. */
export interface ShownColumn {
  bound: BoundTable;
  column: number;
  table: Table;
  /** Unless a step writes the column, no slider changes it. */
  key: unknown;
}

export function shownColumn({ bound, result, resultKey }: Evaluation, column: number): ShownColumn {
  const { edits, conditions } = result.table;
  const read = [column, ...conditions.flatMap((condition) => (condition.column === column ? condition.on : []))];
  const isWritten = column >= bound.table.columns.length || edits.some((edit) => read.includes(edit.column));
  const table = requireRows(isWritten ? result.table : bound.table, "A filter");
  return {
    bound,
    column,
    table: { ...table, keptCounts: table.index.patterns.counts },
    key: [bound.id, column, isWritten && resultKey],
  };
}

export const readingOf = async (context: QueryContext, { bound, table, column }: ShownColumn): Promise<ValueReading> =>
  isInFile(table, column) ? (await profilesOf(context, bound, [column])).get(column)!.reading : TEXT_READING;

async function invalidRows(context: QueryContext, shown: ShownColumn, recipe: Recipe): Promise<RowSet | null> {
  const { standardsOf } = await import("../analysis/violations.ts");
  const { findViolations } = await import("../../core/scorecard/violations.ts");
  const standard = standardsOf(shown.bound, recipe)[shown.column];
  if (!standard) return null;
  const check = { column: shown.column, standard, reading: await readingOf(context, shown) };
  const match = context.cache.options.matchPattern ?? matchInPlace;
  const [found] = await findViolations(shown.table, [check], match, backgroundJobOf(context));
  if (found!.fault) throw new LacunaError("slow-pattern", found!.fault);
  return found!.rows;
}

const conditionRows = memoize({
  key: ({ shown, condition, recipe }: { shown: ShownColumn; condition: FilterCondition; recipe: Recipe }) => [
    shown.key,
    condition,
    condition.valid !== undefined && recipe.columns,
  ],
  keep: 24,
  compute: (context, { shown, condition, recipe }) =>
    filterRows(shown.table, [condition], {
      readingOf: () => readingOf(context, shown),
      invalidRows: () => invalidRows(context, shown, recipe),
      match: context.cache.options.matchPattern ?? matchInPlace,
      job: backgroundJobOf(context),
    }),
});

/** The rows whose cell, as the grid shows it, meets a condition. */
export function rowsMeeting(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  condition: FilterCondition,
): Promise<RowSet> {
  const shown = shownColumn(evaluation, columnOf(evaluation.result.table, condition));
  return conditionRows(context, { shown, condition, recipe });
}
