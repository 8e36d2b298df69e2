import type { Findings } from "../../core/problems/find-problems.ts";
import { isDismissed, isSameProblem } from "../../core/problems/fixes.ts";
import type { FoundProblem, ProblemName } from "../../core/problems/problem.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { isSlow } from "../../core/steps/registry.ts";
import { requireRows } from "../../core/steps/step.ts";
import { type ColumnEdit, keptColumns, type Table } from "../../core/table/table.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { lingering } from "../linger.ts";
import { memoize } from "../memo.ts";
import { type RuledTable, ruleResults } from "../rules/results.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";
import { profilesAfterSteps } from "./profiles.ts";

/** How often a running search tells of new problems. */
const NEWS_MS = 400;

interface Search extends Findings {
  /** The cells that were searched. */
  boundId: number;
  edits: readonly ColumnEdit[];
}

const runningSearch = memoize({
  key: ({ tableKey }: RuledTable) => tableKey,
  keep: 3,
  compute: async () => ({ found: [] as readonly FoundProblem[], told: 0 }),
});

const search = memoize<RuledTable, Search>({
  key: ({ tableKey }) => tableKey,
  keep: 3,
  async compute(context, on) {
    const { findProblems } = await import("../../core/problems/find-problems.ts");
    const running = Object.assign(await runningSearch(context, on), { found: [], told: 0 });
    const findings = await findProblems(on.table, {
      profiles: await profilesAfterSteps(context, on.bound, on, keptColumns(on.table)),
      check: (rules) => ruleResults(context, on, rules),
      job: backgroundJobOf(context),
      onFound: (soFar) => Object.assign(running, { found: [...soFar] }),
    });
    return { ...findings, boundId: on.bound.id, edits: on.table.edits };
  },
});

const lingeringSearch = lingering(search);

export const finishedSearch = (context: QueryContext, tableKey: string): Search | undefined =>
  search.peek(context, { tableKey } as RuledTable);

/** The likely ones come first, and then by cells times weight. Those that the recipe dismisses are left out. */
export interface RankedProblems extends Findings {
  table: Table;
}

/** The table after the last step that reads values, which is where a fix would go. No slider searches again. */
async function searchedTable(
  context: QueryContext,
  request: Request,
): Promise<{ on: RuledTable; ranked(findings: Findings): RankedProblems }> {
  const { recipe } = request;
  const steps = recipe.steps?.slice(0, recipe.steps.findLastIndex(isSlow) + 1);
  const { bound, result, resultKey } = await evaluate(context, {
    ...request,
    // Only steps can make the cells depend on rules, so without any, a new rule does not search again.
    recipe: steps?.length ? { ...recipe, steps } : { ...recipe, steps: [], rules: [] },
  });
  const table = requireRows(result.table, "Finding problems");
  const { weights } = result.weighting;
  const wholeRow = weights.reduce((sum, weight) => sum + weight, 0);
  const size = ({ problem, place }: FoundProblem): number =>
    problem.cells * (place === null ? wholeRow : weights[place]!);
  const rank = (found: FoundProblem): number => (size(found) === 0 ? 0 : found.problem.confidence === "likely" ? 2 : 1);
  return {
    on: { bound, table, tableKey: resultKey },
    ranked: ({ found: all, warnings }) => ({
      table,
      warnings,
      found: all
        .filter(({ problem }) => !isDismissed(recipe, problem))
        .toSorted((a, b) => rank(b) - rank(a) || size(b) - size(a)),
    }),
  };
}

export async function rankedProblems(context: QueryContext, request: Request): Promise<RankedProblems> {
  const { on, ranked } = await searchedTable(context, request);
  return ranked(await search(context, on));
}

/**
 * Gives all problems and the key of their search once it has ended. Before that it gives the problems found so far and no
 * key, and the search goes on for the next request.
 */
export async function problemsSoFar(
  context: QueryContext,
  request: Request,
): Promise<RankedProblems & { searchKey?: string }> {
  const { on, ranked } = await searchedTable(context, request);
  const running = await runningSearch(context, on);
  const news = new AbortController();
  const timer = setInterval(() => running.found.length > running.told && news.abort(), NEWS_MS);
  try {
    const findings = await lingeringSearch({ ...context, signal: AbortSignal.any([context.signal, news.signal]) }, on);
    return { ...ranked(findings), searchKey: on.tableKey };
  } catch (error) {
    if (context.signal.aborted || !news.signal.aborted) throw error;
    running.told = running.found.length;
    return ranked({ found: [...running.found], warnings: [] });
  } finally {
    clearInterval(timer);
  }
}

export async function rowsOfProblems(
  context: QueryContext,
  request: Request,
  names: readonly ProblemName[],
): Promise<RowSet> {
  const { on } = await searchedTable(context, request);
  return (await search(context, on)).found
    .filter(({ problem }) => names.some((name) => isSameProblem(name, problem)))
    .reduce((all, { rows }) => all.or(rows), new RowSet(on.table.rowCount));
}
