import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { compilePattern } from "../../core/recipe/pattern.ts";
import { quoted } from "../../core/wording.ts";
import { literal, refusal } from "../sql.ts";

/** JavaScript's `\s`, and what its `trim` removes. Java's `\s` is ASCII only. */
export const JS_SPACES = String.raw`\t-\r \xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF`;
const BOUNDARY = String.raw`(?<=\w)(?!\w)|(?<!\w)(?=\w)`;
/** Java looks behind by whole characters only if the pattern holds one of two units. */
const WIDE_CHARACTER = "\u{10000}{0}";
const LAST_CODE = 0x10ffff;
const MOST_RANGES = 200;

type Refuse = (what: string, advice?: string) => never;

function character(code: number): string {
  const text = String.fromCodePoint(code);
  if (/[\w ,/:=@%"]/.test(text)) return text;
  return /[!-~]/.test(text) ? `\\${text}` : `\\x{${code.toString(16)}}`;
}

/** Java knows the general categories by their short names. Any other property is spelled out. */
function property({ key, value, negate, raw }: AST.UnicodePropertyCharacterSet, refuse: Refuse): string {
  if (/^(gc|General_Category)$/.test(key) && value!.length <= 2) return `\\${negate ? "P" : "p"}{${value}}`;
  const pattern = new RegExp(raw, "u");
  const has = (code: number): boolean => code <= LAST_CODE && pattern.test(String.fromCodePoint(code));
  const ranges: string[] = [];
  for (let code = 0; code <= LAST_CODE; code++) {
    if (!has(code)) continue;
    const first = code;
    while (has(code + 1)) code++;
    ranges.push(`${character(first)}-${character(code)}`);
  }
  if (ranges.length > MOST_RANGES) refuse(raw, String.raw`Use a category's short name, such as \p{L}.`);
  return `[${ranges.join("")}]`;
}

const ancestorsOf = (node: AST.Node): AST.Node[] => (node.parent ? [node.parent, ...ancestorsOf(node.parent)] : []);
const isGroup = (node: AST.Node): node is AST.Group | AST.CapturingGroup => node.type.endsWith("Group");
const isBehind = (node: AST.Node): boolean => node.type === "Assertion" && node.kind === "lookbehind";

/** Whether `outer` can match while `group`, which is inside it, takes no part. */
function maySkip(outer: AST.Node, group: AST.Node): boolean {
  const path = ancestorsOf(group);
  return path
    .slice(0, path.indexOf(outer))
    .some(
      (node) =>
        node.type === "Assertion" ||
        (node.type === "Quantifier" && node.min === 0) ||
        ("alternatives" in node && node.alternatives.length > 1),
    );
}

function mayBeEmpty(node: AST.Node): boolean {
  if (isGroup(node)) return node.alternatives.some(({ elements }) => elements.every(mayBeEmpty));
  if (node.type === "Quantifier") return node.min === 0 || mayBeEmpty(node.element);
  return node.type === "Assertion" || node.type === "Backreference";
}

/** Whether it can match half of a character of two units, in a pattern without the flag `u`. */
function maySplit(node: AST.Node): boolean {
  if (node.type === "CharacterClass") return node.negate !== node.elements.some(maySplit);
  if (node.type === "CharacterClassRange") return node.min.value <= 0xdfff && node.max.value >= 0xd800;
  if (node.type === "Character") return node.value >= 0xd800 && node.value <= 0xdfff;
  return node.type === "CharacterSet" && (node.kind === "any" || node.negate);
}

/** Throws for a part of a user's pattern that has no equal in Java. */
function check(node: AST.Node, isUnicode: boolean, replaces: boolean, refuse: Refuse): void {
  const outer = ancestorsOf(node);
  const { parent } = node;
  if (!isUnicode && maySplit(node) && parent?.type !== "CharacterClass") {
    const isRun = parent?.type === "Quantifier" && parent.min <= 1 && parent.max === Infinity;
    if (!isRun || /[\ud800-\udfff]|\\ud[89a-f]/i.test(node.raw))
      refuse(`${node.raw} beside a needless backslash or a bare bracket`, String.raw`Write - for \-, and \{ for {.`);
  }
  if (node.type === "Group" && node.modifiers) refuse("flags in a group");
  if (node.type === "Quantifier") {
    if (outer.some(isBehind) && (node.max === Infinity || (isGroup(node.element) && node.max > 1)))
      refuse(`the repeat ${node.raw} in a look-behind`);
    if (replaces && node.max > node.min && mayBeEmpty(node.element)) refuse(`${node.raw}, which repeats nothing`);
  }
  if (node.type === "CapturingGroup" && replaces) {
    const isStale = outer.some((each) => each.type === "Quantifier" && each.max > 1 && maySkip(each, node));
    if (isStale || outer.some(({ type }) => type === "Assertion"))
      refuse(`the group ${node.raw} in that place`, "Start it with (?: instead.");
  }
  if (node.type === "Backreference") {
    const group = node.ambiguous ? undefined : node.resolved;
    const shared = group && ancestorsOf(group).find((each) => outer.includes(each))!;
    if (shared?.type !== "Alternative" || group!.end > node.start || maySkip(shared, group!) || outer.some(isBehind))
      refuse(`${node.raw}, whose group may not have matched`);
  }
}

function translate(regex: RegExp, refuse: Refuse, visit?: (node: AST.Node) => void): JavaPattern {
  const groups: AST.CapturingGroup[] = [];
  const all = (nodes: readonly AST.Node[], between = ""): string => nodes.map(print).join(between);
  function print(node: AST.Node): string {
    visit?.(node);
    switch (node.type) {
      case "Pattern":
        return all(node.alternatives, "|");
      case "Alternative":
        return all(node.elements);
      case "Group":
        return `(?:${all(node.alternatives, "|")})`;
      case "CapturingGroup":
        groups.push(node);
        return `(${all(node.alternatives, "|")})`;
      case "Backreference":
        return `(?:\\${groups.indexOf(node.resolved as AST.CapturingGroup) + 1})`;
      case "Quantifier":
        return print(node.element) + node.raw.slice(node.element.raw.length);
      case "Character":
        return character(node.value);
      case "CharacterClassRange":
        return `${character(node.min.value)}-${character(node.max.value)}`;
      case "CharacterClass":
        if (node.elements.length === 0) return node.negate ? "(?s:.)" : String.raw`[^\s\S]`;
        return `[${node.negate ? "^" : ""}${all(node.elements)}]`;
      case "CharacterSet":
        if (node.kind === "any") return String.raw`[^\n\r\u2028\u2029]`;
        if (node.kind === "space") return `[${node.negate ? "^" : ""}${JS_SPACES}]`;
        return node.kind === "property" ? property(node, refuse) : node.raw;
      case "Assertion":
        if (node.kind === "word") return `(?${node.negate ? "!" : ":"}${BOUNDARY})`;
        if (!("alternatives" in node)) return node.kind === "start" ? "^" : "\\z";
        return `(?${isBehind(node) ? "<" : ""}${node.negate ? "!" : "="}${all(node.alternatives, "|")}${isBehind(node) ? WIDE_CHARACTER : ""})`;
      default:
        return refuse(node.raw);
    }
  }
  const source = print(new RegExpParser().parsePattern(regex.source, 0, undefined, { unicode: regex.unicode }));
  return { source: regex.ignoreCase ? `(?i:${source})` : source, groups: groups.map(({ name }) => name) };
}

export interface JavaPattern {
  source: string;
  /** The name of each group, from the first. In `source` they have only numbers. */
  groups: (string | null)[];
}

const refusing =
  (pattern: string): Refuse =>
  (what, advice = "Write it another way, or run without Spark.") => {
    throw refusal(`the pattern ${quoted(pattern)}`, `Java has another reading of ${what}. ${advice}`);
  };

/**
 * A user's pattern as Java must have it to match the same texts, or else a refusal. With `replaces`, each match and its
 * groups also cover the same characters.
 */
export function javaPattern(pattern: string, replaces = false): JavaPattern {
  const [regex, refuse] = [compilePattern(pattern)!, refusing(pattern)];
  const java = translate(regex, refuse, (node) => check(node, regex.unicode, replaces, refuse));
  // After an empty match Java moves on by one unit, and would match again inside a character of two.
  return replaces ? { ...java, source: String.raw`(?![\x{dc00}-\x{dfff}])(?:${java.source})` } : java;
}

/** One of Lacuna's own patterns, which need no checks. The flag `i` holds for ASCII letters. */
export const ownPattern = (regex: RegExp): JavaPattern => translate(regex, refusing(regex.source));

export const matchesSql = (text: string, regex: RegExp): string => `${text} RLIKE ${literal(ownPattern(regex).source)}`;

/** Replaces every match. `replacement` is Java's, with `$1` for a group. */
export const replacedSql = (text: string, regex: RegExp, replacement: string): string =>
  `regexp_replace(${text}, ${literal(ownPattern(regex).source)}, ${literal(replacement)})`;

/** Unicode keeps this character out of all text. */
export const MARK = "\uFDD0";

/** An array of these groups of the first match, found in one search. Each is empty where it, or all, did not match. */
export function groupsSql(text: string, regex: RegExp, wanted: readonly (string | number)[]): string {
  const { source, groups } = ownPattern(regex);
  const numbers = wanted.map((group) => (typeof group === "number" ? group : groups.indexOf(group) + 1));
  const whole = `^(?:${source.startsWith("^") ? "" : "(?s:.*?)"}(?:${source}))?(?s:.*)`;
  const parts = numbers.map((number) => `$${number}`).join(MARK);
  return `split(regexp_replace(${text}, ${literal(whole)}, ${literal(parts)}), ${literal(MARK)})`;
}
