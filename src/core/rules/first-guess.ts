import type { ColumnProfile } from "../profile/types.ts";
import { compilePattern } from "../recipe/pattern.ts";
import { isNumberType, isOrdered, isoText, valueOf } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";
import { VALUE_FORMATS, type ValueFormat } from "./formats.ts";
import type { Check, Rule, RuleOf } from "./registry.ts";

/** This share of a column shows what it should hold, and the rest may be wrong. */
const MOST = 0.75;
/** A value this much rarer than the commonest may be a slip. */
const RARE = 1 / 50;

/** What a new rule starts from. */
export interface RuleSubject {
  column: string;
  /** Undefined until the column has been read. */
  profile?: ColumnProfile | undefined;
  /** The cell that the user pointed at, and probably thinks wrong. Null when it is missing. */
  cell?: string | null | undefined;
}

/** Whether most of the commonest values pass. */
function mostly({ profile }: RuleSubject, passes: (text: string) => boolean): boolean {
  const cells = (only: typeof passes): number =>
    profile?.top.reduce((sum, { value, count }) => sum + (only(value) ? count : 0), 0) ?? 0;
  return cells(passes) > 0 && cells(passes) >= MOST * cells(() => true);
}

const formatOf = (subject: RuleSubject): ValueFormat | undefined =>
  (Object.keys(VALUE_FORMATS) as ValueFormat[]).find((format) => mostly(subject, VALUE_FORMATS[format].test));

/** The pattern of a code: `AB-123` gives `^[A-Z]{2}-[0-9]{3}$`. Any other text gives none. */
function shapeOf(text: string): string | undefined {
  if (!/^[A-Z0-9][-A-Z0-9_/ ]{1,19}$/.test(text)) return undefined;
  const run = (part: string): string => (/\d/.test(part) ? "[0-9]" : "[A-Z]") + (part[1] ? `{${part.length}}` : "");
  return `^${text.replace(/[A-Z]+|\d+/g, run)}$`;
}

const patternOf = (subject: RuleSubject): string | undefined =>
  subject.profile?.top
    .map(({ value }) => shapeOf(value))
    .find((shape) => shape && mostly(subject, (text) => shapeOf(text) === shape));

function usualValues({ profile, cell }: RuleSubject): string[] {
  const top = profile?.top ?? [];
  const isSuspect = (value: string, count: number): boolean =>
    count < top[0]!.count * (value === trimBlanks(cell ?? "") ? 1 / 4 : RARE);
  return top.flatMap(({ value, count }) => (isSuspect(value, count) ? [] : value));
}

const valueOfCell = ({ profile, cell }: RuleSubject): number | undefined =>
  profile && cell ? valueOf(trimBlanks(cell), profile.reading) : undefined;

/** Limits that leave out the cell if it lies far from the others. Otherwise only a lower one. */
function limitsOf(subject: RuleSubject): Pick<RuleOf<"range">, "min" | "max"> {
  const { range, reading } = subject.profile ?? {};
  if (!range?.quartiles) return {};
  const [low, , high] = range.quartiles;
  const [value, reach] = [valueOfCell(subject) ?? low, 3 * (high - low || Math.abs(high) || 1)];
  const isDate = reading!.type === "date";
  const limit = (at: number): string | number => (isDate ? isoText(at, false) : Number(at.toPrecision(4)));
  const isPositive = !isDate && low >= 0;
  if (value > high + reach) return { ...(isPositive && { min: 0 }), max: limit(high + reach) };
  if (value < low - reach && !(isPositive && value < 0)) return { min: limit(low - reach) };
  if (isPositive) return { min: 0 };
  return Number.isFinite(range.min) ? { min: isDate ? limit(range.min) : Math.floor(range.min) } : {};
}

/** Each check with the settings that suit a column. What only the user can know is left empty. */
export const FIRST_RULES: { [K in Check]: (subject: RuleSubject) => RuleOf<K> } = {
  present: ({ column }) => ({ check: "present", column }),
  type({ column, profile }) {
    const type = profile?.reading.type ?? "text";
    return { check: "type", column, type: type === "text" ? "number" : type };
  },
  format: (subject) => ({ check: "format", column: subject.column, format: formatOf(subject) ?? "email" }),
  range: (subject) => ({ check: "range", column: subject.column, ...limitsOf(subject) }),
  length({ column, profile }) {
    const lengths = profile?.top.map(({ value }) => [...value].length) ?? [];
    return { check: "length", column, ...(lengths.length > 0 && { max: Math.max(...lengths) }) };
  },
  pattern: (subject) => ({ check: "pattern", column: subject.column, pattern: patternOf(subject) ?? "" }),
  allowed: (subject) => ({ check: "allowed", column: subject.column, values: usualValues(subject) }),
  reference: ({ column }) => ({ check: "reference", column, file: "", key: "" }),
  compare: ({ column }) => ({ check: "compare", column, is: ">=", other: "" }),
  unique: ({ column }) => ({ check: "unique", columns: [column] }),
  consistent: ({ column }) => ({ check: "consistent", column, by: [] }),
};

function likeliestCheck(subject: RuleSubject): Check {
  const { profile, cell } = subject;
  if (cell === null || !profile || profile.count === 0) return "present";
  const { reading, count, distinct, misfits, top } = profile;
  const isMisfit = cell === undefined ? misfits > 0 : valueOfCell(subject) === undefined;
  if (reading.type === "boolean" || (reading.type !== "text" && isMisfit)) return "type";
  const [format, pattern] = reading.type === "text" ? [formatOf(subject), patternOf(subject)] : [];
  if (cell !== undefined && format && !VALUE_FORMATS[format].test(trimBlanks(cell))) return "format";
  if (cell !== undefined && pattern && !compilePattern(pattern)!.test(cell)) return "pattern";
  const isRepeated = top.some((each) => each.count > 1 && each.value === trimBlanks(cell ?? ""));
  const isKey = distinct >= 0.95 * count && (reading.type === "text" || reading.type === "integer");
  if (isKey && (cell === undefined || isRepeated || !isNumberType(reading.type))) return "unique";
  if (isOrdered(reading.type)) return "range";
  if (distinct <= top.length && count >= 2 * distinct) return "allowed";
  return format ? "format" : pattern ? "pattern" : "present";
}

/** The rule that the user most likely wants for a column, or for a cell of it. */
export const guessRule = (subject: RuleSubject): Rule => FIRST_RULES[likeliestCheck(subject)](subject);
