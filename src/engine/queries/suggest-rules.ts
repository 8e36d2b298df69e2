import { type Rule, ruleKindOf } from "../../core/rules/registry.ts";
import { candidateRules } from "../../core/rules/suggest/candidates.ts";
import { gatherEvidence } from "../../core/rules/suggest/evidence.ts";
import { requireRows } from "../../core/steps/step.ts";
import { profilesOf } from "../analysis/profiles.ts";
import { jobOf, type Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { ruleResults } from "../rules/results.ts";
import { type BoundTable, boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";

const holdingRules = memoize({
  key: ({ id }: BoundTable) => id,
  keep: 1,
  async compute(context, bound) {
    const table = requireRows(bound.table, "Suggesting rules");
    const rules = candidateRules(await gatherEvidence(table, await profilesOf(context, bound), jobOf(context)));
    const results = await ruleResults(context, { bound, table, tableKey: String(bound.id) }, rules);
    return rules.filter((_, at) => results[at]!.broken === 0 && !results[at]!.fault);
  },
});

const topicOf = (rule: Rule): string => JSON.stringify([rule.check, ruleKindOf(rule).columnsOf(rule)]);

/** Rules that every row of the file passes, less those whose check the recipe already makes on that column. */
export const suggestedRules: Query<Request, Rule[]> = async (context, request) => {
  const covered = new Set(request.recipe.rules?.map(topicOf));
  return (await holdingRules(context, await boundTable(context, request))).filter(
    (rule) => !covered.has(topicOf(rule)),
  );
};
