import { isNamedAsIdentifier } from "../../names.ts";
import { trimBlanks } from "../../values/white-space.ts";
import { VALUE_FORMATS, type ValueFormat } from "../formats.ts";
import type { Rule } from "../registry.ts";
import { type Evidence, halvesOf } from "./evidence.ts";
import { roomyLimits } from "./ranges.ts";
import { codePattern } from "./shapes.ts";

/** Fewer values than this show a type, and nothing more. */
const LEAST_VALUES = { type: 5, other: 20, range: 50 };
const SET = { mostValues: 15, leastInEachHalf: 2 };
/** Checking a key takes memory for each row. */
const MOST_KEYS = 3;
/** Where other columns have gaps, a full one may be full by luck. This many gaps in as many rows would be no surprise. */
const UNSEEN_GAPS = 5;

function typeRule({ column, profile: { reading, count, distinct } }: Evidence): Rule | undefined {
  if (reading.type === "text" || count < LEAST_VALUES.type) return undefined;
  // Counts repeat. Whole numbers that seldom do are measurements, and the next may have a fraction.
  const isCount = count >= LEAST_VALUES.other && distinct > 1 && (distinct <= count / 3 || isNamedAsIdentifier(column));
  return { check: "type", column, type: reading.type === "integer" && !isCount ? "number" : reading.type };
}

/** A set is complete when each half of the file already has all of it, several times over. */
function allowedRule({ column, profile, sample }: Evidence): Rule | undefined {
  if (profile.distinct < 2 || profile.distinct > SET.mostValues) return undefined;
  const texts = sample.map(trimBlanks);
  const values = [...new Set(texts)].toSorted();
  const isComplete = halvesOf(texts).every((half) =>
    values.every((value) => half.filter((text) => text === value).length >= SET.leastInEachHalf),
  );
  return isComplete ? { check: "allowed", column, values } : undefined;
}

function formatRule({ column, sample }: Evidence): Rule | undefined {
  const format = (Object.keys(VALUE_FORMATS) as ValueFormat[]).find((name) =>
    sample.every((text) => VALUE_FORMATS[name].test(trimBlanks(text))),
  );
  return format && { check: "format", column, format };
}

function patternRule(evidence: Evidence): Rule | undefined {
  const pattern = codePattern(evidence);
  return pattern === undefined ? undefined : { check: "pattern", column: evidence.column, pattern };
}

function valueRule(evidence: Evidence): Rule | undefined {
  const { column, profile, sample } = evidence;
  if (sample.length < LEAST_VALUES.other) return undefined;
  if (profile.reading.type === "text") return formatRule(evidence) ?? allowedRule(evidence) ?? patternRule(evidence);
  if (isNamedAsIdentifier(column)) return profile.reading.type === "integer" ? patternRule(evidence) : undefined;
  const limits = sample.length < LEAST_VALUES.range ? undefined : roomyLimits(evidence);
  return limits && { check: "range", column, ...limits };
}

/** Amounts and names differ by chance too, so a key has to come first or be named as one. */
function mayBeKey({
  column,
  isFirst,
  profile: { reading, count, distinct, isEstimated },
  rowCount,
}: Evidence): boolean {
  if (count < rowCount || count < LEAST_VALUES.other || distinct < (isEstimated ? 0.9 : 1) * count) return false;
  return reading.type !== "number" && (isFirst || isNamedAsIdentifier(column));
}

function presentRule({ column, profile: { count }, rowCount }: Evidence, mayHaveGaps: boolean): Rule | undefined {
  if (count < rowCount || count < LEAST_VALUES.other) return undefined;
  return { check: "present", column, ...(mayHaveGaps && { tolerance: Number((UNSEEN_GAPS / count).toPrecision(1)) }) };
}

/** Rules that the next delivery should pass too, by column. They come from a sample, and have yet to be checked. */
export function candidateRules(columns: readonly Evidence[]): Rule[] {
  const keys = columns.filter(mayBeKey).slice(0, MOST_KEYS);
  const hasGaps = columns.some(({ profile, rowCount }) => profile.count < rowCount);
  return columns.flatMap((evidence) => {
    const unique: Rule | undefined = keys.includes(evidence)
      ? { check: "unique", columns: [evidence.column] }
      : undefined;
    return [presentRule(evidence, hasGaps && !unique), unique, typeRule(evidence), valueRule(evidence)].filter(
      (rule) => rule !== undefined,
    );
  });
}
