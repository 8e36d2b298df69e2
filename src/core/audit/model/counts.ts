// The statistics of counts: they vary by chance when they are low, and by a share of their size when they are high.
import { sum } from "../../collections.ts";

/** Up to this count, chance matters more than anything else. */
export const FEW_ROWS = 6.5;
/** Where chance alone would bring this many rows, none come once in 665 times. */
export const ROWS_THAT_MUST_COME = 6.5;
/** A count this close to the expected one is never unusual, however steady the feed. */
const LEAST_DIFFERENCE = 0.2;

/** Of two middle values it takes the one nearer to `prior`, so a tie is no evidence. */
export function median(values: readonly number[], prior = Infinity): number {
  const sorted = Float64Array.from(values).toSorted();
  const [lower = prior, upper = prior] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return Math.abs(lower - prior) < Math.abs(upper - prior) ? lower : upper;
}

/**
 * The usual ratio of `rows` to `expected`. A median resists outages, but is too coarse for low counts, which are pooled
 * instead. A `prior` counts as one more observation.
 */
export function typicalRatio(rows: readonly number[], expected: readonly number[], prior?: number): number {
  if (median(rows) <= FEW_ROWS && median(expected) * (prior ?? 0) <= 2 * FEW_ROWS) {
    const priorRows = prior === undefined ? 0 : FEW_ROWS;
    return (sum(rows) + priorRows) / (sum(expected) + (prior ? priorRows / prior : 0));
  }
  const ratios = rows.flatMap((count, at) => (expected[at]! > 0 ? [count / expected[at]!] : []));
  return median(prior === undefined ? ratios : [...ratios, prior], prior);
}

/** Counts that come by chance differ from each other. A sensor's one row an hour is low, but steady. */
export function areSteady(counts: readonly number[]): boolean {
  const filled = counts.filter((rows) => rows > 0);
  const mean = sum(filled) / filled.length;
  const variance = sum(filled.map((rows) => (rows - mean) ** 2)) / filled.length;
  return filled.length > counts.length / 2 && variance < Math.max(0.15, 0.35 * (mean - 1));
}

/**
 * The count that lies some `deviations` from the expected one, when the variance is `expected + (spread * expected)²`.
 * It is measured on the scale that makes that variance constant: a square root for low counts, a logarithm for high ones.
 */
export function limitOf(expected: number, spread: number, deviations: number): number {
  const scale = Math.max(spread, 1e-4);
  const place = Math.asinh(scale * Math.sqrt(expected + 0.375)) + (deviations * scale) / 2;
  const limit = Math.max(0, (Math.sinh(Math.max(0, place)) / scale) ** 2 - 0.375);
  return widened(limit, expected, deviations);
}

export const widened = (limit: number, expected: number, side: number): number =>
  side < 0 ? Math.min(limit, (1 - LEAST_DIFFERENCE) * expected) : Math.max(limit, (1 + LEAST_DIFFERENCE) * expected);

/** How far a count is from the expected one, in deviations, on the scale of `limitOf`. */
export function deviationsOf(rows: number, expected: number, spread: number): number {
  const scale = Math.max(spread, 1e-4);
  const place = (count: number): number => Math.asinh(scale * Math.sqrt(count + 0.375));
  return (2 * (place(rows) - place(expected))) / scale;
}
