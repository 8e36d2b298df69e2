import { readDate } from "./date.ts";

/** A recipe's `min` or `max`: a number, or an ISO date as milliseconds. */
export function readLimit(limit: string | number): number | undefined {
  if (typeof limit === "number" || /^-?\d+(\.\d+)?$/.test(limit)) return Number(limit);
  const date = /^\d{4}-/.test(limit) ? readDate(limit, "day-first") : null;
  return date ? date.wallTime - (date.offset ?? 0) * 60_000 : undefined;
}
