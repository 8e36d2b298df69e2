import { defined } from "../../collections.ts";
import type { Range } from "../../profile/types.ts";
import { valueOf } from "../../values/reading.ts";
import type { RuleOf } from "../registry.ts";
import { type Evidence, isSorted } from "./evidence.ts";

type Limits = Pick<RuleOf<"range">, "min" | "max">;

/** A limit lies this many times the column's span beyond it. A slipped decimal point still lands outside. */
const ROOM = 2;
/** The same where the values drift or have a long tail. A wrong unit, a thousand times off, still lands outside. */
const WIDE_ROOM = 30;
const ROOM_YEARS = 20;

/** Away from the data, to one digit of `scale`. */
function rounded(value: number, scale: number, round: (value: number) => number): number {
  const step = 10 ** Math.floor(Math.log10(scale));
  return Number((round(value / step) * step).toPrecision(12)) + 0;
}

/** Neighbours are much more alike than other rows, as in a time series. Such values have not shown how far they go. */
function drifts(values: readonly number[]): boolean {
  const meanStep = (lag: number): number =>
    values.reduce((sum, value, at) => sum + Math.abs(value - values[(at + lag) % values.length]!), 0);
  return meanStep(1) < 0.5 * meanStep(Math.floor(values.length / 3));
}

function numberLimits({ min, max, quartiles }: Range, values: readonly number[], isWhole: boolean): Limits {
  const span = max - min;
  if (span === 0 || isSorted(values)) return min >= 0 && isWhole ? { min: 0 } : {};
  const [lower, median, upper] = quartiles ?? [min, min, max];
  const isDrifting = drifts(values);
  const isLong = (tail: number): boolean => tail > (2 / 3) * span || tail > 3 * (upper - lower);
  const roomFor = (tail: number): number => span * (isDrifting || isLong(tail) ? WIDE_ROOM : ROOM);
  const [below, above] = [roomFor(median - min), roomFor(max - median)];
  // A series of measurements that comes near zero, such as a temperature, may well cross it.
  const isAmount = min >= 0 && (!isDrifting || isWhole || min === 0 || min > span / 2);
  const low = rounded(min - below, below, Math.floor);
  return { min: isAmount ? Math.max(0, low) : low, max: rounded(max + above, above, Math.ceil) };
}

/** Dates move on with each delivery, so the limits only shut out other eras, such as 1900 and 9999. */
function dateLimits({ min, max }: Range): Limits {
  const [first, last] = [min, max].map((time) => new Date(time).getUTCFullYear()) as [number, number];
  const room = Math.max(ROOM_YEARS, ROOM * (last - first));
  const [low, high] = [10 * Math.floor((first - room) / 10), 10 * Math.ceil((last + room) / 10)];
  return { min: low >= 1000 ? `${low}-01-01` : undefined, max: high < 9999 ? `${high}-12-31` : undefined };
}

export function roomyLimits({ profile: { range, reading }, sample }: Evidence): Limits | undefined {
  if (!range || !Number.isFinite(range.max - range.min)) return undefined;
  const values = sample.flatMap((text) => valueOf(text.trim(), reading) ?? []);
  const limits = reading.type === "date" ? dateLimits(range) : numberLimits(range, values, reading.type === "integer");
  const given = defined(limits);
  return Object.keys(given).length > 0 ? given : undefined;
}
