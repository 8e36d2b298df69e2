import type { Recipe } from "../../core/recipe/schema.ts";
import type { Rule } from "../../core/rules/registry.ts";
import type { RuleResult } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import type { Table } from "../../core/table/table.ts";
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

const rulesOf = ({ rules = [] }: Recipe): Rule[] => rules;

/** The results of these rules, or else of all that the recipe has. */
export async function judgeRules(
  context: QueryContext,
  request: CheckRequest,
  rules: readonly Rule[] = rulesOf(request.recipe),
): Promise<JudgedRules> {
  const bound = await boundTable(context, request);
  const after = request.afterSteps ? await evaluate(context, request) : undefined;
  const table = requireRows(after?.result.table ?? bound.table, "Checking rules");
  const results = await ruleResults(context, { bound, table, tableKey: after?.resultKey ?? String(bound.id) }, rules);
  if (!request.skipFailedSteps) refuseFaulty(rules, results);
  return { table, rules, results };
}
