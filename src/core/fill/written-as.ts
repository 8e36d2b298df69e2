import { compactWriter } from "../values/compact-dates.ts";
import { readNumber, type WrittenNumber } from "../values/number.ts";
import type { ValueReading } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";

const ISO = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(\.\d{1,9})?(Z?))?$/;
const MOST_DECIMALS = 15;

export type Writer = (value: number) => string;

/** How a column spells its ISO dates. */
export interface IsoStyle {
  /** Between the day and the time, or empty where there is no time. */
  separator: string;
  hasSeconds: boolean;
  /** With its point. */
  fractionLength: number;
  zone: string;
  /** The milliseconds that a time is rounded to. */
  unit: number;
}

/** Undefined unless every example is in ISO spelling. */
export function isoStyleOf(examples: readonly string[]): IsoStyle | undefined {
  const spellings = examples.map((text) => ISO.exec(text));
  if (spellings.length === 0 || spellings.includes(null)) return undefined;
  const [, separator = "", seconds, fraction = "", zone = ""] = spellings.toSorted(
    (a, b) => b![0].length - a![0].length,
  )[0]!;
  const unit = !separator ? DAY_MS : !seconds ? 60_000 : fraction === "" ? 1000 : 1;
  return { separator, hasSeconds: Boolean(seconds), fractionLength: fraction.length, zone, unit };
}

function dateWriter({ separator, hasSeconds, fractionLength, zone, unit }: IsoStyle): Writer {
  return (time) => {
    const iso = new Date(Math.round(time / unit) * unit).toISOString();
    if (!separator) return iso.slice(0, 10);
    return (
      iso.slice(0, 10) +
      separator +
      iso.slice(11, hasSeconds ? 19 : 16) +
      iso.slice(19, 23).padEnd(fractionLength, "0").slice(0, fractionLength) +
      zone
    );
  };
}

/** 8.3945900000000009 is 8.39459 with the noise of a double. */
function meantDecimals({ value, decimals }: WrittenNumber): number {
  const meant = decimals > 10 ? (String(Number(value.toPrecision(14))).split(".")[1]?.length ?? 0) : decimals;
  return Math.min(decimals, meant);
}

/** How a column spells its numbers. */
export interface NumberStyle {
  /** Decimals, of which zeros at the end are left out down to `fewest`. */
  most: number;
  fewest: number;
  /** The thousands mark, and the places in whole digits that get it. */
  group: string;
  groupStarts: RegExp;
  isMinusLast: boolean;
  hasUnit: boolean;
  isScientific: boolean;
}

export function numberStyleOf(examples: readonly string[], { type, decimal }: ValueReading): NumberStyle {
  const numbers = examples.flatMap((text) => readNumber(text, decimal) ?? []);
  const decimals = numbers.map(meantDecimals);
  const most = type === "integer" && new Set(decimals).size > 1 ? 0 : Math.min(MOST_DECIMALS, Math.max(0, ...decimals));
  const fewest = Math.min(most, ...decimals);
  const large = numbers.filter(({ value }) => Math.abs(value) >= 1000);
  const group =
    large.filter((number) => number.group).length > large.length / 2 ? large.find((number) => number.group)!.group : "";
  // The Indian way has groups of two before the last three.
  const isLakh =
    group !== "" && examples.some((text) => new RegExp(String.raw`\d[${group}]\d\d[${group}]\d{3}`).test(text));
  const groupStarts = isLakh ? /\B(?=(\d\d)*\d{3}$)/g : /\B(?=(\d{3})+$)/g;
  const negatives = numbers.filter(({ value }) => value < 0);
  const isMinusLast = negatives.filter(({ hasTrailingMinus }) => hasTrailingMinus).length > negatives.length / 2;
  const hasUnit = numbers.filter((number) => number.prefix || number.suffix).length >= numbers.length / 2;
  const isScientific = type === "number" && examples.some((text) => /\de[-+]?\d/i.test(text));
  return { most, fewest, group, groupStarts, isMinusLast, hasUnit, isScientific };
}

/** Writes a computed value as a column's own `examples` are written. Undefined for dates in a spelling other than ISO or compact. */
export function writerFor(examples: readonly string[], reading: ValueReading): Writer | undefined {
  const { type, dateFormat, decimal, prefix, suffix } = reading;
  if (type === "date") {
    const style = isoStyleOf(examples);
    return style ? dateWriter(style) : compactWriter(examples, dateFormat);
  }
  const { most, fewest, group, groupStarts, isMinusLast, hasUnit, isScientific } = numberStyleOf(examples, reading);
  return (value) => {
    const size = Math.abs(type === "integer" ? Math.round(value) : value);
    const [whole = "", fraction = ""] = (
      isScientific ? String(Number(size.toPrecision(12))) : size.toFixed(most)
    ).split(".");
    const kept = isScientific ? fraction : fraction.replace(/0+$/, "").padEnd(fewest, "0");
    const digits = whole.replace(groupStarts, group) + (kept && decimal + kept);
    const sign = value < 0 && /[1-9]/.test(digits) ? "-" : "";
    if (isMinusLast) return hasUnit ? prefix + digits + sign + suffix : digits + sign;
    if (!hasUnit) return sign + digits;
    return (/\s$/.test(prefix) ? prefix + sign : sign + prefix) + digits + suffix;
  };
}
