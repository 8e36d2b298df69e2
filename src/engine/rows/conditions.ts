import { TEXT_READING } from "../../core/filter/compare.ts";
import type { FilterCondition } from "../../core/filter/condition.ts";
import { columnOf, filterRows } from "../../core/filter/filter-rows.ts";
import { matchInPlace } from "../../core/recipe/pattern.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { RowSet } from "../../core/rows/row-set.ts";
import { placesOf } from "../../core/rules/check-rules.ts";
import { allRules, declaredRules } from "../../core/rules/column-limits.ts";
import { type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { requireRows } from "../../core/steps/step.ts";
import { columnNames, isInFile, type Table } from "../../core/table/table.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { profilesOf } from "../analysis/profiles.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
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

/** The rules that can mark a column's cells. */
function rulesMarking({ bound, result: { table } }: Evaluation, recipe: Recipe, column: number): Rule[] {
  return [...allRules(recipe), ...declaredRules(recipe, columnNames(bound.table), bound.declared)].filter((rule) => {
    const places = placesOf(table, rule);
    if (typeof places === "string") return false;
    return ruleKindOf(rule).marksAll ? places.columns.includes(column) : places.columns[0] === column;
  });
}

/** The rows that break any of these rules as the grid shows them: after the steps, dropped rows included. */
async function rowsBreaking(
  context: QueryContext,
  { bound, result, resultKey }: Evaluation,
  rules: Rule[],
): Promise<RowSet | null> {
  const table = requireRows(result.table, "A filter");
  const shown = { table: { ...table, keptCounts: table.index.patterns.counts }, key: `${resultKey} all rows` };
  const results = await violationsIn(context, bound, shown, rules);
  return results.reduce<RowSet | null>((found, { rows }) => (found && rows ? found.or(rows) : (found ?? rows)), null);
}

interface Filtering {
  evaluation: Evaluation;
  shown: ShownColumn;
  condition: FilterCondition;
  /** Those that its `valid` depends on. */
  rules: Rule[];
  rulesKey: unknown;
}

const conditionRows = memoize({
  key: ({ shown, condition, rulesKey }: Filtering) => [shown.key, condition, rulesKey],
  keep: 24,
  compute: (context, { evaluation, shown, condition, rules }) =>
    filterRows(shown.table, [condition], {
      readingOf: () => readingOf(context, shown),
      invalidRows: () => rowsBreaking(context, evaluation, rules),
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
  const { table } = evaluation.result;
  const shown = shownColumn(evaluation, columnOf(table, condition));
  const rules = condition.valid === undefined ? [] : rulesMarking(evaluation, recipe, shown.column);
  const rulesKey = rules.map((rule) => {
    const { columns, where } = placesOf(table, rule) as Exclude<ReturnType<typeof placesOf>, string>;
    return [ruleKey(context, rule), [...columns, ...where].map((column) => shownColumn(evaluation, column).key)];
  });
  return conditionRows(context, { evaluation, shown, condition, rules, rulesKey });
}
