import { totalCount } from "../../collections.ts";
import { isNamedAsIdentifier } from "../../names.ts";
import { isOrdered, isoText, valueOf } from "../../values/reading.ts";
import { type ColumnValues, tidied } from "../column-values.ts";
import { NO_SUGGESTION, type Suspicion } from "../problem.ts";
import { cellsOf, suchAs } from "../wording.ts";

const [LEAST_VALUES, LEAST_DISTINCT] = [30, 10];
/** At most this share of a column lies beyond a leap. */
const TAIL = 0.01;
/** A value this many times as far from the median as the one before it. Incomes and populations have long tails, but no such leap. */
const LEAP = 10;

interface Counted {
  value: number;
  count: number;
}

/** The last value before a leap. `outward` runs from the median to one end. */
function edgeOf(outward: readonly Counted[], median: number, total: number): number | undefined {
  let beyond = totalCount(outward);
  for (const [at, { value, count }] of outward.entries()) {
    beyond -= count;
    const [reach, next] = [Math.abs(value - median), outward[at + 1]];
    if (next && at >= 3 && beyond <= Math.max(2, TAIL * total) && Math.abs(next.value - median) > LEAP * reach)
      return value;
  }
  return undefined;
}

export function outliers({ name, profile, values, codes }: ColumnValues): Suspicion[] {
  const { reading, range } = profile;
  if (!isOrdered(reading.type) || !range?.quartiles || isNamedAsIdentifier(name)) return [];
  const sorted = values
    .map(({ value, count }) => ({ value: valueOf(value, reading) ?? Number.NaN, count }))
    .filter(({ value }) => Number.isFinite(value))
    .toSorted((a, b) => a.value - b.value);
  const [median, total] = [range.quartiles[1], totalCount(sorted)];
  if (total < LEAST_VALUES || sorted.length < LEAST_DISTINCT) return [];
  // A column with many values is known by its first ones. Its extremes count only if those reach past its quartiles.
  if (!codes) {
    if (sorted[0]!.value > range.quartiles[0] || sorted.at(-1)!.value < range.quartiles[2]) return [];
    const gaps = profile.suspects.map(({ value }) => valueOf(value, reading));
    if (!gaps.includes(range.min)) sorted.unshift({ value: range.min, count: 1 });
    if (!gaps.includes(range.max)) sorted.push({ value: range.max, count: 1 });
  }
  const low = edgeOf(sorted.filter(({ value }) => value < median).toReversed(), median, total);
  const high = edgeOf(
    sorted.filter(({ value }) => value > median),
    median,
    total,
  );
  const limit = (edge: number | undefined): number | undefined =>
    edge === undefined ? edge : median + 3 * (edge - median);
  const [min, max] = [limit(low), limit(high)];
  if (min === undefined && max === undefined) return [];
  const written = (value: number): string | number =>
    reading.type === "date" ? isoText(value, false) : Number(value.toPrecision(3));
  return [
    {
      confidence: "possible",
      judge(text) {
        const value = valueOf(tidied(text), reading)!;
        return value < min! || value > max! ? NO_SUGGESTION : undefined;
      },
      explain: (cells, examples) => ({
        message: `${cellsOf(cells, name, "lies", "lie")} far from all other values, such as ${suchAs(examples)}.`,
        fix: null,
        rule: {
          check: "range",
          column: name,
          ...(min !== undefined && { min: written(min) }),
          ...(max !== undefined && { max: written(max) }),
        },
      }),
    },
  ];
}
