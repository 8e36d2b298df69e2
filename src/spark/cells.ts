import type { Warning } from "../core/errors.ts";
import { gapRules } from "../core/gaps/rules.ts";
import {
  bindContext,
  chooseContext,
  hasWeight,
  noWeight,
  vanishedColumns,
  vanishedWarnings,
  type Weighting,
} from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { ABSENT, MISSING, NOT_APPLICABLE, PRESENT } from "../core/summary/cells.ts";
import { field } from "./readers/reader.ts";
import { readerOf } from "./readers/registry.ts";
import { checkReading, type SourceColumn, type SparkSource } from "./source.ts";
import { alias, comment, listOf, literals, trimmed, view } from "./sql.ts";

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

/** A column in the view `cells`: the names of its text and of its letter. */
export interface SqlColumn extends SourceColumn {
  text: string;
  state: string;
  vanished: boolean;
}

export interface Cells {
  statements: string[];
  /** The source's, and then those that the recipe expects and the data lacks. */
  columns: SqlColumn[];
  weighting: Weighting;
  contextName: string;
  warnings: Warning[];
}

export const isPresent = (state: string): string => `${state} = '${PRESENT}'`;
export const isGap = (state: string): string => `${state} IN ('${MISSING}', '${ABSENT}')`;
export const applies = (state: string): string => `${state} <> '${NOT_APPLICABLE}'`;

/** Defines the view `cells`, in which each column has its text and its letter. */
export function cellsOf({ source, recipe, context: contextName }: SparkRequest, keepsCells = false): Cells {
  const makeReader = readerOf(source.read.format);
  checkReading(source);
  const reader = makeReader(source, keepsCells);
  const names = source.columns.map(({ name }) => name);
  const context = chooseContext(recipe, contextName);
  const vanished = vanishedColumns(recipe, context, names);
  const weighting = bindContext(context, [...names, ...vanished]);
  if (!hasWeight(weighting)) throw noWeight(context);
  const rules = gapRules(recipe, names);

  const own = source.columns.map((column, at) => ({
    ...column,
    ...(reader.cells[at] ?? { text: field([column.name]) }),
    ids: { text: alias("c", at, column.name), absent: alias("a", at, column.name), state: alias("s", at, column.name) },
  }));
  const isMissing = (at: number): string =>
    `coalesce(${trimmed(own[at]!.ids.text)}, '') IN (${literals(["", ...own[at]!.markers])})`;
  const texts = own.flatMap(({ text, isAbsent, ids }) => [
    `${text} AS ${ids.text}`,
    ...(isAbsent ? [`${isAbsent} AS ${ids.absent}`] : []),
  ]);
  const states = own.map(({ isAbsent, ids }, at) => {
    const { on, test } = rules.conditions.find(({ column }) => column === at) ?? {};
    const fails = test
      ? ` OR ${test.wanted ? "NOT " : ""}${trimmed(own[on!]!.ids.text)} IN (${literals(["", ...test.values])})`
      : "";
    const cases = [
      ...(on === undefined ? [] : [`WHEN ${isMissing(on)}${fails} THEN '${NOT_APPLICABLE}'`]),
      ...(isAbsent ? [`WHEN ${ids.absent} THEN '${ABSENT}'`] : []),
      `WHEN ${isMissing(at)} THEN '${MISSING}'`,
    ];
    return `CASE ${cases.join("\n    ")} ELSE '${PRESENT}' END AS ${ids.state}`;
  });
  const legend = `Each cell gets a letter: ${PRESENT} present, ${MISSING} missing, ${ABSENT} absent from its record, ${NOT_APPLICABLE} not applicable.`;
  return {
    statements: [
      ...SETTINGS.map((setting) => `SET ${setting}`),
      ...reader.statements,
      view("texts", `SELECT spaces,\n${listOf(texts)}\nFROM ${reader.from}`),
      `${comment(legend)}\n${view("cells", `SELECT *,\n${listOf(states)}\nFROM texts`)}`,
    ],
    columns: [
      ...source.columns.map((column, at) => ({
        ...column,
        text: own[at]!.ids.text,
        state: own[at]!.ids.state,
        vanished: false,
      })),
      ...vanished.map((name) => ({
        name,
        type: "text" as const,
        markers: [],
        text: "CAST(NULL AS STRING)",
        state: `'${ABSENT}'`,
        vanished: true,
      })),
    ],
    weighting,
    contextName: context.name,
    warnings: [...rules.warnings, ...vanishedWarnings(vanished, names)],
  };
}

/** Statements as one script. */
export const scriptOf = (statements: readonly string[]): string =>
  statements.map((statement) => (statement.startsWith("SET ") ? `${statement};\n` : `\n${statement};\n`)).join("");
