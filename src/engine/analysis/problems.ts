import { isDismissed } from "../../core/problems/fixes.ts";
import type { FoundProblem } from "../../core/problems/problem.ts";
import { isSlow } from "../../core/steps/registry.ts";
import { requireRows } from "../../core/steps/step.ts";
import { keptColumns, type Table } from "../../core/table/table.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { type RuledTable, ruleResults } from "../rules/results.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";
import { profilesAfterSteps } from "./profiles.ts";

const search = memoize({
  key: ({ tableKey }: RuledTable) => tableKey,
  keep: 3,
  async compute(context, on) {
    const { findProblems } = await import("../../core/problems/find-problems.ts");
    return findProblems(on.table, {
      profiles: await profilesAfterSteps(context, on.bound, on, keptColumns(on.table)),
      check: (rules) => ruleResults(context, on, rules),
      job: backgroundJobOf(context),
    });
  },
});

export interface RankedProblems {
  table: Table;
  /** The likely ones first, and then by cells times weight. Those that the recipe dismisses are left out. */
  found: FoundProblem[];
}

/** The problems that remain after the last step that reads values, which is where a fix would go. No slider searches again. */
export async function rankedProblems(context: QueryContext, request: Request): Promise<RankedProblems> {
  const { recipe } = request;
  const steps = recipe.steps?.slice(0, recipe.steps.findLastIndex(isSlow) + 1);
  const { bound, result, resultKey } = await evaluate(context, {
    ...request,
    recipe: { ...recipe, steps: steps ?? [] },
  });
  const table = requireRows(result.table, "Finding problems");
  const { weights } = result.weighting;
  const wholeRow = weights.reduce((sum, weight) => sum + weight, 0);
  const size = ({ problem, place }: FoundProblem): number =>
    problem.cells * (place === null ? wholeRow : weights[place]!);
  const rank = (found: FoundProblem): number => (size(found) === 0 ? 0 : found.problem.confidence === "likely" ? 2 : 1);
  const all = await search(context, { bound, table, tableKey: resultKey });
  const found = all.filter(({ problem }) => !isDismissed(recipe, problem));
  return { table, found: found.toSorted((a, b) => rank(b) - rank(a) || size(b) - size(a)) };
}
