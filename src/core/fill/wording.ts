import type { ColumnProfile } from "../profile/types.ts";
import { valueOf } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { formatPercent, quoted } from "../wording.ts";

const DURATIONS = [
  ["days", DAY_MS],
  ["hours", 3_600_000],
  ["minutes", 60_000],
  ["seconds", 1000],
] as const;

const threeDigits = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const VALUES = { integer: "whole numbers", number: "numbers", date: "dates", boolean: "true and false", text: "text" };

/** Such as `writes "x" into a column of numbers`. Undefined when the text fits the column. */
export function describeMisfit(text: string, { reading, count }: ColumnProfile): string | undefined {
  if (count === 0 || valueOf(text.trim(), reading) !== undefined) return undefined;
  const unit = (reading.prefix + reading.suffix).trim();
  return `writes ${quoted(text)} into a column of ${VALUES[reading.type]}${unit && ` in ${unit}`}, where it does not fit`;
}

/** A back-test's error in the column's own units, such as "off by 310 g" or "wrong in 4.0%". */
export function describeError(
  error: number,
  isShare: boolean,
  { type, prefix, suffix }: ColumnProfile["reading"],
): string {
  if (isShare) return `wrong in ${formatPercent(error)}`;
  if (type !== "date") return `off by ${prefix}${threeDigits(error)}${suffix}`;
  const [unit, length] = DURATIONS.find(([, each]) => error >= each) ?? DURATIONS[3];
  return `off by ${threeDigits(error / length)} ${unit}`;
}
