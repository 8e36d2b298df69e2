import { fitsAsCode } from "../gaps/markers.ts";
import { isOrdered, type ValueReading } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { isPlaceholder, isSentinelNumber, isSentinelTime } from "./placeholders.ts";
import type { ValueCount } from "./types.ts";
import { WeightedValues } from "./weighted-values.ts";

const YEAR_MS = 365 * DAY_MS;
const MOST_SUSPECTS = 12;

export interface CountedValue extends ValueCount {
  /** Undefined when it does not fit the type. */
  number: number | undefined;
}

export const isSentinel = (value: number, { type }: ValueReading): boolean =>
  type === "date" ? isSentinelTime(value) : isSentinelNumber(value);

/** Whether a sentinel stands apart from the column's other values. Zeros in a count, or 99 among ages, do not. */
function standsApart(value: number, count: number, others: WeightedValues, isDate: boolean): boolean {
  const [min, max] = [others.values[0]!, others.values.at(-1)!];
  const [low, high] = [others.quantile(0.02), others.quantile(0.98)];
  const gap = Math.max(min - value, value - max);
  const spread = high - low;
  if (isDate) return gap > (value > 0 || value < -2 * DAY_MS ? YEAR_MS : Math.max(YEAR_MS, spread / 10));
  // Among quantities that are never negative, a negative sentinel need not lie far off.
  if (value < 0 && min >= 0) return value !== -1 || others.values.length > 4;
  if (value === 0) {
    const step = spread / Math.max(1, others.values.length - 1);
    return (
      count > 1 &&
      others.values.length > 4 &&
      gap > 4 * step &&
      gap > 0.25 * (others.quantile(0.75) - others.quantile(0.25))
    );
  }
  return value !== -1 && gap > Math.max(spread, Math.abs(value) / 3);
}

/** Values that look like a gap in disguise, commonest first. `weights` holds every finite value of the column. */
export function findSuspects(
  values: readonly CountedValue[],
  weights: ReadonlyMap<number, number>,
  reading: ValueReading,
): ValueCount[] {
  const ordered = isOrdered(reading.type);
  const isCode = (text: string): boolean =>
    fitsAsCode(
      text,
      values.slice(0, 1000).map(({ value }) => value),
    );
  const suspects = values.filter(({ value, number }) =>
    ordered
      ? number === undefined && isPlaceholder(value)
      : (isPlaceholder(value) && !isCode(value)) || (values.length > 2 && /^(0{4,}|9{5,}|-9{2,})$/.test(value)),
  );
  const sentinels = ordered ? values.filter(({ number }) => number !== undefined && isSentinel(number, reading)) : [];
  if (sentinels.length > 0) {
    // Zero is the one sentinel that is usually real, so it counts among the others unless it is the one in question.
    const othersWithout = (zeroToo: boolean): WeightedValues =>
      new WeightedValues(
        new Map([...weights].filter(([value]) => !isSentinel(value, reading) || (value === 0 && !zeroToo))),
      );
    const [withZero, withoutZero] = [othersWithout(false), othersWithout(true)];
    for (const sentinel of sentinels) {
      const others = sentinel.number === 0 || reading.type === "date" ? withoutZero : withZero;
      const isAlone = others.total === 0 && (reading.type === "date" || sentinel.number! < -9);
      if (
        isAlone ||
        (others.total > 0 && standsApart(sentinel.number!, sentinel.count, others, reading.type === "date"))
      )
        suspects.push(sentinel);
    }
  }
  return suspects
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MOST_SUSPECTS)
    .map(({ value, count }) => ({ value, count }));
}
