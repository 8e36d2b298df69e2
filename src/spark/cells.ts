import type { Warning } from "../core/errors.ts";
import type { BoundCondition } from "../core/gaps/conditions.ts";
import { gapRules } from "../core/gaps/rules.ts";
import {
  bindContext,
  chooseContext,
  hasWeight,
  noWeight,
  vanishedColumns,
  vanishedWarnings,
} from "../core/recipe/contexts.ts";
import type { Weighting } from "../core/score/weighting.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import type { Context, Recipe } from "../core/recipe/schema.ts";
import type { RuleInputs } from "../core/rules/rule.ts";
import { ruleWarnings } from "../core/rules/warnings.ts";
import { ABSENT, INVALID, MISSING, NOT_APPLICABLE, PRESENT } from "../core/summary/cells.ts";
import type { Column } from "../core/table/table.ts";
import { fileChecks, fileNameSql } from "./folders.ts";
import { field, pathOf, type SourceCell } from "./readers/reader.ts";
import { readerOf } from "./readers/registry.ts";
import { caseSetting, opening, type Version } from "./settings.ts";
import { checkReading, type SourceColumn, type SparkSource } from "./source.ts";
import { alias, comment, listOf, literals, trimmed, view } from "./sql.ts";
import type { SampleFill, SampleReading } from "./values/readings.ts";

export interface SparkRequest {
  source: SparkSource;
  recipe: Recipe;
  context?: string | undefined;
  /** For a job that needs more than others do. */
  oldestSpark?: Version | undefined;
  sampleReading?: SampleReading;
  sampleFill?: SampleFill;
  referenceValues: RuleInputs["referenceValues"];
}

/** A column in the view `cells`. `state` names its letter. */
export interface SqlColumn extends SourceColumn, SourceCell, Pick<Column, "decimal" | "convertedTo"> {
  state: string;
  condition?: BoundCondition | undefined;
  vanished: boolean;
  origin?: NonNullable<Column["origin"]>;
  /** True in the rows where it is present and breaks an error-level rule. `state` is P there. */
  isInvalid?: string | undefined;
  /** Set once a step has renamed it. Rules go by this name. */
  firstName?: string;
  isDropped?: boolean;
}

export interface Cells {
  statements: string[];
  /** The last of their views. */
  from: string;
  /** The source's, and then those that the recipe expects and the data lacks. */
  columns: SqlColumn[];
  weighting: Weighting;
  context: Context;
  contextName: string;
  read: ReadInfo;
  warnings: Warning[];
}

export const isPresent = (state: string): string => `${state} = '${PRESENT}'`;
export const isGap = (state: string): string => `${state} IN ('${MISSING}', '${ABSENT}')`;
export const applies = (state: string): string => `${state} <> '${NOT_APPLICABLE}'`;

/** The letter that scores go by. */
export const letterOf = ({ state, isInvalid }: SqlColumn): string =>
  isInvalid ? `if(${isInvalid}, '${INVALID}', ${state})` : state;

/**
 * A column that sorts rows as they are saved: by the file's path, the part of it that one task reads, and the place in
 * that. `id` counts a part's rows without gaps. Spark computes it only for a job that reads it.
 */
export const ROW_ORDER = "row_order";

/** A view of the catalogue may join tables, and Spark then refuses to name a row's file. */
function rowPlace({ location }: SparkSource): string {
  const [file, part] = location ? ["input_file_name()", "input_file_block_start()"] : ["''", "spark_partition_id()"];
  return `named_struct('file', ${file}, 'part', ${part}, 'id', monotonically_increasing_id())`;
}

export const NO_TEXT = "CAST(NULL AS STRING)";

/** A column that the data lacks. */
export const absentColumn = (name: string): SqlColumn => ({
  name,
  type: "text",
  markers: [],
  text: NO_TEXT,
  isAbsent: "true",
  state: `'${ABSENT}'`,
  vanished: true,
});

/** As `isMissing` judges it. */
export const isMissingSql = ({ text, markers }: SqlColumn): string =>
  `coalesce(${trimmed(text)}, '') IN (${literals(["", ...markers])})`;

/** The opposite of `conditionHolds`. */
function conditionFails({ on, test }: BoundCondition, columns: readonly SqlColumn[]): string {
  const isMissing = isMissingSql(columns[on]!);
  if (!test) return isMissing;
  const text = trimmed(columns[on]!.text);
  const starts = test.prefixes.map((prefix) => ` OR startswith(${text}, ${literals([prefix])})`).join("");
  return `${isMissing} OR ${test.wanted ? "NOT " : ""}(${text} IN (${literals(["", ...test.values])})${starts})`;
}

/** A column's letter, from its own text and from that of the column among `columns` which its condition reads. */
export function stateSql(column: SqlColumn, columns: readonly SqlColumn[]): string {
  const { condition, isAbsent } = column;
  const cases = [
    ...(condition ? [`WHEN ${conditionFails(condition, columns)} THEN '${NOT_APPLICABLE}'`] : []),
    ...(isAbsent ? [`WHEN ${isAbsent} THEN '${ABSENT}'`] : []),
    `WHEN ${isMissingSql(column)} THEN '${MISSING}'`,
  ];
  return `CASE ${cases.join("\n    ")} ELSE '${PRESENT}' END`;
}

/** Defines the view `cells`, in which each column has its text and its letter. */
export function cellsOf(
  { source, recipe, context: contextName, oldestSpark }: SparkRequest,
  keepsCells = false,
): Cells {
  const makeReader = readerOf(source.read.format);
  checkReading(source);
  const reader = makeReader(source, keepsCells);
  const names = source.columns.map(({ name }) => name);
  const context = chooseContext(recipe, contextName);
  const vanished = vanishedColumns(recipe, context, names);
  const weighting = bindContext(context, [...names, ...vanished], recipe.read?.sourceColumn);
  if (!hasWeight(weighting)) throw noWeight(context);
  const rules = gapRules(recipe, names, source.read.decimal);

  // A copy in Parquet takes its values from the record itself.
  const texts = [
    `${rowPlace(source)} AS ${ROW_ORDER}`,
    ...(keepsCells && source.read.format === "parquet" ? ["r"] : []),
  ];
  const own = source.columns.map((column, at): SqlColumn => {
    const { text, isAbsent, isNested, isString }: SourceCell = reader.cells[at] ?? {
      text: column.name === source.sourceColumn ? fileNameSql(source) : field([column.name]),
    };
    const select = (prefix: string, expression: string): string => {
      const id = alias(prefix, at, column.name);
      texts.push(`${expression} AS ${id}`);
      return id;
    };
    return {
      ...column,
      text: select("c", text),
      isAbsent: isAbsent && select("a", isAbsent),
      isNested: isNested && select("n", isNested),
      isString: isString && select("q", isString),
      state: alias("s", at, column.name),
      condition: rules.conditions.find((condition) => condition.column === at),
      vanished: false,
    };
  });
  const columns = [...own, ...vanished.map((name): SqlColumn => ({ ...absentColumn(name), origin: "expected" }))];
  const states = own.map((column) => `${stateSql(column, own)} AS ${column.state}`);
  const legend = `Each cell gets a letter: ${PRESENT} present, ${MISSING} missing, ${ABSENT} absent from its record, ${NOT_APPLICABLE} not applicable.`;
  return {
    statements: [
      ...opening(oldestSpark),
      ...caseSetting(source.columns.map(pathOf)),
      ...(source.checksFiles && !source.table ? fileChecks(source) : []),
      ...reader.statements,
      view("texts", `SELECT spaces,\n${listOf(texts)}\nFROM ${reader.from}`),
      `${comment(legend)}\n${view("cells", `SELECT *,\n${listOf(states)}\nFROM texts`)}`,
    ],
    from: "cells",
    columns,
    weighting,
    context,
    contextName: context.name,
    read: source.read,
    warnings: [
      ...rules.warnings,
      ...vanishedWarnings(vanished, names),
      ...ruleWarnings(recipe, { columns, countedUnder: undefined }),
    ],
  };
}

/** Statements as one script. */
export const scriptOf = (statements: readonly string[]): string =>
  statements.map((statement) => (statement.startsWith("SET ") ? `${statement};\n` : `\n${statement};\n`)).join("");
