import { unweighted } from "../../core/gaps/completeness.ts";
import { contextsOf, hasWeight, noWeight, withFirstSteps } from "../../core/recipe/contexts.ts";
import { type ScoreReport, scoreFigures } from "../../core/score/report.ts";
import { columnGains } from "../../core/score/row-scores.ts";
import { spread } from "../../core/score/statistics.ts";
import type { Query } from "../context.ts";
import { isScored, keptColumns } from "../../core/table/table.ts";
import { countFilled } from "../export/change-log.ts";
import { evaluate, evaluateBriefly } from "../steps/evaluation.ts";
import { rankingOf, scoresOf } from "../steps/figures.ts";
import { boundTable } from "../tables/bound-table.ts";
import type { Description, Request, ScoreDetails, Scores } from "../types.ts";

/** A drag's request holds the background passes this long, which leaves the processor to its next one. */
const DRAG_HOLD_MS = 250;

export interface ScoresRequest extends Request {
  /** It is one position of a slider. Slow steps are skipped, and nothing is kept. */
  isDragging?: boolean | undefined;
}

export const scores: Query<ScoresRequest, Scores> = async (context, request) => {
  if (!request.isDragging) return scoresOf(await evaluate(context, request));
  context.cache.heldUntil = performance.now() + DRAG_HOLD_MS;
  return evaluateBriefly(context, request, scoresOf);
};

/** The scores, and in the same reply the description, unless the caller has the one with `knownKey`. */
export const figures: Query<
  ScoresRequest & { knownKey?: string | undefined },
  { scores: Scores; description: Description | undefined }
> = async (context, request) => {
  const { description } = await boundTable(context, request);
  return {
    scores: await scores(context, request),
    description: description.key === request.knownKey ? undefined : description,
  };
};

export const details: Query<Request, ScoreDetails> = async (context, request) => {
  const { source, result } = await evaluate(context, request);
  const { index, keptCounts, scoredColumns } = result.table;
  const { filled, guessed } = countFilled(result.table);
  return {
    spread: spread(source.scores, source.table.keptCounts, rankingOf(source.scores)),
    gains: columnGains(source.table.index.patterns, source.weighting),
    result: unweighted(index.patterns, keptCounts, scoredColumns),
    filledCells: filled,
    guessedCells: guessed,
    keptColumns: keptColumns(result.table).length,
  };
};

/** Every figure of the file as it is, before any step. */
export const scoreReport: Query<Request, ScoreReport> = async (context, given) => {
  const request = { ...given, recipe: { ...given.recipe, steps: [] } };
  const evaluation = await evaluate(context, request);
  const { weighting } = evaluation.source;
  if (!hasWeight(weighting)) throw noWeight(evaluation.context);
  const { rows, read, completeCells, completeRows, columns } = evaluation.bound.description;
  const { spread: quartiles, gains } = await details(context, request);
  const { score, invalid } = scoresOf(evaluation);
  return {
    rows,
    read,
    context: evaluation.context.name,
    completeCells,
    completeRows,
    score: scoreFigures(score, quartiles),
    columns: columns.map(({ name, markers, missing, absent, notApplicable, completeness }, column) => ({
      name,
      weight: weighting.weights[column]!,
      required: weighting.required[column] === 1,
      markers,
      missing,
      invalid: invalid?.[column] ?? 0,
      absent,
      notApplicable,
      completeness,
      gain: gains[column] ?? null,
    })),
  };
};

/** The same data under each of the recipe's contexts. */
export const compareContexts: Query<Request, Scores[]> = async (context, request) => {
  const all: Scores[] = [];
  for (const { name } of contextsOf(request.recipe)) all.push(await scores(context, { ...request, context: name }));
  return all;
};

/** The names of the columns that the step at this position drops, as they are named there. */
export const droppedThrough: Query<Request & { position: number }, string[]> = async (
  context,
  { position, ...request },
) => {
  const { recipe } = request;
  const evaluation = await evaluate(context, { ...request, recipe: withFirstSteps(recipe, position + 1) });
  const [before, after] = evaluation.tables.slice(-2);
  return before!.columns.flatMap(({ name }, at) => (isScored(before!, at) && !isScored(after!, at) ? name : []));
};
