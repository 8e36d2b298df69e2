import type { Weighting } from "../core/score/weighting.ts";
import { scaledWeights, TOLERANCE } from "../core/score/row-scores.ts";
import { ABSENT, INVALID, MISSING } from "../core/summary/cells.ts";
import { applies, isPresent } from "./cells.ts";
import { double, joined } from "./sql.ts";

// The one place where SQL computes a row's score. Its tests hold it equal to `scorePatterns`.

export interface ScoreParts {
  present: string;
  applicable: string;
  requiredGaps: string;
}

export const isUnusable = (letter: string): string => `${letter} IN ('${MISSING}', '${ABSENT}', '${INVALID}')`;

export const countOf = (conditions: readonly string[]): string =>
  joined(
    conditions.map((each) => `if(${each}, 1, 0)`),
    "+",
    "0",
  );

/** Both sums add in the same order, so a row with no weighted gap scores exactly 1. */
export function scoreParts(states: readonly string[], { weights, required }: Weighting): ScoreParts {
  const scaled = scaledWeights(weights);
  const weightOf = (test: (state: string) => string): string =>
    joined(
      states.flatMap((state, column) =>
        scaled[column]! > 0 ? `if(${test(state)}, ${double(scaled[column]!)}, 0D)` : [],
      ),
      "+",
      "0D",
    );
  return {
    present: weightOf(isPresent),
    applicable: weightOf(applies),
    requiredGaps: countOf(states.filter((_, column) => required[column]).map(isUnusable)),
  };
}

export function scoreFrom({ present, applicable, requiredGaps }: ScoreParts): string {
  const share = `coalesce(try_divide(\n    ${present},\n    ${applicable}), 1D)`;
  return requiredGaps === "0" ? share : `if(${requiredGaps} > 0, 0D, ${share})`;
}

export const scoreSql = (states: readonly string[], weighting: Weighting): string =>
  scoreFrom(scoreParts(states, weighting));

export const isUnderSql = (value: string, threshold: number): string =>
  `${value} < ${double(threshold)} - ${double(TOLERANCE)}`;

/** As `formatScore` writes it. */
export const scoreText = (score: string): string =>
  `CAST(CAST(floor((if(${score} < 1, least(${score}, 0.999D), 1D) + ${double(TOLERANCE)}) * 1000 + 0.5D) / 1000 AS DECIMAL(4, 3)) AS STRING)`;
