import { formatCount } from "../../core/wording.ts";

/** What a number field accepts. A field that ends at 1 holds a share, and so takes `80%` too. */
export interface NumberLimits {
  min?: number | undefined;
  max?: number | undefined;
  whole?: boolean | undefined;
  /** Zero itself is refused. */
  positive?: boolean | undefined;
  /** The number counts percent, so `80%` is 80. */
  percent?: boolean | undefined;
}

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.\s'])\d{3}(\1\d{3})*$/;

const isShare = ({ max, whole }: NumberLimits): boolean => max === 1 && !whole;

export function isWithin(value: number, { min = 0, max = Number.MAX_VALUE, whole, positive }: NumberLimits): boolean {
  return value >= min && value <= max && (!whole || Number.isSafeInteger(value)) && (!positive || value > 0);
}

export function describeLimits(limits: NumberLimits): string {
  const { min = 0, max, whole, positive } = limits;
  const range =
    max !== undefined ? `from ${min} to ${formatCount(max)}` : positive ? "above 0" : `of ${formatCount(min)} or more`;
  return `a ${whole ? "whole " : ""}number ${range}${isShare(limits) ? ", such as 0.8 or 80%" : ""}`;
}

/** The number that a person typed, or a sentence that says why it cannot be used. */
export function readEntry(typed: string, limits: NumberLimits): { value: number } | { fault: string } {
  const text = typed.trim();
  const digits = isShare(limits) || limits.percent ? text.replace(/\s*%$/, "") : text;
  const readings: number[] = [];
  if (DECIMAL.test(digits)) readings.push(Number(digits.replace(",", ".")));
  // The page writes decimals with a point, so a point groups thousands only where there can be no decimals.
  if (GROUPED.test(digits) && (limits.whole || !digits.includes("."))) readings.push(Number(digits.replace(/\D/g, "")));
  const values = readings
    .map((value) => (digits !== text && isShare(limits) ? Number((value / 100).toPrecision(15)) : value))
    .filter((value) => isWithin(value, limits));
  if (values.length > 1) return { fault: `That could be ${values.join(" or ")}. Type one of these.` };
  if (values.length === 0) return { fault: `Enter ${describeLimits(limits)}.` };
  return { value: values[0]! };
}
