import type { RuleInputs } from "../../core/rules/rule.ts";
import { describeSpelling, NATIVE_TYPES, type Spelling, spellingReader } from "../../core/scorecard/spelling.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import type { SqlColumn } from "../cells.ts";
import { refusal, trimmed } from "../sql.ts";
import { spaceTrimmed, valueSql } from "../values/reading.ts";
import { spellingSql } from "./spelling.ts";

export interface SqlRuleInputs extends Pick<RuleInputs, "readingOf" | "referenceValues"> {
  /** The columns that the rule reads, and the first of them. */
  columns: readonly SqlColumn[];
  column: SqlColumn;
  /** True in the rows that it checks. */
  isChecked: string;
  /** The format gives its cells types, as JSON and Parquet do. */
  isTyped: boolean;
}

/** SQL that is true in a checked row that passes, and false or NULL in one that does not. It may throw a `refusal`. */
export type SparkCheck<R> = (rule: R, inputs: SqlRuleInputs) => string | Promise<string>;

/** As `valueReader` reads a cell. */
export const cellValueSql = ({ text }: SqlColumn, reading: ValueReading): string =>
  valueSql(reading.type === "boolean" ? spaceTrimmed(text) : trimmed(text), reading);

/** As `spelledReader` reads the rule's cell. That passes over a typed cell's spelling, and here cells are only text. */
export function spelledValueSql(spelling: Spelling, { column, isTyped }: SqlRuleInputs): string {
  const value =
    spellingReader(spelling) &&
    !(isTyped && NATIVE_TYPES[spelling.type]) &&
    spellingSql(spaceTrimmed(column.text), spelling);
  if (value) return value;
  throw refusal(`${describeSpelling(spelling)} in this format`, 'Take out the "spelling", or run without Spark.');
}
