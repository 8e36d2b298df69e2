import { DAY_MS } from "../values/time-units.ts";

/** More distinct values than this at one end of a column are a part of its data. */
const MOST_AT_ONE_END = 5;
/** Fewer distinct values than this are probably codes, whose distances mean little. */
const FEWEST_MEASURES = 8;
const LEAST_DATE_GAP = 20 * 365 * DAY_MS;

/** Whether a value lies far outside `rest`, which holds distinct values in rising order. */
function isFar(value: number, rest: Float64Array, isDate: boolean): boolean {
  const at = (share: number): number => rest[Math.round(share * (rest.length - 1))]!;
  const [min, max] = [at(0), at(1)];
  const [gap, range, middle] = [Math.max(min - value, value - max), max - min, at(0.75) - at(0.25)];
  if (isDate) return gap > Math.max(LEAST_DATE_GAP, range);
  if (gap <= Math.abs(value) / 3) return false;
  // Among quantities that are hardly ever negative, a negative value need not lie as far off.
  if (value < 0 && value < 10 * min && gap > Math.max(middle / 10, (4 * middle) / (rest.length / 2))) return true;
  if (rest.length < FEWEST_MEASURES) return gap > 10 * range && Math.abs(value) > 5 * Math.max(-min, max);
  // Amounts have a long tail, in which wide gaps are usual.
  return gap > (range > 4 * middle ? 4 : 1.5) * range;
}

/**
 * The repeated values that stand far from the rest. Only distinct values are compared, so it does not matter how many
 * rows hold one. The rest starts as the middle of `sorted`, and takes in its neighbours for as long as they are near.
 */
export function farValues(sorted: Float64Array, isRepeated: (value: number) => boolean, isDate: boolean): number[] {
  let start = Math.max(0, Math.min(MOST_AT_ONE_END, Math.floor(sorted.length / 2) - 1));
  let end = sorted.length - start;
  const isNear = (at: number): boolean =>
    at >= 0 && at < sorted.length && !isFar(sorted[at]!, sorted.subarray(start, end), isDate);
  for (;;) {
    if (isNear(start - 1)) start--;
    else if (isNear(end)) end++;
    else break;
  }
  // Far values that lie close together, such as the zip codes of another state, are a second group of real ones.
  const hasNeighbour = (value: number, far: number[]): boolean =>
    !isDate &&
    value > 0 &&
    !String(value).includes("999") &&
    far.some((other) => other !== value && Math.abs(other - value) < value / 100);
  // One stray value does not hide a sentinel, but several show that the column really reaches so far.
  return [[...sorted.subarray(0, start)], [...sorted.subarray(end)]].flatMap((far) => {
    const repeated = far.filter(isRepeated);
    return far.length - repeated.length > 1 ? [] : repeated.filter((value) => !hasNeighbour(value, far));
  });
}

/** Notices, in a stream of values, those that `farValues` may later pick and that must therefore be counted exactly. */
export class FarValueWatch {
  private low: number;
  private high: number;

  /** `seen` holds the distinct values so far. */
  constructor(seen: readonly number[]) {
    const sorted = Float64Array.from(seen).toSorted();
    this.low = sorted[MOST_AT_ONE_END] ?? 0;
    this.high = sorted.at(-1 - MOST_AT_ONE_END) ?? 0;
  }

  mayBeFar(value: number): boolean {
    const { low, high } = this;
    if (value >= low && value <= high) return false;
    if (Math.max(low - value, value - high) > high - low || (value < 0 && value < 10 * low)) return true;
    if (value < low) this.low = value;
    else if (value > high) this.high = value;
    return false;
  }
}
