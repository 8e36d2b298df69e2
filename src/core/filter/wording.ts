import { OUTER_BLANK_PATTERN } from "../values/white-space.ts";
import { alternatives, formatCount, quoted } from "../wording.ts";
import type { FilterCondition, FilterValue } from "./condition.ts";

export const NOT_ISO_DATE_PATTERN = String.raw`^(?!\d{4}-\d\d-\d\d)`;

/** The patterns that Lacuna writes itself, which a user should not have to read. */
const PATTERN_PHRASES = new Map([
  [OUTER_BLANK_PATTERN, "has outer spaces"],
  [NOT_ISO_DATE_PATTERN, "is not written as year-month-day"],
]);

/** Such as `"a", "b" or 4 more`. */
export function anyOf(values: readonly FilterValue[], most = 3): string {
  const named = values.slice(0, most).map((value) => (typeof value === "string" ? quoted(value) : `${value}`));
  if (values.length > most) named.push(`${formatCount(values.length - most)} more`);
  return alternatives(named) || "in an empty list";
}

function limits({ min, max }: FilterCondition): string | false {
  if (min === undefined) return max !== undefined && `is at most ${max}`;
  return max === undefined ? `is at least ${min}` : `is from ${min} to ${max}`;
}

/** Such as `qty is at least 2 and is not 5`. */
export function describeCondition(condition: FilterCondition): string {
  const { column, notIn, contains, matches, present, valid } = condition;
  const parts = [
    present !== undefined && (present ? "is present" : "is missing"),
    condition.in && `is ${anyOf(condition.in)}`,
    limits(condition),
    notIn && `is not ${anyOf(notIn)}`,
    contains !== undefined && `contains ${quoted(contains)}`,
    matches !== undefined && (PATTERN_PHRASES.get(matches) ?? `matches /${matches}/`),
    valid !== undefined && (valid ? "is valid" : "is invalid"),
  ];
  return `${column} ${parts.filter(Boolean).join(" and ") || "is anything"}`;
}
