import { distance } from "fastest-levenshtein";
import { folded } from "../filter/fold.ts";

/** Between letters these only join words. Beside digits they can change a value, as in 1.5 and 15. */
const JOINERS = /(?<=\p{L})[\s.,'’_-]+(?=\p{L})|(?<=\p{L}{2})\s*[.,;:*?!_~-]+$|^[.,;:*?!_~]+(?=\p{L}{3})/gu;

/** Equal for spellings that differ in case, accents and the marks between words. */
export const fingerprint = (text: string): string => folded(text).replace(JOINERS, "");

/** What is left of two texts without the start and the end that they share. */
export function difference(a: string, b: string): { at: number; own: string; other: string } {
  let [at, end] = [0, 0];
  const shortest = Math.min(a.length, b.length);
  while (at < shortest && a[at] === b[at]) at++;
  while (end < shortest - at && a.at(-1 - end) === b.at(-1 - end)) end++;
  return { at, own: a.slice(at, a.length - end), other: b.slice(at, b.length - end) };
}

export const isSwap = (a: string, b: string): boolean => {
  const { own, other } = difference(a, b);
  return own.length === 2 && other === own[1]! + own[0]!;
};

/** The edits from one text to another. One swap of neighbours counts as one, as it is one slip. */
export const slips = (a: string, b: string): number => (isSwap(a, b) ? 1 : distance(a, b));

/** One slip that reads as another name may be that name. In a column with this many slips, it is one more. */
export const SEVERAL_SLIPS = 4;

/** In a short code or a unit, the place of the capitals may be all that tells two apart, as with mW and MW. */
export function differsInCapitals(a: string, b: string): boolean {
  const [own, other] = [a, b].map((text) => text.replaceAll(/\P{L}/gu, "")) as [string, string];
  return own !== other && /\p{Lu}/u.test(own) && /\p{Lu}/u.test(other);
}

/** Whether a text is near enough to be a damaged copy of another, given other evidence that it should equal it. */
export function isDamagedCopy(text: string, right: string): boolean {
  const [a, b] = [folded(text), folded(right)];
  // A value that ends in a separator is a list, which may go on.
  const hasSuffix = b.length >= 3 && /[^,;|]$/.test(b) && a.startsWith(b) && a.length - b.length <= 4;
  const isAsLong = Math.abs(a.length - b.length) <= Math.max(1, b.length / 8);
  // Another house or version number is no damage.
  const isRenumbered = /\p{L}/u.test(b) && /\d/.test(b) && (a.match(/\d/g) ?? []).some((digit) => !b.includes(digit));
  return (isAsLong && !isRenumbered && slips(a, b) <= b.length / 2) || hasSuffix;
}

const digitsOf = (text: string): string => text.replaceAll(/\D/g, "");
const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}]+/u);
/** A word this short is a label, as in "type A" and "phase II". */
const LONGEST_LABEL = 3;

/** Whether two near texts differ as names of two things do: in a number, a label, a sign or a prefix. */
export function namesAnother(text: string, common: string): boolean {
  const { own, other } = difference(text, common);
  const numbersDiffer = digitsOf(text) !== digitsOf(common);
  // A digit inside a word is a slip, and so is a letter in the place of a digit.
  if (numbersDiffer && /\d/.test(common) && (/\d/.test(own) || own.length !== other.length)) return true;
  // A syllable more or less makes another word, as in "favorably" and "unfavorably".
  if ((own === "" || other === "") && /^\p{L}{2,}$/u.test(own + other)) return true;
  if (!/[\p{L}\p{N}\uFFFD]/u.test(own + other) && /[-+<>=#%]/.test(own + other)) return true;
  const [words, commonWords] = [wordsOf(text), wordsOf(common)];
  const changed = commonWords.filter((word) => !words.includes(word));
  const added = words.filter((word) => !commonWords.includes(word));
  const longest = Math.max(0, ...[...changed, ...added].map((word) => word.length));
  const isRespaced = changed.join("") === added.join("");
  return longest <= LONGEST_LABEL && !isRespaced && !isSwap(text, common);
}
