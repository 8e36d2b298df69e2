import { shortened } from "../wording.ts";
import type { Explanation } from "./explanations.ts";

/** Whole percent, and 100 only for all. */
export const roundPercent = (share: number): string => `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;

export const describeGroups = (by: string, values: readonly string[], byDay: boolean): string =>
  `${by} is ${byDay ? "on " : ""}${values.map((value) => shortened(value, 40)).join(" or ")}`;

export const describeExplanation = (
  { column, by, byDay, values, inside, outside }: Explanation,
  names: readonly string[],
): string =>
  `${roundPercent(inside.hits / (inside.hits + outside.hits))} of the gaps in ${names[column]} are where ${describeGroups(names[by]!, values, byDay)}`;
