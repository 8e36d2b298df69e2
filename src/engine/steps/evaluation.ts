import { bindContext, chooseContext } from "../../core/recipe/contexts.ts";
import type { Context } from "../../core/recipe/schema.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { freshArray, type NewArray } from "../../core/score/array-pool.ts";
import { scorePatterns } from "../../core/score/row-scores.ts";
import { type ScoredTable, Scorer } from "../../core/score/scored-table.ts";
import { isSlow } from "../../core/steps/registry.ts";
import { thresholdPosition } from "../../core/steps/thresholds.ts";
import { type AnyTable, columnNames } from "../../core/table/table.ts";
import type { QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { type MarkedTable, markInvalid } from "../rules/marked-table.ts";
import { ruleKey } from "../rules/results.ts";
import { type BoundTable, boundTable } from "../tables/bound-table.ts";
import type { Request } from "../types.ts";
import { type PipelineResult, runSteps } from "./pipeline.ts";

/** A table under one context and one list of steps. */
export interface Evaluation extends PipelineResult {
  bound: BoundTable;
  context: Context;
  staleRules: number[];
  /** Before any step. */
  source: ScoredTable;
  /** What the row threshold judges. Its scores are the ones that rows are shown with. */
  judged: ScoredTable;
  /** What the row threshold lets through. */
  passed: AnyTable;
  /** After every step. */
  result: ScoredTable;
}

interface Bound extends Request {
  bound: BoundTable;
  /** What the steps start from. */
  source: MarkedTable;
  rulesKey: string;
}

async function bind(context: QueryContext, request: Request): Promise<Bound> {
  const bound = await boundTable(context, request);
  const source = await markInvalid(context, { ...request, bound }, { table: bound.table, key: String(bound.id) });
  const rulesKey = JSON.stringify(allRules(request.recipe).map((rule) => [rule.level, ruleKey(context, rule)]));
  return { ...request, bound, source, rulesKey };
}

const contextOf = ({ recipe, context }: Request): Context => chooseContext(recipe, context);

function scoreSource(request: Bound, newArray: NewArray): ScoredTable {
  const { table } = request.source;
  const weighting = bindContext(contextOf(request), columnNames(table), request.recipe.read?.sourceColumn);
  return { table, weighting, scores: scorePatterns(table.index.patterns, weighting, newArray) };
}

const scoredSource = memoize({
  key: (request: Bound) => [request.source.key, contextOf(request)],
  keep: 2,
  compute: async (_, request) => scoreSource(request, freshArray),
});

async function evaluateFrom(
  context: QueryContext,
  request: Bound,
  source: ScoredTable,
  newArray: NewArray,
): Promise<Evaluation> {
  const { steps = [] } = request.recipe;
  const chosen = contextOf(request);
  const scorer = new Scorer(source, newArray, chosen);
  const weightsKey = JSON.stringify(chosen);
  const { tables, ...run } = await runSteps(context, { ...request, steps, weightsKey, scorer, newArray });
  const position = thresholdPosition(steps, "dropRows");
  return {
    ...run,
    tables,
    bound: request.bound,
    context: chosen,
    staleRules: request.source.staleRules ?? [],
    source,
    judged: scorer.score(tables[position]!),
    passed: tables[steps[position]?.op === "dropRows" ? position + 1 : position]!,
    result: scorer.score(tables.at(-1)!),
  };
}

const fullEvaluation = memoize({
  key: (request: Bound) => [
    request.source.key,
    contextOf(request),
    request.recipe.steps ?? [],
    request.rulesKey,
    request.skipFailedSteps,
  ],
  keep: 2,
  compute: async (context, request) =>
    evaluateFrom(context, { ...request, skipSlowSteps: false }, await scoredSource(context, request), freshArray),
});

/** The table of a request, before and after its steps. */
export async function evaluate(context: QueryContext, request: Request): Promise<Evaluation> {
  const bound = await bind(context, request);
  if (bound.source.isStale) return evaluateFrom(context, bound, await scoredSource(context, bound), freshArray);
  if (!request.skipSlowSteps || !request.recipe.steps?.some(isSlow)) return fullEvaluation(context, bound);
  // One that leaves steps out is not kept, since it is out of date as soon as they have run.
  return (
    fullEvaluation.peek(context, bound) ?? evaluateFrom(context, bound, await scoredSource(context, bound), freshArray)
  );
}

/** For one position of a slider: an evaluation that skips slow steps, in borrowed arrays. `use` must not keep it. */
export async function evaluateBriefly<T>(
  context: QueryContext,
  request: Request,
  use: (evaluation: Evaluation) => T,
): Promise<T> {
  const bound = await bind(context, { ...request, skipSlowSteps: true });
  return context.cache.arrays.lend(async (newArray) => {
    const source = scoredSource.peek(context, bound) ?? scoreSource(bound, newArray);
    return use(await evaluateFrom(context, bound, source, newArray));
  });
}

/** The file as it is. */
export const evaluateSource = async (
  context: QueryContext,
  request: Request,
): Promise<Pick<Evaluation, "bound" | "source">> => {
  const bound = await bind(context, request);
  return { bound: bound.bound, source: await scoredSource(context, bound) };
};
