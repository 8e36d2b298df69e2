import type { Explanation } from "./explanations.ts";

const LONGEST = 56;

/** A name or value inside a sentence: in quotes if it has spaces, and without its middle if it is long. */
function inSentence(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  if (characters.length > LONGEST) characters.splice(LONGEST / 2, characters.length - LONGEST, "…");
  return /^[\p{L}\p{N}_-]+$/u.test(text) ? characters.join("") : `“${characters.join("")}”`;
}

/** Whole percent, and 100 only for all. */
const roundPercent = (share: number): string => `${share < 1 ? Math.min(99, Math.round(100 * share)) : 100}%`;

export const describeGroups = (by: string, values: readonly string[], byDay: boolean): string =>
  `${inSentence(by)} is ${byDay ? "on " : ""}${values.map(inSentence).join(" or ")}`;

export const describeExplanation = (
  { column, by, byDay, values, inside, outside }: Explanation,
  names: readonly string[],
): string =>
  `${roundPercent(inside.hits / (inside.hits + outside.hits))} of the gaps in ${inSentence(names[column]!)} are where ${describeGroups(names[by]!, values, byDay)}`;
