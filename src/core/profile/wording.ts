import { isoText } from "../values/reading.ts";
import type { ColumnProfile } from "./types.ts";

/** A figure of a column, short enough to read at a glance. Whole numbers of four digits may be years, and get no comma. */
export function formatValue(value: number, { reading, range }: Pick<ColumnProfile, "reading" | "range">): string {
  if (!Number.isFinite(value)) return String(value);
  if (reading.type === "date")
    return isoText(Math.round(value / 1000) * 1000, range?.hasTime ?? false).replace("T", " ");
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-6 && size > 0)) return value.toExponential(3);
  const digits = size >= 100 ? { maximumFractionDigits: 2 } : { maximumSignificantDigits: 5 };
  return value.toLocaleString("en", { ...digits, useGrouping: size >= 10_000 });
}
