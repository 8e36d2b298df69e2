import { type PatternTable, sumByColumn } from "../../core/gaps/patterns.ts";
import { hasWeight } from "../../core/recipe/contexts.ts";
import { rankPatterns } from "../../core/score/ranking.ts";
import { type Distribution, distribution } from "../../core/score/statistics.ts";
import { livesOn } from "../../core/table/table.ts";
import type { Scores } from "../types.ts";
import type { Evaluation } from "./evaluation.ts";

const rankings = new WeakMap<Float64Array, Uint32Array>();

/** The patterns from the lowest score up. It lives as long as the scores do. */
export function rankingOf(scores: Float64Array): Uint32Array {
  if (!rankings.has(scores)) rankings.set(scores, rankPatterns(scores));
  return rankings.get(scores)!;
}

const countedInvalid = new WeakMap<PatternTable, number[]>();

function invalidCounts(patterns: PatternTable): number[] | undefined {
  if (patterns.invalid && !countedInvalid.has(patterns))
    countedInvalid.set(patterns, [...sumByColumn(patterns, patterns.invalid, patterns.counts)]);
  return countedInvalid.get(patterns);
}

/** The figures that follow a slider. They read no rows. */
export function scoresOf({
  bound,
  context,
  source,
  judged,
  passed,
  result,
  effects,
  warnings,
  areRulesStale,
  staleRules,
}: Evaluation): Scores {
  const known: { scores: Float64Array; counts: Float64Array; found: Distribution }[] = [];
  const of = (scores: Float64Array, counts: Float64Array): Distribution => {
    const found =
      known.find((each) => each.scores === scores && each.counts === counts)?.found ?? distribution(scores, counts);
    known.push({ scores, counts, found });
    return found;
  };
  const { rows, mean } = of(result.scores, result.table.keptCounts);
  return {
    context: context.name,
    steps: effects,
    areRulesStale,
    staleRules,
    invalid: invalidCounts(source.table.index.patterns),
    uncheckedRules: source.table.violations?.[0]!.filter(({ fault }) => fault).length ?? 0,
    warnings,
    weighted: hasWeight(source.weighting),
    score: of(source.scores, source.table.keptCounts),
    threshold: {
      histogram: of(judged.scores, judged.table.keptCounts).histogram,
      passing: of(judged.scores, passed.keptCounts).histogram,
    },
    result: {
      rows,
      // With every weighted column dropped, each row would score 1 for having nothing.
      mean: hasWeight(result.weighting) ? mean : null,
      droppedColumns: [...bound.table.columns.keys()].filter((column) => !livesOn(result.table, column)),
    },
  };
}
