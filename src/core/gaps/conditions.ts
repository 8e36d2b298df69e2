import { KEPT_CHARACTERS } from "../profile/value-table.ts";
import type { DecimalMark } from "../values/number.ts";
import { trimBlanks } from "../values/white-space.ts";

/** Databases print decimals of up to this scale, and a double has fewer digits. */
const MOST_DECIMALS = 18;

/** A trimmed cell is found if it is one of `values`, or starts with one of `prefixes`. */
export interface ConditionTest {
  values: string[];
  prefixes: string[];
  wanted: boolean;
}

/** `column` applies only in rows where the cell of `on` is present and, if there is a test, passes it. */
export interface BoundCondition {
  column: number;
  on: number;
  test: ConditionTest | null;
}

/** A number with any count of closing zeros. Listing them lets the scanner and Spark go on comparing text. */
function spellingsOf(value: string | number | boolean, decimal: DecimalMark): string[] {
  const text = trimBlanks(String(value));
  const written = typeof value === "number" ? text.replace(".", decimal) : text;
  const [, whole, mark = decimal, fraction = ""] = /^(-?(?:0|[1-9]\d*))(?:([.,])(\d+))?$/.exec(written) ?? [];
  if (whole === undefined || mark !== decimal) return [text];
  const digits = fraction.replace(/0+$/, "");
  const padded = Array.from({ length: MOST_DECIMALS + 1 }, (_, length) => digits.padEnd(length, "0"));
  return [text, ...padded.map((each) => (each === "" ? whole : whole + decimal + each))];
}

/** Lists show a long value by its start and an ellipsis, and that form stands for whatever starts so. */
const isCut = (value: string): boolean =>
  value.endsWith("…") && value.length >= KEPT_CHARACTERS - 1 && value.length <= KEPT_CHARACTERS;

export function conditionTest(
  given: readonly (string | number | boolean)[],
  wanted: boolean,
  decimal: DecimalMark,
): ConditionTest {
  const values = [...new Set(given.flatMap((value) => spellingsOf(value, decimal)))];
  return { values, prefixes: values.filter(isCut).map((value) => value.slice(0, -1)), wanted };
}

export const hasPrefix = ({ prefixes }: ConditionTest, text: string): boolean =>
  prefixes.some((prefix) => text.startsWith(prefix));

/** `text` is the trimmed cell of `on`, or undefined where that is missing. The scanner does the same on bytes. */
export const conditionHolds = ({ test }: BoundCondition, text: string | undefined): boolean =>
  text !== undefined && (!test || (test.values.includes(text) || hasPrefix(test, text)) === test.wanted);
