import type { Warning } from "../errors.ts";
import { presentCells } from "../gaps/completeness.ts";
import { hasBit } from "../gaps/patterns.ts";
import { columnSettings } from "../gaps/rules.ts";
import { uniqueNames } from "../names.ts";
import type { Recipe } from "../recipe/schema.ts";
import { type FilledCells, filledValue, hasColumn, type Stage } from "../steps/stage.ts";
import type { Table } from "../table.ts";
import type { DecimalMark } from "../values/number.ts";
import { formatScore } from "../wording.ts";
import type { NumberColumns } from "./numbers.ts";

export const SCORE_COLUMNS = { fields: "complete_fields", score: "completeness_score" };

export const flagName = (name: string): string => `${name}_filled`;

/** What the steps did, as `lacuna clean` prints it. */
export interface CleanReport {
  rowsIn: number;
  rowsOut: number;
  filled: number;
  scoreBefore: number | null;
  scoreAfter: number | null;
  droppedColumns: string[];
}

export interface AddedColumn {
  name: string;
  cellOf(row: number): string | null;
}

/** What an export holds, in terms that every writer understands. */
export interface ExportPlan {
  /** The source's columns that stay, in file order. */
  columns: readonly number[];
  added: readonly AddedColumn[];
  rowCount: number;
  includes(row: number): boolean;
  /** For each source column that a step has filled: a row's new cell, or undefined where the cell is as it was. */
  edits: ReadonlyMap<number, (row: number) => string | null | undefined>;
  /** The source's columns that the recipe declares to be text, whatever they look like. */
  textColumns: ReadonlySet<number>;
  numbers: NumberColumns | undefined;
  /** True for a cell that is missing, as opposed to one whose text is a value. */
  isGap(row: number, column: number): boolean;
  /** Undefined leaves it to the writer: a same-format copy is left alone, other delimited output is escaped. */
  escapeFormulas: boolean | undefined;
}

function scoreColumns({ patterns, rowPatterns, columns, scores }: Stage, decimal: DecimalMark): AddedColumn[] {
  const scoreTexts: string[] = [];
  // Beside decimal commas, 1.000 would be read as a thousand.
  const scoreText = (pattern: number): string => formatScore(scores[pattern]!).replace(".", decimal);
  return [
    { name: SCORE_COLUMNS.fields, cellOf: (row) => String(presentCells(patterns, rowPatterns.of(row), columns)) },
    {
      name: SCORE_COLUMNS.score,
      cellOf: (row) => (scoreTexts[rowPatterns.of(row)] ??= scoreText(rowPatterns.of(row))),
    },
  ];
}

type Fills = [FilledCells, ...FilledCells[]];

/** The fills of each remaining column, in the order of their first steps. */
function fillsByColumn(stage: Stage): Fills[] {
  const byName = new Map<string, Fills>();
  for (const fill of stage.fills) {
    if (fill.column === null || hasColumn(stage, fill.column))
      byName.set(fill.name, [...(byName.get(fill.name) ?? []), fill] as Fills);
  }
  return [...byName.values()];
}

/** The chosen rows as they are at `stage`. */
export function planExport(
  table: Table,
  stage: Stage,
  rows: Pick<ExportPlan, "rowCount" | "includes">,
  recipe: Recipe,
  numbers?: NumberColumns,
): ExportPlan {
  const { output = {} } = recipe;
  const settings = columnSettings(
    recipe,
    table.columns.map(({ name }) => name),
  );
  const columns = table.columns.flatMap((_, column) => (hasColumn(stage, column) ? [column] : []));
  const fills = fillsByColumn(stage);
  const isOwn = ([{ column }]: Fills): boolean => column !== null && column < table.columns.length;
  const added: AddedColumn[] = [
    ...fills
      .filter((own) => !isOwn(own))
      .map((own) => ({ name: own[0].name, cellOf: (row: number) => filledValue(own, row) ?? null })),
    ...(output.flagFilled ? fills : []).map((own) => ({
      name: flagName(own[0].name),
      cellOf: (row: number) => String(filledValue(own, row) !== undefined),
    })),
    ...(output.scoreColumns ? scoreColumns(stage, numbers?.readings ? "." : table.read.decimal) : []),
  ];
  const edited = fills.filter((own) => isOwn(own) && own.some(({ rows: filled }) => filled.length > 0));
  // A file that was exported before already has columns of these names.
  const names = uniqueNames([
    ...columns.map((column) => table.columns[column]!.name),
    ...added.map(({ name }) => name),
  ]);
  const { patterns, rowPatterns } = stage;
  return {
    ...rows,
    columns,
    added: added.map((column, at) => ({ ...column, name: names[columns.length + at]! })),
    edits: new Map(edited.map((own) => [own[0].column!, (row: number) => filledValue(own, row)])),
    textColumns: new Set(columns.filter((column) => settings.get(column)?.type === "text")),
    numbers,
    isGap: (row, column) => hasBit(patterns.missing, patterns.words, rowPatterns.of(row), column),
    escapeFormulas: output.escapeFormulas,
  };
}

/** True when the plan writes the table just as it is. */
export const changesNothing = (plan: ExportPlan, table: Table): boolean =>
  plan.rowCount === table.rowCount &&
  plan.columns.length === table.columns.length &&
  plan.added.length === 0 &&
  plan.edits.size === 0;

/** For an export in `written` of a text that was saved in `saved`. */
export const encodingWarnings = (saved: string, written: string): Warning[] =>
  saved === written ? [] : [{ code: "encoding-changed", message: `The source is ${saved}; the export is UTF-8.` }];
