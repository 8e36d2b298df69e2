import { rangeOf } from "../../core/filter/compare.ts";
import { VALUE_FORMATS } from "../../core/rules/formats.ts";
import { listedValues } from "../../core/rules/listed-values.ts";
import type { Check, RuleOf } from "../../core/rules/registry.ts";
import { allowedKeys } from "../../core/rules/checks/allowed.ts";
import { rangeReading } from "../../core/rules/checks/range.ts";
import { formatCount, quoted } from "../../core/wording.ts";
import { isPresent, ROW_ORDER, type SqlColumn } from "../cells.ts";
import { literal, refusal, trimmed } from "../sql.ts";
import { among, membershipSql, withinSql } from "../values/filter.ts";
import { spaceTrimmed } from "../values/reading.ts";
import { javaPattern } from "../values/regex.ts";
import { cellValueSql, type SparkCheck, type SqlRuleInputs, spelledValueSql } from "./check.ts";
import { compare } from "./compare.ts";
import { readerSql } from "./spelling.ts";

/** A reference list is written into the script. */
const MOST_LISTED = 200_000;

const savedText = ({ text }: SqlColumn, trim: boolean | undefined): string => (trim ? spaceTrimmed(text) : text);

/** The checked rows that have the same texts in these columns. Any other row is alone, so that no task gets them all. */
const equalRows = (columns: readonly SqlColumn[], { isChecked }: SqlRuleInputs): string =>
  `PARTITION BY ${[`if(${isChecked}, NULL, ${ROW_ORDER})`, ...columns.map(({ text }) => `coalesce(${trimmed(text)}, '')`)].join(",\n    ")}`;

/** The SQL of every kind of rule. */
export const SPARK_CHECKS: { [K in Check]: SparkCheck<RuleOf<K>> } = {
  present: (_, { column }) => isPresent(column.state),

  async type({ type, spelling }, inputs) {
    const value = spelling
      ? spelledValueSql(spelling, inputs)
      : cellValueSql(inputs.column, await inputs.readingOf(0, type));
    return `${value} IS NOT NULL`;
  },

  format: ({ format }, { column }) => `${readerSql(trimmed(column.text), VALUE_FORMATS[format].read)} IS NOT NULL`,

  async range(rule, inputs) {
    const range = rangeOf(rule, await rangeReading(rule, inputs))!;
    return withinSql(
      rule.spelling ? spelledValueSql(rule.spelling, inputs) : cellValueSql(inputs.column, range.reading),
      range,
    );
  },

  length: ({ min = 0, max = 2 ** 31 - 1, trim }, { column }) =>
    `length(${savedText(column, trim)}) BETWEEN ${min} AND ${max}`,

  pattern: ({ pattern, trim }, { column }) =>
    `${savedText(column, trim)} RLIKE ${literal(javaPattern(pattern).source)}`,

  async allowed({ values, spelling }, inputs) {
    const { text } = inputs.column;
    if (spelling) {
      const { texts, keys } = allowedKeys(values, spelling);
      return `${among(spaceTrimmed(text), [...texts])} OR ${among(`${spelledValueSql(spelling, inputs)} + 0D`, [...keys])}`;
    }
    const own = await inputs.readingOf(0);
    const hasNumbers = own.type === "text" && values.some((value) => typeof value === "number");
    const reading = hasNumbers ? await inputs.readingOf(0, "number") : own;
    return membershipSql(trimmed(text), listedValues(values, reading), reading);
  },

  async reference({ file, key }, { column, readingOf, referenceValues }) {
    const [listed, reading] = [await referenceValues(file, key), await readingOf(0)];
    if (listed.length > MOST_LISTED)
      throw refusal(
        `the list in ${quoted(file)}, which has over ${formatCount(MOST_LISTED)} values`,
        "Run without Spark.",
      );
    return membershipSql(trimmed(column.text), listedValues(listed, reading), reading);
  },

  compare,

  unique: (_, inputs) => `row_number() OVER (${equalRows(inputs.columns, inputs)} ORDER BY ${ROW_ORDER}) = 1`,

  consistent: (_, inputs) =>
    `2 * count(*) OVER (${equalRows([...inputs.columns.slice(1), inputs.column], inputs)})\n    > count(*) OVER (${equalRows(inputs.columns.slice(1), inputs)})`,
};
