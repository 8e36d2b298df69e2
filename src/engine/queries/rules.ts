import type { Rule } from "../../core/rules/registry.ts";
import { type RuleCounts, type RuleStatus, statusOf } from "../../core/rules/result.ts";
import type { Query } from "../context.ts";
import { judgeRules } from "../rules/judged-rules.ts";
import { referenceKey } from "../rules/results.ts";
import type { Request } from "../types.ts";

export interface RuleVerdict extends RuleCounts {
  status: RuleStatus;
}

/** Judges these rules, which need not be the recipe's, on the file or on what the steps leave of it. */
export const ruleVerdicts: Query<Request & { rules: Rule[]; afterSteps?: boolean | undefined }, RuleVerdict[]> = async (
  context,
  request,
) => {
  const { results } = await judgeRules(context, request, request.rules);
  return results.map(({ checked, broken, fault, guess }, at) => ({
    checked,
    broken,
    fault,
    guess,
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
