import { columnMask, countSet, type PatternTable, sumByColumn } from "../gaps/patterns.ts";
import type { Weighting } from "../recipe/contexts.ts";

/** Allowed in comparisons with a threshold or a bin edge, so that four of five equal weights pass 0.8. */
export const TOLERANCE = 1e-9;

export const isUnder = (value: number, threshold: number): boolean => value < threshold - TOLERANCE;

/** Scaled by a power of two, which changes no ratio, so that no sum of weights or division by one overflows. */
export function scaledWeights(weights: Float64Array): Float64Array {
  const largest = weights.reduce((a, b) => Math.max(a, b), 0);
  const factor = largest > 2 ** 512 ? 2 ** -512 : largest < 2 ** -512 ? 2 ** 512 : 1;
  return factor === 1 ? weights : weights.map((weight) => weight * factor);
}

/** For each byte of a mask, the weight of the columns in each of its 256 values. */
function weightsByByte(weights: Float64Array, words: number): Float64Array {
  const sums = new Float64Array(words * 1024);
  for (let at = 0; at < sums.length; at += 256) {
    for (let byte = 1; byte < 256; byte++) {
      const highest = 31 - Math.clz32(byte);
      sums[at + byte] = sums[at + (byte ^ (1 << highest))]! + (weights[(at >>> 5) + highest] ?? 0);
    }
  }
  return sums;
}

/** For each pattern, the weight of the columns that are set in neither plane. */
function weightOutside(
  table: PatternTable,
  byByte: Float64Array,
  first: Uint32Array,
  second: Uint32Array | null,
): Float64Array {
  const { words, size } = table;
  const result = new Float64Array(size);
  for (let pattern = 0, source = 0; pattern < size; pattern++) {
    let sum = 0;
    for (let word = 0, at = 0; word < words; word++, at += 1024, source++) {
      const bits = ~(second === null ? first[source]! : first[source]! | second[source]!);
      sum +=
        byByte[at + (bits & 255)]! +
        byByte[at + 256 + ((bits >>> 8) & 255)]! +
        (byByte[at + 512 + ((bits >>> 16) & 255)]! + byByte[at + 768 + (bits >>> 24)]!);
    }
    result[pattern] = sum;
  }
  return result;
}

interface PatternWeights {
  present: Float64Array;
  applicable: (pattern: number) => number;
  requiredGaps: (pattern: number) => number;
}

/** Both sums add in the same order, so a row with no weighted gap scores exactly 1. */
function weigh(table: PatternTable, weights: Float64Array, required: Uint8Array): PatternWeights {
  const byByte = weightsByByte(weights, table.words);
  const applicable = table.notApplicable && weightOutside(table, byByte, table.notApplicable, null);
  const total = weightOutside({ ...table, size: 1 }, byByte, new Uint32Array(table.words), null)[0]!;
  const requiredMask = columnMask(table.columnCount, (column) => required[column] === 1);
  return {
    present: weightOutside(table, byByte, table.missing, table.notApplicable),
    applicable: applicable ? (pattern) => applicable[pattern]! : () => total,
    requiredGaps: required.includes(1) ? (pattern) => countSet(table.missing, pattern, requiredMask) : () => 0,
  };
}

const ratio = (present: number, applicable: number): number => (applicable > 0 ? present / applicable : 1);

function divided(values: Float64Array, by: number): Float64Array {
  for (let at = 0; at < values.length; at++) values[at]! /= by;
  return values;
}

/** The score of a row with each pattern: the weight of its present cells over that of its applicable ones. */
export function scorePatterns(table: PatternTable, { weights, required }: Weighting): Float64Array {
  const { present: scores, applicable, requiredGaps } = weigh(table, scaledWeights(weights), required);
  if (!table.notApplicable && !required.includes(1) && applicable(0) > 0) return divided(scores, applicable(0));
  for (let pattern = 0; pattern < table.size; pattern++) {
    scores[pattern] = requiredGaps(pattern) > 0 ? 0 : ratio(scores[pattern]!, applicable(pattern));
  }
  return scores;
}

/** For each column, the rise in mean score if it had no gaps. */
export function columnGains(table: PatternTable, weighting: Weighting): (number | null)[] {
  const weights = scaledWeights(weighting.weights);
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
    sumByColumn(table, table.missing, amounts),
  );
  return Array.from(weights, (weight, column) => {
    if (rows === 0) return null;
    return (
      (weighting.required[column] ? weight * needed![column]! + back![column]! : weight * optional![column]!) / rows
    );
  });
}
