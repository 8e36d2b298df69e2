import { exactKey, type Range, rangeOf, TEXT_READING, widened } from "../../core/filter/compare.ts";
import {
  comparesValues,
  type Filter,
  type FilterCondition,
  type FilterValue,
  testsOf,
} from "../../core/filter/condition.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { isPresent, type SqlColumn } from "../cells.ts";
import { double, joined, letting, literal, literals, trimmed } from "../sql.ts";
import { containsSql } from "./contains.ts";
import { valueSql } from "./reading.ts";
import { javaPattern, MARK, matchesSql, replacedSql } from "./regex.ts";

/** A longer list is one text and a join, since Spark plans each literal by itself. */
const MOST_LITERALS = 1000;

/** Whether text, or a DOUBLE, is one of the keys. */
export function among(value: string, keys: readonly string[] | readonly number[]): string {
  const isText = typeof keys[0] === "string";
  if (keys.length === 0) return "false";
  if (keys.length <= MOST_LITERALS || keys.some((key) => String(key).includes(MARK)))
    return `${value} IN (${isText ? literals(keys as string[]) : (keys as number[]).map(double).join(", ")})`;
  const list = `explode(split(${literal(keys.join(MARK))}, ${literal(MARK)}))`;
  return `${value} IN (SELECT ${isText ? "col" : "double(col)"} FROM ${list})`;
}

/** Whether trimmed text is a whole number of which a double may lose digits. */
export const isLongWhole = (text: string): string => matchesSql(text, /^-?0*[1-9]\d{15,}$/);

/** As `membership` tests trimmed text. It may be NULL for false. */
export function membershipSql(text: string, values: readonly FilterValue[], reading: ValueReading): string {
  const keys = [...new Set(values.map(exactKey(reading)))];
  const [texts, numbers] = [
    keys.filter((key) => typeof key === "string"),
    keys.filter((key) => typeof key === "number"),
  ];
  const truths = reading.type === "boolean" ? values.filter((value) => typeof value === "boolean").map(Number) : [];
  const long = keys.flatMap((key) =>
    typeof key === "bigint" || (Number.isInteger(key) && Math.abs(Number(key)) >= 1e15) ? String(BigInt(key)) : [],
  );
  // Adding 0 makes -0 the 0 that a set holds.
  const byValue = among(`${valueSql(text, widened(reading))} + 0D`, [...numbers, ...truths]);
  const byDigits = among(replacedSql(text, /^(-?)0+/, "$1"), long);
  const tests = [among(text, texts), long.length > 0 ? `if(${isLongWhole(text)}, ${byDigits}, ${byValue})` : byValue];
  return `(${joined(
    tests.filter((test) => test !== "false"),
    "OR",
    "false",
  )})`;
}

/** Whether a value is within a range. The result may be NULL for false. */
export const withinSql = (value: string, { low, high }: Range): string =>
  letting("cell_value", value, `cell_value BETWEEN ${double(low)} AND ${double(high)}`);

/** What a filter needs to know. The last two are asked only for a condition that depends on them. */
export interface FilterInputs<Column extends SqlColumn> {
  columnOf(condition: FilterCondition): Column;
  readingOf(column: Column): ValueReading | Promise<ValueReading>;
  /** True in the rows whose cell breaks a rule, of either level. */
  breaksRule?(column: Column): string | Promise<string>;
}

/** As `judgesOf` tests a cell. It is never NULL. */
function conditionSql(
  condition: FilterCondition,
  { text, state }: SqlColumn,
  reading: ValueReading,
  breaksRule = "false",
): string {
  const { present, valid, in: wanted, notIn, contains, matches } = condition;
  const range = rangeOf(condition, reading);
  const tests = [
    present === false && `NOT ${isPresent(state)}`,
    (present === true || testsOf(condition).some((test) => test !== "present")) && isPresent(state),
    valid !== undefined && `${valid ? "NOT " : ""}(${breaksRule})`,
    range && withinSql(valueSql(trimmed(text), range.reading), range),
    wanted && membershipSql(trimmed(text), wanted, reading),
    notIn && `NOT coalesce(${membershipSql(trimmed(text), notIn, reading)}, false)`,
    contains && containsSql(text, contains),
    matches !== undefined && `${text} RLIKE ${literal(javaPattern(matches).source)}`,
  ].filter((test): test is string => Boolean(test));
  return `coalesce(${joined(tests, "AND", "true")}, false)`;
}

/** True in the rows that meet every condition, and never NULL. */
export async function filterSql<Column extends SqlColumn>(
  filter: Filter,
  inputs: FilterInputs<Column>,
): Promise<string> {
  const tests: string[] = [];
  for (const condition of filter) {
    const column = inputs.columnOf(condition);
    const reading = comparesValues(condition) ? await inputs.readingOf(column) : TEXT_READING;
    const breaksRule = condition.valid === undefined ? undefined : await inputs.breaksRule?.(column);
    tests.push(conditionSql(condition, column, reading, breaksRule));
  }
  return `(${joined(tests, "AND", "true")})`;
}
