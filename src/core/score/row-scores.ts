import { columnMask, countSet, type PatternTable, sumByColumn, unusable } from "../gaps/patterns.ts";
import { freshArray } from "./array-pool.ts";
import { movingWeightOutside } from "./moving-weight.ts";
import { weightOutside } from "./weight-sums.ts";
import type { Weighting } from "./weighting.ts";

/** Allowed in comparisons with a threshold or a bin edge, so that four of five equal weights pass 0.8. */
export const TOLERANCE = 1e-9;

const MILLIONTHS = 1e6;

export const isUnder = (value: number, threshold: number): boolean => value < threshold - TOLERANCE;

/** Scaled by a power of two, which changes no ratio, so that no sum of weights or division by one overflows. */
export function scaledWeights(weights: Float64Array): Float64Array {
  const largest = weights.reduce((a, b) => Math.max(a, b), 0);
  const factor = largest > 2 ** 512 ? 2 ** -512 : largest < 2 ** -512 ? 2 ** 512 : 1;
  return factor === 1 ? weights : weights.map((weight) => weight * factor);
}

/** Weights of up to six decimals become whole numbers, whose sums are exact in any order. */
function summableWeights(weights: Float64Array): Float64Array {
  const whole = weights.map((weight) => Math.round(weight * MILLIONTHS));
  return whole.every((each, at) => Number.isSafeInteger(each) && each / MILLIONTHS === weights[at])
    ? whole
    : scaledWeights(weights);
}

interface PatternWeights {
  present: Float64Array;
  applicable: (pattern: number) => number;
  requiredGaps: (pattern: number) => number;
}

/** Both sums add in the same order, so a row with no weighted gap scores exactly 1. */
function weigh(
  table: PatternTable,
  weights: Float64Array,
  required: Uint8Array,
  newArray = freshArray,
): PatternWeights {
  const [{ words, size, notApplicable }, lost] = [table, unusable(table)];
  const applicable =
    notApplicable && movingWeightOutside({ words, size, first: notApplicable, second: null }, weights, newArray);
  const total = weightOutside({ words, size: 1, first: new Uint32Array(words), second: null }, weights)[0]!;
  const requiredMask = columnMask(table.columnCount, (column) => required[column] === 1);
  return {
    present: movingWeightOutside({ words, size, first: lost, second: notApplicable }, weights, newArray),
    applicable: applicable ? (pattern) => applicable[pattern]! : () => total,
    requiredGaps: required.includes(1) ? (pattern) => countSet(lost, pattern, requiredMask) : () => 0,
  };
}

const ratio = (present: number, applicable: number): number => (applicable > 0 ? present / applicable : 1);

function divided(values: Float64Array, by: number): Float64Array {
  for (let at = 0; at < values.length; at++) values[at]! /= by;
  return values;
}

/** The score of a row with each pattern: the weight of its present, valid cells over that of its applicable ones. */
export function scorePatterns(
  table: PatternTable,
  { weights, required }: Weighting,
  newArray = freshArray,
): Float64Array {
  const { present: scores, applicable, requiredGaps } = weigh(table, summableWeights(weights), required, newArray);
  if (!table.notApplicable && !required.includes(1) && applicable(0) > 0) return divided(scores, applicable(0));
  for (let pattern = 0; pattern < table.size; pattern++) {
    scores[pattern] = requiredGaps(pattern) > 0 ? 0 : ratio(scores[pattern]!, applicable(pattern));
  }
  return scores;
}

/** For each column, the rise in mean score if it had no missing or invalid cells. */
export function columnGains(table: PatternTable, weighting: Weighting): (number | null)[] {
  const weights = summableWeights(weighting.weights);
  const { present, applicable, requiredGaps } = weigh(table, weights, weighting.required);
  // Filling a cell adds its weight to the row. Filling the row's last required gap also gives back all the rest.
  const perWeight = new Float64Array(table.size);
  const perRequiredWeight = new Float64Array(table.size);
  const restored = new Float64Array(table.size);
  let rows = 0;
  table.counts.forEach((count, pattern) => {
    rows += count;
    const gaps = requiredGaps(pattern);
    const rise = applicable(pattern) > 0 ? count / applicable(pattern) : 0;
    if (gaps === 0) perWeight[pattern] = rise;
    if (gaps !== 1) return;
    perRequiredWeight[pattern] = rise;
    restored[pattern] = count * ratio(present[pattern]!, applicable(pattern));
  });
  const [optional, needed, back] = [perWeight, perRequiredWeight, restored].map((amounts) =>
    sumByColumn(table, unusable(table), amounts),
  );
  return Array.from(weights, (weight, column) => {
    if (rows === 0) return null;
    return (
      (weighting.required[column] ? weight * needed![column]! + back![column]! : weight * optional![column]!) / rows
    );
  });
}
