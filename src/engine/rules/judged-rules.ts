import { placesOf } from "../../core/rules/check-rules.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import type { Rule } from "../../core/rules/registry.ts";
import { droppedColumn, type RuleResult } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import { keepsColumn, type Table } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import { evaluate } from "../steps/evaluation.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";
import { refuseFaulty } from "./marked-table.ts";
import { ruleResults } from "./results.ts";

export interface CheckRequest extends Request {
  /** Judges what the steps leave, in place of the file. */
  afterSteps?: boolean | undefined;
}

export interface JudgedRules {
  table: Table;
  rules: readonly Rule[];
  results: RuleResult[];
}

/** A rule on a column that the steps drop fails, as it would on the exported file. */
function ofDroppedColumn(table: Table, rule: Rule): RuleResult | undefined {
  const places = placesOf(table, rule);
  if (typeof places === "string") return undefined;
  const dropped = [...places.columns, ...places.where].find((column) => !keepsColumn(table, column));
  if (dropped === undefined) return undefined;
  return { checked: 0, broken: 0, rows: null, marked: [], fault: droppedColumn(table.columns[dropped]!.name) };
}

/** The results of these rules, or else of all that the recipe has. */
export async function judgeRules(
  context: QueryContext,
  request: CheckRequest,
  rules: readonly Rule[] = allRules(request.recipe),
): Promise<JudgedRules> {
  const bound = await boundTable(context, request);
  const after = request.afterSteps ? await evaluate(context, request) : undefined;
  const table = requireRows(after?.result.table ?? bound.table, "Checking rules");
  const results = await ruleResults(context, { bound, table, tableKey: after?.resultKey ?? String(bound.id) }, rules);
  if (!request.skipFailedSteps) refuseFaulty(rules, results);
  return { table, rules, results: results.map((result, at) => ofDroppedColumn(table, rules[at]!) ?? result) };
}
