import { filterRows } from "../../core/filter/filter-rows.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { RowSet } from "../../core/rows/row-set.ts";
import { rulesMarking } from "../../core/rules/check-rules.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { rowsBreakingAny } from "../../core/rules/result.ts";
import { requireRows, type SlowWork } from "../../core/steps/step.ts";
import type { AnyTable } from "../../core/table/table.ts";
import { profilesAfterSteps, readingAfterSteps } from "../analysis/profiles.ts";
import { jobOf, matcherOf, type QueryContext } from "../context.ts";
import { refuseFaulty, violationsIn } from "../rules/marked-table.ts";
import type { BoundTable } from "../tables/bound-table.ts";

/** The table that slow work reads. */
export interface WorkInput {
  bound: BoundTable;
  table: AnyTable;
  tableKey: string;
  /** Its rules say which cells a filter finds invalid. */
  recipe?: Pick<Recipe, "rules" | "columns">;
}

export function toolsFor(context: QueryContext, { bound, tableKey, recipe = {}, ...input }: WorkInput): SlowWork {
  const table = requireRows(input.table, "A step");
  const [job, match] = [jobOf(context), matcherOf(context)];
  const readingOf: SlowWork["readingOf"] = (column, hints) =>
    readingAfterSteps(context, bound, { table, tableKey }, column, hints);
  const invalidRows = async (column: number): Promise<RowSet | null> => {
    const rules = rulesMarking(table, allRules(recipe), column);
    const results = await violationsIn(context, bound, { table, key: tableKey }, rules);
    refuseFaulty(rules, results);
    return rowsBreakingAny(results);
  };
  return {
    job,
    readingOf,
    profilesOf: (columns) => profilesAfterSteps(context, bound, { table, tableKey }, columns),
    rowsWhere: (filter) =>
      filterRows(table, filter, {
        job,
        invalidRows,
        readingOf: (column) => readingOf(column, {}),
        match: (pattern, texts) => match(pattern, texts, true),
      }),
  };
}
