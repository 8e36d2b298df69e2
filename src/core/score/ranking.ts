import { TOLERANCE } from "./row-scores.ts";

const DIGIT_BITS = 10;
const DIGITS = 3;

/** Scores within the tolerance of each other share a level, so that float noise does not order rows. */
export const levelOf = (score: number): number => Math.round(score / TOLERANCE);

/** Pattern ids from the lowest score up. A radix sort, since a wide table has a pattern for every row. */
export function rankPatterns(scores: Float64Array): Uint32Array {
  const levels = new Uint32Array(scores.length);
  let order = new Uint32Array(scores.length);
  let spare = new Uint32Array(scores.length);
  for (let pattern = 0; pattern < scores.length; pattern++) {
    levels[pattern] = levelOf(scores[pattern]!);
    order[pattern] = pattern;
  }
  const digitMask = (1 << DIGIT_BITS) - 1;
  for (let shift = 0; shift < DIGITS * DIGIT_BITS; shift += DIGIT_BITS) {
    const starts = new Uint32Array(digitMask + 2);
    for (let at = 0; at < levels.length; at++) starts[((levels[at]! >>> shift) & digitMask) + 1]!++;
    for (let digit = 1; digit <= digitMask; digit++) starts[digit]! += starts[digit - 1]!;
    for (let at = 0; at < order.length; at++) {
      const pattern = order[at]!;
      spare[starts[(levels[pattern]! >>> shift) & digitMask]!++] = pattern;
    }
    [order, spare] = [spare, order];
  }
  return order;
}

/** The pattern of the row that comes at `position` when rows are ranked. */
export function patternAtRank(order: Uint32Array, counts: Float64Array, position: number): number {
  let passed = 0;
  for (let at = 0; at < order.length; at++) {
    passed += counts[order[at]!]!;
    if (passed > position) return order[at]!;
  }
  throw new RangeError(`No row at rank ${position}`);
}
