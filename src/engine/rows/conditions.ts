import type { FilterCondition } from "../../core/filter/condition.ts";
import { columnOf, filterRows } from "../../core/filter/filter-rows.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { RowSet } from "../../core/rows/row-set.ts";
import { placesOf, rulesMarking } from "../../core/rules/check-rules.ts";
import { allRules, declaredRules } from "../../core/rules/column-limits.ts";
import type { Rule } from "../../core/rules/registry.ts";
import { rowsBreakingAny } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import { byFirstName } from "../../core/table/find-column.ts";
import { columnNames, type Table, withDroppedRows } from "../../core/table/table.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { profilesAfterSteps } from "../analysis/profiles.ts";
import { backgroundJobOf, matcherOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { violationsIn } from "../rules/marked-table.ts";
import { ruleKey } from "../rules/results.ts";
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

export function shownColumn({ bound, result, resultKey }: Evaluation, column: number, keptOnly = false): ShownColumn {
  if (keptOnly)
    return { bound, column, table: requireRows(result.table, "A filter"), key: [resultKey, column, "kept"] };
  const { edits, conditions } = result.table;
  const read = [column, ...conditions.flatMap((condition) => (condition.column === column ? condition.on : []))];
  const isWritten = column >= bound.table.columns.length || edits.some((edit) => read.includes(edit.column));
  const table = requireRows(isWritten ? result.table : bound.table, "A filter");
  return {
    bound,
    column,
    table: withDroppedRows(table),
    key: [bound.id, column, isWritten && resultKey],
  };
}

/** As a step's filter would read the column. */
export async function readingOf(
  context: QueryContext,
  { bound, table, column, key }: ShownColumn,
): Promise<ValueReading> {
  const after = { table, tableKey: JSON.stringify(key) };
  return (await profilesAfterSteps(context, bound, after, [column])).get(column)!.reading;
}

/** The rows that break any of these rules as the grid shows them: after the steps, dropped rows included. */
async function rowsBreaking(
  context: QueryContext,
  { bound, result, resultKey }: Evaluation,
  rules: Rule[],
): Promise<RowSet | null> {
  const table = requireRows(result.table, "A filter");
  const shown = { table: withDroppedRows(table), key: `${resultKey} all rows` };
  const results = await violationsIn(context, bound, shown, rules);
  return rowsBreakingAny(results);
}

interface Filtering {
  evaluation: Evaluation;
  shown: ShownColumn;
  condition: FilterCondition;
  /** The rules that the condition's `valid` depends on. */
  rules: Rule[];
  rulesKey: unknown;
}

const conditionRows = memoize({
  key: ({ shown, condition, rulesKey }: Filtering) => [shown.key, condition, rulesKey],
  keep: 24,
  compute: (context, { evaluation, shown, condition, rules }) =>
    filterRows(shown.table, [condition], {
      columnOf: () => shown.column,
      readingOf: () => readingOf(context, shown),
      invalidRows: () => rowsBreaking(context, evaluation, rules),
      match: matcherOf(context),
      job: backgroundJobOf(context),
    }),
});

/** The rows whose cell, as the grid shows it, meets a condition. That names its column as rules do. */
export function rowsMeeting(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  condition: FilterCondition,
): Promise<RowSet> {
  const { table } = evaluation.result;
  const shown = shownColumn(evaluation, byFirstName(table)(condition.column) ?? columnOf(table, condition));
  const rules =
    condition.valid === undefined
      ? []
      : rulesMarking(
          evaluation.result.table,
          [...allRules(recipe), ...declaredRules(recipe, columnNames(shown.bound.table), shown.bound.declared)],
          shown.column,
        );
  const rulesKey = rules.map((rule) => {
    const { columns, where } = placesOf(table, rule) as Exclude<ReturnType<typeof placesOf>, string>;
    return [ruleKey(context, rule), [...columns, ...where].map((column) => shownColumn(evaluation, column).key)];
  });
  return conditionRows(context, { evaluation, shown, condition, rules, rulesKey });
}
