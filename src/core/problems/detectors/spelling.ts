import { tally, totalCount } from "../../collections.ts";
import { folded } from "../../filter/fold.ts";
import type { ValueCount } from "../../profile/types.ts";
import { type ColumnValues, tidied } from "../column-values.ts";
import { difference, differsInCapitals, fingerprint, isSwap, namesAnother, SEVERAL_SLIPS, slips } from "../likeness.ts";
import type { Confidence, Suspicion } from "../problem.ts";
import { cellsOf, replacing, suchAs } from "../wording.ts";

/** A typo is this many times rarer than the value that was meant, which occurs at least this often. */
const [TIMES_RARER, LEAST_COMMON] = [8, 5];
/** A value that comes again and again is a sure typo only beside one this many times commoner. */
const MANY_TIMES_RARER = 50;
/** Bounds the comparisons in one column. */
const [MOST_COMMON, MOST_PAIRS, LONGEST] = [2000, 3e6, 200];
const MOST_ALLOWED = 30;
/** In an email or web address, one dot more is another address. */
const ADDRESS = /\S@\S|:\/\//;

interface Respelling {
  to: string;
  confidence: Confidence;
}

/** Says whether other columns show that two values of this one are different things. */
export type TellsApart = (value: string, other: string) => boolean;

const letters = (text: string): number => text.match(/\p{L}/gu)?.length ?? 0;

const lettersOf = (text: string): string => text.normalize("NFC").toLowerCase().replaceAll(/\P{L}/gu, "");

/** An accent may be all that tells two names apart, as with Münster and Munster. Where several differ so, they are slips. */
function doubtAccents(found: ReadonlyMap<string, Respelling>): void {
  const byAccent = [...found].filter(([value, { to }]) => lettersOf(value) !== lettersOf(to));
  if (byAccent.length < SEVERAL_SLIPS) for (const [, respelling] of byAccent) respelling.confidence = "possible";
}

/** Values that differ from a commoner one only in case, accents or the marks between words. */
function variants(values: readonly ValueCount[], found: Map<string, Respelling>): ValueCount[] {
  const byPrint = new Map<string, ValueCount>();
  // With two common spellings, such as "Anna Berg" and "Ann Aberg", a rare one may mean either.
  const contested = new Set<string>();
  for (const each of values) {
    const print = fingerprint(each.value);
    const first = byPrint.get(print);
    if (!first) byPrint.set(print, each);
    else {
      const isRare = 3 * each.count <= first.count;
      const differsInCase = each.value.toLowerCase() === first.value.toLowerCase();
      const isSure =
        letters(print) >= 4
          ? isRare || (differsInCase && first.count > 1)
          : letters(print) > 1 &&
            TIMES_RARER * each.count <= first.count &&
            !differsInCapitals(each.value, first.value);
      if (!isSure && !isRare) contested.add(print);
      if (isSure || (letters(print) >= 4 && first.count > 1) || isRare)
        found.set(each.value, { to: first.value, confidence: isSure && !contested.has(print) ? "likely" : "possible" });
    }
  }
  doubtAccents(found);
  return [...byPrint.values()];
}

/** The one common value that a rare one is nearest to, if it is near enough to be a typo of it. */
function meant(
  rare: ValueCount,
  common: readonly (ValueCount & { text: string })[],
): { to: string; toCount: number; slips: number } | undefined {
  const text = folded(rare.value);
  let [best, fewest, isTied] = [common[0]!, Infinity, false];
  for (const each of common) {
    if (each.count < TIMES_RARER * rare.count) break;
    const allowed = Math.max(1, Math.floor(each.text.length / 5));
    if (each.text.length < 3 || Math.abs(each.text.length - text.length) > allowed) continue;
    const count = slips(text, each.text);
    if (count > allowed || count > fewest || count === 0) continue;
    [isTied, fewest] = [count === fewest, count];
    if (!isTied) best = each;
  }
  return fewest === Infinity || isTied || namesAnother(text, best.text)
    ? undefined
    : { to: best.value, toCount: best.count, slips: fewest };
}

/** Rare values near a common one. In a closed list they are typos. Among names, such neighbours also occur by chance. */
function typos(values: readonly ValueCount[], found: Map<string, Respelling>): void {
  const short = values.filter(({ value }) => value.length <= LONGEST);
  const common = short
    .filter(({ count }) => count >= LEAST_COMMON)
    .slice(0, MOST_COMMON)
    .map((each) => ({ ...each, text: folded(each.value) }));
  const rare = short
    .filter(({ count }) => TIMES_RARER * count <= (common[0]?.count ?? 0))
    .slice(-MOST_PAIRS / Math.max(1, common.length));
  const near = rare.flatMap((each) => {
    const match = meant(each, common);
    return match ? { ...each, ...match } : [];
  });
  const isSingle = ({ count }: ValueCount): boolean => count <= 2;
  const isClosed =
    near.filter(isSingle).length >= 0.5 * short.filter(isSingle).length &&
    totalCount(common) >= 0.7 * totalCount(values);
  const judged = near.map((each) => {
    const { value, to, slips: edits } = each;
    const [text, right] = [folded(value), folded(to)];
    const { at, own, other } = difference(text, right);
    // An ending makes another word or name: Daniel and Daniela, Niger and Nigeria.
    const isEnding =
      at + other.length === right.length &&
      /^\p{L}*$/u.test(own + other) &&
      own.length + other.length > 0 &&
      own !== right.at(-1);
    const isSlip =
      isSwap(text, right) ||
      /[^\p{L}\s]/u.test(own) ||
      (edits === 1 ? right.length >= (isEnding ? 8 : 5) : right.length >= 8 * edits);
    // Real names differ in this way too: Iceland and Ireland, Christian and Christina.
    const mayBeName = isEnding || (/^\p{L}+$/u.test(own) && /^\p{L}+$/u.test(other) && !isSwap(text, right));
    return { ...each, isEnding, isSlip, mayBeName };
  });
  const isSloppy = judged.filter(({ isSlip, isEnding }) => isSlip && !isEnding).length >= SEVERAL_SLIPS;
  for (const { value, count, to, toCount, slips: edits, isEnding, isSlip, mayBeName } of judged) {
    const isSure = isSlip && (isSloppy || !mayBeName) && (count <= 3 || MANY_TIMES_RARER * count <= toCount);
    if (isClosed) found.set(value, { to, confidence: isSure ? "likely" : "possible" });
    else if (edits === 1 && count <= 2 && to.length >= 7 && !isEnding) found.set(value, { to, confidence: "possible" });
  }
}

/** In values such as "33 patients", a word that nearly every cell has. */
function typosOfSharedWord({ values, total }: ColumnValues, found: Map<string, Respelling>): void {
  for (const place of [0, -1]) {
    const wordOf = (text: string): string | undefined => (text.includes(" ") ? text.split(" ").at(place) : undefined);
    const [shared, ...others] = tally(values, wordOf);
    if (!shared || shared.count < 0.8 * total || letters(shared.value) < 5) continue;
    const isTypo = ({ value, count }: ValueCount): boolean =>
      TIMES_RARER * count <= shared.count &&
      !shared.value.startsWith(value) &&
      !namesAnother(value, shared.value) &&
      slips(value, shared.value) <= shared.value.length / 4;
    const wrong = new Set(others.filter(isTypo).map(({ value }) => value));
    for (const { value } of values)
      if (wrong.has(wordOf(value)!) && !found.has(value))
        found.set(value, { to: value.split(" ").with(place, shared.value).join(" "), confidence: "likely" });
  }
}

export function misspellings(column: ColumnValues, tellsApart: TellsApart): Suspicion[] {
  const { name, profile, values, codes } = column;
  if (!codes || (profile.reading.type !== "text" && profile.reading.type !== "boolean")) return [];
  const found = new Map<string, Respelling>();
  typos(variants(values, found), found);
  typosOfSharedWord(column, found);
  for (const [value, { to }] of found) if (found.has(to) || tellsApart(value, to)) found.delete(value);
  for (const [value, each] of found)
    if (ADDRESS.test(each.to) && value.toLowerCase() !== each.to.toLowerCase()) each.confidence = "possible";
  const right = values.filter(({ value }) => !found.has(value));
  const isList = right.length <= MOST_ALLOWED && right.every(({ count }) => count > 1);
  return (["likely", "possible"] as const).map((confidence) => ({
    confidence,
    judge(text) {
      const respelling = found.get(tidied(text));
      return respelling?.confidence === confidence ? { suggestion: respelling.to } : undefined;
    },
    explain: (cells, examples) => ({
      message: `${cellsOf(cells, name, confidence === "likely" ? "is" : "may be", confidence === "likely" ? "are" : "may be")} misspelled, such as ${suchAs(examples)}.`,
      fix: replacing(name, examples),
      rule: isList ? { check: "allowed", column: name, values: right.map(({ value }) => value).toSorted() } : null,
    }),
  }));
}
