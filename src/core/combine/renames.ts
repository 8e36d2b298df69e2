import { distance } from "fastest-levenshtein";
import { folded } from "../filter/fold.ts";

/** Below this, two names are not offered as one column. */
const LIKELY = 0.6;
/** Every pair is compared, and tables that differ by more than this have little in common. */
const MOST_PAIRS = 250_000;
const [SHORTEST_STEM, SHORTEST_ENDING] = [3, 2];

const wordsOf = (name: string): string[] =>
  folded(name.replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/\p{L}+|\p{N}+/gu) ?? [];

/** As `lat` is of `latitude`. */
const isShortFor = (short: string, word: string): boolean =>
  short === word || (short.length >= SHORTEST_STEM && word.startsWith(short));

/** How much two names look like names of one column, from 0 to 1. */
function nameLikeness(one: string, other: string): number {
  const [a, b] = [wordsOf(one), wordsOf(other)].toSorted((x, y) => x.join("").length - y.join("").length);
  const [short, long] = [a!.join(""), b!.join("")];
  if (short === "") return 0;
  if (short === long) return 1;
  // `sales_2023` and `sales_2024` are two columns, and so are `point_x` and `point_y`.
  if (short.replaceAll(/\D/g, "") !== long.replaceAll(/\D/g, "")) return 0;
  const unmatched = a!.filter((word) => !b!.some((each) => isShortFor(word, each)));
  if (unmatched.length === 0) return a!.length === b!.length ? 0.9 : 0.3 + (0.6 * a!.length) / b!.length;
  if (unmatched.every((word) => word.length <= SHORTEST_ENDING + 1)) return 0;
  const likeness = 1 - distance(short, long) / long.length;
  return likeness >= 0.75 ? 0.9 * likeness : 0;
}

export interface Rename {
  from: string;
  to: string;
  likeness: number;
}

/** Pairs names that went with names that came, the likeliest first. Each name is used once. */
export function likelyRenames(
  gone: readonly string[],
  come: readonly string[],
  mayPair: (from: string, to: string) => boolean = () => true,
): Rename[] {
  if (gone.length * come.length > MOST_PAIRS) return [];
  const used = new Set<string>();
  return gone
    .flatMap((from) => come.flatMap((to) => (mayPair(from, to) ? { from, to, likeness: nameLikeness(from, to) } : [])))
    .filter(({ likeness }) => likeness >= LIKELY)
    .toSorted((a, b) => b.likeness - a.likeness)
    .filter(({ from, to }) => !used.has(from) && !used.has(to) && used.add(from).add(to));
}
