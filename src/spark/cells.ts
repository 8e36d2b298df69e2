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
import { isError } from "../core/rules/registry.ts";
import { ruleName } from "../core/rules/wording.ts";
import { listed, quoted } from "../core/wording.ts";
import { ABSENT, MISSING, NOT_APPLICABLE, PRESENT } from "../core/summary/cells.ts";
import { field, type SourceCell } from "./readers/reader.ts";
import { readerOf } from "./readers/registry.ts";
import { checkReading, type SourceColumn, type SparkSource } from "./source.ts";
import { alias, comment, listOf, literals, refusal, trimmed, view } from "./sql.ts";

/** Without these, a cluster's defaults could change what the text of a job means. */
const SETTINGS = [
  "spark.sql.variable.substitute = false",
  "spark.sql.parser.escapedStringLiterals = false",
  "spark.sql.ansi.enabled = true",
  "spark.sql.legacy.sizeOfNull = false",
  "spark.sql.caseSensitive = true",
  "spark.sql.session.timeZone = UTC",
  "spark.sql.legacy.javaCharsets = true",
  "spark.sql.sources.partitionColumnTypeInference.enabled = false",
];

export interface SparkRequest {
  source: SparkSource;
  recipe: Recipe;
  context?: string | undefined;
}

/** A column in the view `cells`. `state` names its letter. */
export interface SqlColumn extends SourceColumn, SourceCell {
  state: string;
  condition?: BoundCondition | undefined;
  vanished: boolean;
}

export interface Cells {
  statements: string[];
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

/** A column that sorts rows by the path of their file, and then as that file has them. */
export const ROW_ORDER = "row_order";
const ROW_PLACE = `named_struct('file', input_file_name(), 'block', input_file_block_start(), 'row', monotonically_increasing_id()) AS ${ROW_ORDER}`;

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

/** Spark's scores would leave their invalid cells out. Warnings move no score. */
function refuseRules({ rules = [] }: Recipe): void {
  const names = rules.filter(isError).map((rule) => quoted(ruleName(rule)));
  if (names.length === 0) return;
  throw refusal(
    `the ${names.length === 1 ? "rule" : "rules"} ${listed(names)}`,
    'Run without Spark, or give each rule "level": "warning", which leaves the score alone.',
  );
}

/** Defines the view `cells`, in which each column has its text and its letter. */
export function cellsOf({ source, recipe, context: contextName }: SparkRequest, keepsCells = false): Cells {
  refuseRules(recipe);
  const makeReader = readerOf(source.read.format);
  checkReading(source);
  const reader = makeReader(source, keepsCells);
  const names = source.columns.map(({ name }) => name);
  const context = chooseContext(recipe, contextName);
  const vanished = vanishedColumns(recipe, context, names);
  const weighting = bindContext(context, [...names, ...vanished]);
  if (!hasWeight(weighting)) throw noWeight(context);
  const rules = gapRules(recipe, names, source.read.decimal);

  const texts: string[] = [];
  const own = source.columns.map((column, at): SqlColumn => {
    const { text, isAbsent, isNested }: SourceCell = reader.cells[at] ?? { text: field([column.name]) };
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
      state: alias("s", at, column.name),
      condition: rules.conditions.find((condition) => condition.column === at),
      vanished: false,
    };
  });
  const states = own.map((column) => `${stateSql(column, own)} AS ${column.state}`);
  const legend = `Each cell gets a letter: ${PRESENT} present, ${MISSING} missing, ${ABSENT} absent from its record, ${NOT_APPLICABLE} not applicable.`;
  return {
    statements: [
      ...SETTINGS.map((setting) => `SET ${setting}`),
      ...reader.statements,
      view("texts", `SELECT spaces,\n${listOf([ROW_PLACE, ...texts])}\nFROM ${reader.from}`),
      `${comment(legend)}\n${view("cells", `SELECT *,\n${listOf(states)}\nFROM texts`)}`,
    ],
    columns: [...own, ...vanished.map(absentColumn)],
    weighting,
    context,
    contextName: context.name,
    read: source.read,
    warnings: [...rules.warnings, ...vanishedWarnings(vanished, names)],
  };
}

/** Statements as one script. */
export const scriptOf = (statements: readonly string[]): string =>
  statements.map((statement) => (statement.startsWith("SET ") ? `${statement};\n` : `\n${statement};\n`)).join("");
