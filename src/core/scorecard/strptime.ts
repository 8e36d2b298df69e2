import { escapedPattern } from "../recipe/pattern.ts";
import { midnightOf } from "../values/date.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");
export const SHORT_MONTHS = MONTHS.map((name) => name.slice(0, 3).toLowerCase());

/** What each directive of Python's `strptime` matches. */
const DIRECTIVES: Record<string, string> = {
  Y: "\\d{4}",
  y: "\\d\\d",
  m: "1[0-2]|0?[1-9]",
  b: SHORT_MONTHS.join("|"),
  B: MONTHS.join("|"),
  d: "3[01]|[12]\\d|0?[1-9]",
  j: "36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0?0?[1-9]",
  a: "mon|tue|wed|thu|fri|sat|sun",
  A: "(?:mon|tues|wednes|thurs|fri|satur|sun)day",
  H: "2[0-3]|[01]?\\d",
  I: "1[0-2]|0?[1-9]",
  p: "am|pm",
  M: "[0-5]?\\d",
  S: "60|[0-5]?\\d",
  f: "\\d{1,6}",
  z: "Z|[+-]\\d\\d:?[0-5]\\d",
  Z: "[a-z]{2,5}",
};

/** Milliseconds from groups that are named as the directives are. Undefined for a day that does not exist. */
export function timeOfParts(parts: Record<string, string | undefined>): number | undefined {
  const { Y, y, m = 1, b, B, d = 1, j = 1, H = 0, I, p, M = 0, S = 0, f = 0, z = "" } = parts;
  // Without a year, a leap year lets 29 February pass.
  const year = y ? Number(y) + (Number(y) < 69 ? 2000 : 1900) : Number(Y ?? 1904);
  const name = (b ?? B)?.slice(0, 3).toLowerCase();
  const midnight = midnightOf(year, name ? SHORT_MONTHS.indexOf(name) + 1 : Number(m), Number(d));
  const hours = I ? (Number(I) % 12) + (p?.toLowerCase() === "pm" ? 12 : 0) : Number(H);
  const offset = z.length > 1 ? Number(`${z[0]}1`) * (60 * Number(z.slice(1, 3)) + Number(z.slice(-2))) : 0;
  const minutes = 60 * (24 * (Number(j) - 1) + hours) + Number(M) - offset;
  return Number.isNaN(midnight) ? undefined : midnight + 1000 * (60 * minutes + Number(`${S}.${f}`));
}

/** A format such as `%d/%m/%Y` as a pattern with named groups. Undefined when a directive is unknown or repeated. */
export function strptimePattern(format: string): RegExp | undefined {
  const letters: string[] = [];
  const source = escapedPattern(format).replace(/%-?(.?)|\s+/g, (_, letter: string | undefined) => {
    if (letter === undefined || letter === "%") return letter ?? "\\s+";
    letters.push(letter);
    return `(?<${letter}>${DIRECTIVES[letter]})`;
  });
  const isKnown = letters.every((letter, at) => letter in DIRECTIVES && letters.indexOf(letter) === at);
  return isKnown && letters.length > 0 ? new RegExp(`^${source}$`, "i") : undefined;
}
