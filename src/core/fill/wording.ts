import type { ColumnProfile } from "../profile/types.ts";
import { DAY_MS } from "../values/time-units.ts";
import { formatPercent } from "../wording.ts";

const DURATIONS = [
  ["days", DAY_MS],
  ["hours", 3_600_000],
  ["minutes", 60_000],
  ["seconds", 1000],
] as const;

const threeDigits = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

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
