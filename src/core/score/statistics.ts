import { shareOf, sumOf } from "../gaps/completeness.ts";
import { patternAtRank } from "./ranking.ts";
import { TOLERANCE } from "./row-scores.ts";

/** Twenty bins 0.05 wide, and a last one for rows that score exactly 1. */
export const BIN_COUNT = 21;

export const binOf = (score: number): number => ((score + TOLERANCE) * (BIN_COUNT - 1)) | 0;

export const binStart = (bin: number): number => bin / (BIN_COUNT - 1);

/** The figures that follow a slider. */
export interface Distribution {
  rows: number;
  mean: number | null;
  /** The share of rows that score 1. */
  perfect: number | null;
  histogram: number[];
}

/** The figures that wait until the slider is let go. */
export interface Spread {
  stdDev: number | null;
  min: number | null;
  q1: number | null;
  median: number | null;
  q3: number | null;
}

/** Gives the sum of the rows' scores. A function of its own, since code after the loop would undo its optimisation. */
function addToBins(scores: Float64Array, counts: Float64Array, bins: Float64Array): number {
  let sum = 0;
  for (let pattern = 0, size = scores.length | 0; pattern < size; pattern++) {
    const score = scores[pattern]!;
    const count = counts[pattern]!;
    bins[binOf(score)]! += count;
    sum += score * count;
  }
  return sum;
}

export function distribution(scores: Float64Array, counts: Float64Array): Distribution {
  const bins = new Float64Array(BIN_COUNT);
  const sum = addToBins(scores, counts, bins);
  const rows = sumOf(bins);
  return { rows, mean: shareOf(sum, rows), perfect: shareOf(bins[BIN_COUNT - 1]!, rows), histogram: [...bins] };
}

export function spread(scores: Float64Array, counts: Float64Array, ranking: Uint32Array): Spread {
  const { rows, mean } = distribution(scores, counts);
  if (mean === null) return { stdDev: null, min: null, q1: null, median: null, q3: null };
  const scoreAt = (position: number): number => scores[patternAtRank(ranking, counts, position)]!;
  const quantile = (share: number): number => {
    const position = share * (rows - 1);
    const [low, high] = [scoreAt(Math.floor(position)), scoreAt(Math.ceil(position))];
    return low + (high - low) * (position - Math.floor(position));
  };
  const squares = scores.reduce((sum, score, pattern) => sum + (score - mean) ** 2 * counts[pattern]!, 0);
  return {
    stdDev: Math.sqrt(squares / rows),
    min: quantile(0),
    q1: quantile(0.25),
    median: quantile(0.5),
    q3: quantile(0.75),
  };
}
