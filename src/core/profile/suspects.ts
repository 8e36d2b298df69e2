import { isOrdered, type ValueReading } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { farValues } from "./far-values.ts";
import { isPlaceholder, isPlaceholderInText, isSentinelNumber, isSentinelTime, standInWords } from "./placeholders.ts";
import type { ValueCount } from "./types.ts";
import type { WeightedValues } from "./weighted-values.ts";

const YEAR_MS = 365 * DAY_MS;
const MOST_SUSPECTS = 12;

export interface CountedValue extends ValueCount {
  /** Undefined when it does not fit the type. */
  number: number | undefined;
  /** Kept once it is known, since a long pass looks for suspects several times. */
  isPlaceholder: boolean | undefined;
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

/** `.na` and `.com` have one form, and so have `NA` and `MZ`. */
function formOf(text: string): string {
  const form = text.replace(/[a-z]/g, "a").replace(/[A-Z\d]/g, "A");
  return /^[aA]+$/.test(form) ? form : form.replace(/a+/g, "a");
}

function suspectsInText(values: readonly CountedValue[]): CountedValue[] {
  const sample = values.slice(0, 1000).map(({ value }) => value);
  const isCode = (text: string): boolean => {
    if (!/^\W?([A-Za-z]{2,3}|[A-Z]+)$/.test(text)) return false;
    const others = sample.filter((other) => other !== text);
    return others.filter((other) => formOf(other) === formOf(text)).length > others.length / 2;
  };
  const isMidnight = (text: string): boolean =>
    sample.every((other) => other.length === text.length && /^([01]\d|2[0-4])([0-5]\d){1,2}$/.test(other));
  return values.filter((counted) =>
    /^(0{4,}|9{5,}|-9{2,})$/.test(counted.value)
      ? values.length > 2 && !isMidnight(counted.value)
      : (counted.isPlaceholder ??= isPlaceholderInText(counted.value)) && !isCode(counted.value),
  );
}

/** The numbers or times of a column that stand for no value, however each is spelled. */
function sentinelsOf(values: readonly CountedValue[], weights: WeightedValues, reading: ValueReading): Set<number> {
  const isDate = reading.type === "date";
  const counts = new Map<number, number>();
  for (const { number, count } of values)
    if (number !== undefined) counts.set(number, (counts.get(number) ?? 0) + count);
  const isRepeated = (value: number): boolean => (counts.get(value) ?? 0) > 1;
  const far = new Set(farValues(weights.values, isRepeated, isDate));
  // Percentages end at 100, and many rows may reach it however low the others are.
  const mayBePercent = (value: number): boolean =>
    Math.abs(value) <= 100 || far.has(value) || isSentinel(value, reading);
  if (far.has(100) && (reading.suffix.includes("%") || weights.values.every(mayBePercent))) far.delete(100);

  // A well-known sentinel needs less evidence: it may occur once, and lie nearer.
  const known = [...counts].filter(([value]) => isSentinel(value, reading));
  if (known.length === 0) return far;
  // Zero is the one sentinel that is usually real, so it counts among the others unless it is the one in question.
  const withZero = weights.filter((value) => !far.has(value) && (value === 0 || !isSentinel(value, reading)));
  const withoutZero = withZero.filter((value) => value !== 0);
  const apart = known.filter(([value, count]) => {
    const others = value === 0 || isDate ? withoutZero : withZero;
    return others.total === 0 ? isDate || value < -9 : standsApart(value, count, others, isDate);
  });
  return new Set([...far, ...apart.map(([value]) => value)]);
}

function suspectsInOrder(
  values: readonly CountedValue[],
  weights: WeightedValues,
  reading: ValueReading,
): CountedValue[] {
  const sentinels = sentinelsOf(values, weights, reading);
  const words = standInWords(
    values.map(({ value }) => value),
    values.map(({ count }) => count),
  );
  return values.filter(({ value, number }) =>
    number === undefined ? isPlaceholder(value) || words.includes(value) : sentinels.has(number),
  );
}

/** Values that look like a gap in disguise, commonest first. `weights` holds every finite value of the column. */
export function findSuspects(
  values: readonly CountedValue[],
  weights: WeightedValues,
  reading: ValueReading,
): ValueCount[] {
  return (isOrdered(reading.type) ? suspectsInOrder(values, weights, reading) : suspectsInText(values))
    .toSorted((a, b) => b.count - a.count)
    .slice(0, MOST_SUSPECTS)
    .map(({ value, count }) => ({ value, count }));
}
