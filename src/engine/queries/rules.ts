import type { Rule } from "../../core/rules/registry.ts";
import { type RuleCounts, type RuleStatus, statusOf } from "../../core/rules/result.ts";
import { requireRows } from "../../core/steps/step.ts";
import type { Query } from "../context.ts";
import { refuseFaulty } from "../rules/marked-table.ts";
import { referenceKey, ruleResults } from "../rules/results.ts";
import { evaluate } from "../steps/evaluation.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

export interface RuleVerdict extends RuleCounts {
  status: RuleStatus;
}

/** Judges these rules, which need not be the recipe's, on the file or on what the steps leave of it. */
export const ruleVerdicts: Query<Request & { rules: Rule[]; afterSteps?: boolean | undefined }, RuleVerdict[]> = async (
  context,
  request,
) => {
  const bound = await boundTable(context, request);
  const after = request.afterSteps ? await evaluate(context, request) : undefined;
  const table = requireRows(after?.result.table ?? bound.table, "Checking rules");
  const results = await ruleResults(
    context,
    { bound, table, tableKey: after?.resultKey ?? String(bound.id) },
    request.rules,
  );
  if (!request.skipFailedSteps) refuseFaulty(request.rules, results);
  return results.map(({ checked, broken, fault }, at) => ({
    checked,
    broken,
    fault,
    status: statusOf(request.rules[at]!, results[at]!),
  }));
};

/** Hands over the values that `reference` rules on this file and key look up. Null takes them away. */
export const setReference: Query<{ file: string; key: string; values: string[] | null }, void> = async (
  { cache },
  { file, key, values },
) => {
  if (values) cache.references.set(referenceKey(file, key), { id: cache.newId(), values });
  else cache.references.delete(referenceKey(file, key));
};
