import { compilePattern } from "../recipe/pattern.ts";
import { alternatives, listed, quoted, shortened } from "../wording.ts";

/** What the rule editor offers, so that nobody has to write these. */
export const COMMON_PATTERNS: readonly { label: string; pattern: string }[] = [
  { label: "Digits only", pattern: "^[0-9]+$" },
  { label: "Letters only", pattern: String.raw`^\p{L}+$` },
  { label: "Letters and digits", pattern: "^[A-Za-z0-9]+$" },
  { label: "Five digits", pattern: "^[0-9]{5}$" },
  { label: "US ZIP code, with or without +4", pattern: "^[0-9]{5}(-[0-9]{4})?$" },
  { label: "Two capital letters (a country or state)", pattern: "^[A-Z]{2}$" },
  { label: "Three capital letters (a currency or airport)", pattern: "^[A-Z]{3}$" },
  { label: "International phone number", pattern: String.raw`^\+[0-9]{7,15}$` },
  { label: "Amount with two decimals", pattern: String.raw`^-?[0-9]+\.[0-9]{2}$` },
  { label: "No spaces", pattern: String.raw`^\S+$` },
];

/** A kind of character. An example takes its characters from `sample`, in turn. */
interface Noun {
  one: string;
  many: string;
  sample: string;
}

const noun = (one: string, sample: string, many = `${one}s`): Noun => ({ one, many, sample });

const SIGNS = {
  " ": "space",
  "-": "hyphen",
  _: "underscore",
  ".": "dot",
  ",": "comma",
  ":": "colon",
  "+": "plus sign",
};
const NOUNS = new Map<string, Noun>([
  ["0-9", noun("digit", "0213456789")],
  ["A-Z", noun("capital letter", "ABCDEF")],
  ["a-z", noun("small letter", "abcdef")],
  [String.raw`\p{L}`, noun("letter", "Abcdef")],
  [String.raw`\S`, noun("character other than a space", "abcdef", "characters other than spaces")],
  ["/", noun("slash", "/", "slashes")],
  ...Object.entries(SIGNS).map(([sign, name]): [string, Noun] => [sign, noun(name, sign)]),
]);
const ALIASES: Record<string, string> = {
  "\\d": "0-9",
  "\\s": " ",
  "\\p{Lu}": "A-Z",
  "\\p{Ll}": "a-z",
};

const ESCAPE = String.raw`\\p\{\w+\}|\\.`;
const MEMBER = new RegExp(String.raw`${ESCAPE}|[^\\]-[^\\]|.`, "gsu");
/** One character, class or flat group, and how often it repeats. */
const TERM = new RegExp(
  String.raw`(${ESCAPE}|\[(?:\\.|[^\]\\])+\]|\((?:\\.|[^()\\])+\)|[^()[\]{}|^$*+?])([?*+]|\{\d+(?:,\d*)?\})?`,
  "gsuy",
);
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const LONGEST = { pattern: 200, words: 140, example: 40 };

/** Part of a pattern in words, with a text that matches it. A `literal` is only that text. */
interface Phrase {
  words: string;
  example: string;
  isLiteral?: boolean;
}

const unescaped = (atom: string): string | undefined => /^(?:\\([^\p{L}\d])|([^\\]))$/u.exec(atom)?.slice(1).join("");

function memberNoun(member: string): Noun | undefined {
  const character = unescaped(member);
  const known = NOUNS.get(ALIASES[member] ?? character ?? member);
  if (known) return known;
  if (character) return noun(quoted(character), character, quoted(character));
  const [, first, last] = /^(\w)-(\w)$/.exec(member) ?? [];
  if (!first) return undefined;
  const kind = /\d/.test(first) ? "digit" : "letter";
  return noun(`${kind} from ${first} to ${last}`, first + last!, `${kind}s from ${first} to ${last}`);
}

function nounOf(atom: string): Noun | undefined {
  if (atom === ".") return noun("character", "abcdef");
  if (atom.startsWith("[^")) return undefined;
  const inside = (atom.startsWith("[") ? atom.slice(1, -1) : atom).replace(/\\w/, "A-Za-z0-9_");
  let members: string[] = inside.match(MEMBER)!;
  if (members.includes("A-Z") && members.includes("a-z"))
    members = members.flatMap((member) => (member === "A-Z" ? String.raw`\p{L}` : member === "a-z" ? [] : member));
  const nouns = members.map(memberNoun);
  if (!nouns.every((each) => each !== undefined)) return undefined;
  const [one, many] = [nouns.map((each) => each.one), nouns.map((each) => each.many)].map(alternatives);
  return { one: one!, many: many!, sample: nouns[0]!.sample };
}

function repeatsOf(quantifier = "{1}"): [least: number, most: number] {
  const counts = { "?": "0,1", "*": "0,", "+": "1," }[quantifier] ?? quantifier.slice(1, -1);
  const [least, most = least] = counts.split(",");
  return [Number(least), most === "" ? Infinity : Number(most)];
}

function counted({ one, many }: Noun, least: number, most: number): string {
  const [low, high] = [NUMBERS[least] ?? least, NUMBERS[most] ?? most];
  if (most === 1) return `${least === 0 ? "an optional" : /^[aeiou]/.test(one) ? "an" : "a"} ${one}`;
  if (least === most) return `${low} ${many}`;
  if (most === Infinity) return least === 0 ? `any number of ${many}` : `${low} or more ${many}`;
  return least === 0 ? `up to ${high} ${many}` : `${low} ${most === least + 1 ? "or" : "to"} ${high} ${many}`;
}

function groupPhrase(inside: string, least: number, most: number): Phrase | undefined {
  const options = inside.replace(/^\?:/, "").split("|").map(sequencePhrase);
  if (most > 1 || !options.every((each) => each !== undefined)) return undefined;
  // "a digit and a letter or a dot" could be read in two ways.
  if (options.length > 1 && options.some(({ isLiteral }) => !isLiteral)) return undefined;
  const words = alternatives(options.map((each) => each.words));
  return least === 0 ? { words: `optionally ${words}`, example: "" } : { words, example: options[0]!.example };
}

function termPhrase(atom: string, quantifier: string | undefined): Phrase | undefined {
  const [least, most] = repeatsOf(quantifier);
  if (atom.startsWith("(")) return groupPhrase(atom.slice(1, -1), least, most);
  const kind = nounOf(atom);
  if (!kind) return undefined;
  const length = Math.min(most > least && least === 1 ? Math.min(most, 3) : least, LONGEST.example + 1);
  const isLiteral = !quantifier && atom !== "." && unescaped(atom) !== undefined;
  const words = isLiteral && kind.one.startsWith('"') ? kind.one : counted(kind, least, most);
  return { words, example: "".padEnd(length, kind.sample), isLiteral };
}

function sequencePhrase(source: string): Phrase | undefined {
  const terms = [...source.matchAll(TERM)];
  if (terms.length === 0 || terms.map(([whole]) => whole).join("") !== source) return undefined;
  const phrases: Phrase[] = [];
  for (const [, atom, quantifier] of terms) {
    const [last, phrase] = [phrases.at(-1), termPhrase(atom!, quantifier)];
    if (!phrase) return undefined;
    if (last?.isLiteral && phrase.isLiteral) last.words = quoted((last.example += phrase.example));
    else phrases.push(phrase);
  }
  const words = phrases.map((each) => each.words);
  return {
    words: listed(words, words.length, words.length),
    example: phrases.map((each) => each.example).join(""),
    isLiteral: phrases.length === 1 && phrases[0]!.isLiteral === true,
  };
}

function patternPhrase(pattern: string): Phrase | undefined {
  if (pattern.length > LONGEST.pattern || !compilePattern(pattern)) return undefined;
  const [, start, body, end] = /^(\^?)((?:\\.|[^\\])*?)(\$?)$/su.exec(pattern) ?? [];
  const phrase = body ? sequencePhrase(body) : undefined;
  if (!phrase || phrase.words.length > LONGEST.words) return undefined;
  if (start && end) return phrase;
  return { words: `text that ${start ? "starts with" : end ? "ends with" : "contains"} ${phrase.words}`, example: "" };
}

/** What a text must be to match, to follow "is" or "must be". A pattern that is not simple is shown as it is. */
export const describePattern = (pattern: string): string =>
  patternPhrase(pattern)?.words ?? `in the form /${shortened(pattern, 120)}/`;

/** A text that matches a simple pattern, unless the words for the pattern already spell it out. */
export function patternExample(pattern: string): string | undefined {
  const { words = "", example = "" } = patternPhrase(pattern) ?? {};
  return example === "" || example.length > LONGEST.example || words.includes(quoted(example)) ? undefined : example;
}
