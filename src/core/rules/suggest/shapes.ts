import { escapedPattern } from "../../recipe/pattern.ts";
import { CAPITALS, DIGITS, isClass, sharedRuns } from "../../values/character-shape.ts";
import { type Evidence, isSorted } from "./evidence.ts";

/** Fewer different texts than this may agree by chance. */
const LEAST_DISTINCT = 8;
const MOST_RUNS = 9;

function runPattern(kind: string, texts: readonly string[]): string {
  if (!isClass(kind)) return escapedPattern(kind);
  const [first, distinct] = [texts[0]!, new Set(texts).size];
  if (kind !== DIGITS && distinct === 1) return first;
  const isPadded = kind === DIGITS && texts.some((text) => text.length > 1 && text.startsWith("0"));
  const hasOneLength = texts.every((text) => text.length === first.length);
  if (!hasOneLength || (!isPadded && distinct < LEAST_DISTINCT)) return `[${kind}]+`;
  // A counter gains a digit sooner or later, and one that runs backwards loses one.
  if (kind === DIGITS && !isPadded && (first.length < 4 || isSorted(texts))) return `[${kind}]+`;
  return `[${kind}]{${first.length}}`;
}

/** The pattern of a column of codes. Words have no pattern, since the next name may have a hyphen or an accent. */
export function codePattern({ profile, sample }: Evidence): string | undefined {
  const runs = new Set(sample).size >= LEAST_DISTINCT ? sharedRuns(sample) : undefined;
  if (!runs || runs.length > MOST_RUNS) return undefined;
  const parts = runs.map(({ kind, texts }) => runPattern(kind, texts));
  const isWord = (part: string): boolean => part.startsWith("[") && part.endsWith("+") && !part.includes(DIGITS);
  const isCode = runs.some(({ kind }) => kind === DIGITS || kind === CAPITALS) && !parts.some(isWord);
  // Any whole number is digits, which says no more than its type.
  const isNumber = profile.reading.type === "integer" && parts.join("") === `[${DIGITS}]+`;
  return isCode && !isNumber ? `^${parts.join("")}$` : undefined;
}
