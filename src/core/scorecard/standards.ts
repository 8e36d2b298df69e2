import type { DeclaredColumn } from "../metadata/types.ts";
import type { ColumnSettings } from "../recipe/schema.ts";
import type { ColumnType } from "../values/types.ts";
import { listed, quoted, shortened } from "../wording.ts";
import { describeSpelling } from "./spelling.ts";

/** What a column's present values must meet. */
export type Standard = Pick<
  ColumnSettings,
  "type" | "spelling" | "pattern" | "allowed" | "min" | "max" | "minLength" | "maxLength"
>;

const TYPE_WORDS: Record<ColumnType, string> = {
  text: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "yes or no",
  date: "a date",
};

/** The recipe's word counts over the portal's. Null when there is nothing to meet, as for plain text. */
export function standardOf(own: ColumnSettings | undefined, declared: DeclaredColumn | undefined): Standard | null {
  const { spelling, pattern, allowed, min, max, minLength, maxLength } = own ?? {};
  const type = own?.type ?? declared?.type;
  const parts = Object.entries({
    type: type === "text" ? undefined : type,
    spelling,
    pattern,
    allowed,
    min,
    max,
    minLength,
    maxLength,
  });
  const given = parts.filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : null;
}

function between(low: string | number | undefined, high: string | number | undefined): string | undefined {
  if (low === undefined) return high === undefined ? undefined : `at most ${high}`;
  return high === undefined ? `at least ${low}` : low === high ? `exactly ${low}` : `from ${low} to ${high}`;
}

/** Such as "a whole number, at least 0". */
export function describeStandard({
  type,
  spelling,
  pattern,
  allowed,
  min,
  max,
  minLength,
  maxLength,
}: Standard): string {
  const length = between(minLength, maxLength);
  const values = allowed?.map((value) => quoted(String(value)));
  return [
    spelling ? describeSpelling(spelling) : type && TYPE_WORDS[type],
    between(min, max),
    length && `${length} characters`,
    pattern !== undefined && `matching ${shortened(pattern, 120)}`,
    values &&
      `one of ${listed(values, values.length, 8).replace(/ and ("(?:[^"\\]|\\.)*")$/, " or $1") || "no values"}`,
  ]
    .filter(Boolean)
    .join(", ");
}
