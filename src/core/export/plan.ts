import type { Warning } from "../errors.ts";
import { presentCells } from "../gaps/completeness.ts";
import { hasBit } from "../gaps/patterns.ts";
import { columnSettings } from "../gaps/rules.ts";
import { uniqueNames } from "../names.ts";
import type { Recipe } from "../recipe/schema.ts";
import type { ScoredTable } from "../score/scored-table.ts";
import { editedCell, editsByColumn, isFilled } from "../table/edits.ts";
import { type Column, fileColumns, keepsColumn, keptColumns, sourceColumn, type Table } from "../table/table.ts";
import type { CellType } from "../values/cell-type.ts";
import type { DecimalMark } from "../values/number.ts";
import { formatScore, listed, quoted } from "../wording.ts";
import type { NumberColumns } from "./numbers.ts";

export const SCORE_COLUMNS = { fields: "complete_fields", score: "completeness_score" };

export const flagName = (name: string): string => `${name}_filled`;

/** What the steps did, as `lacuna clean` prints it. */
export interface CleanReport {
  rowsIn: number;
  rowsOut: number;
  filled: number;
  /** Those of the filled cells that are estimates. */
  guessed: number;
  /** Cells whose value a step other than a fill has changed. */
  changed: number;
  scoreBefore: number | null;
  scoreAfter: number | null;
  droppedColumns: string[];
}

export interface AddedColumn {
  name: string;
  /** Undefined where only the cells can tell. */
  type?: CellType | undefined;
  cellOf(row: number): string | null;
}

/** What an export holds, in terms that every writer understands. */
export interface ExportPlan {
  /** As the steps have left it. */
  table: Table;
  /** The file's columns that stay, in its order, with the parts of a split one in its place. */
  columns: readonly number[];
  added: readonly AddedColumn[];
  rowCount: number;
  includes(row: number): boolean;
  /** Where each included row goes, from 0. Without it, rows keep their file order. */
  positions?: Uint32Array | undefined;
  /** Those of `columns` in which a step has written. `readEdits` gives their new cells. */
  editedColumns: readonly number[];
  /** The source's columns that the recipe declares to be text, whatever they look like. */
  textColumns: ReadonlySet<number>;
  numbers: NumberColumns | undefined;
  /** True for a cell that is missing, as opposed to one whose text is a value. */
  isGap(row: number, column: number): boolean;
  /** Undefined leaves it to the writer: a same-format copy is left alone, other delimited output is escaped. */
  escapeFormulas: boolean | undefined;
  /** Whether a missing cell loses its text, such as N/A. If undefined, it does in a conversion and not in a copy. */
  blankMissing?: boolean | undefined;
}

function scoreColumns({ table, scores }: ScoredTable, decimal: DecimalMark): AddedColumn[] {
  const { patterns, rowPatterns } = table.index;
  const scoreTexts: string[] = [];
  // Beside decimal commas, 1.000 would be read as a thousand.
  const scoreText = (pattern: number): string => formatScore(scores[pattern]!).replace(".", decimal);
  return [
    {
      name: SCORE_COLUMNS.fields,
      type: "number",
      cellOf: (row) => String(presentCells(patterns, rowPatterns.of(row), table.scoredColumns)),
    },
    {
      name: SCORE_COLUMNS.score,
      type: decimal === "." ? "number" : undefined,
      cellOf: (row) => (scoreTexts[rowPatterns.of(row)] ??= scoreText(rowPatterns.of(row))),
    },
  ];
}

/** The chosen rows of a table, with the columns that the recipe's `output` adds. */
export function planExport(
  scored: ScoredTable<Table>,
  rows: Pick<ExportPlan, "rowCount" | "includes" | "positions">,
  recipe: Recipe,
  numbers?: NumberColumns,
  lastColumns: readonly AddedColumn[] = [],
): ExportPlan {
  const { output = {} } = recipe;
  const { table } = scored;
  const settings = columnSettings(
    recipe,
    table.columns.map(({ name, firstName }) => firstName ?? name),
  );
  const columns = keptColumns(table);
  const editsOf = editsByColumn(table.edits);
  // In the order of their first fills.
  const filled = [...new Set(table.edits.flatMap(({ column, filledRows }) => (filledRows ? column : [])))].filter(
    (column) => keepsColumn(table, column),
  );
  const added: AddedColumn[] = [
    ...filled
      .filter((column) => sourceColumn(table, column) === undefined)
      .map((column) => ({
        name: table.columns[column]!.name,
        type: table.columns[column]!.convertedTo,
        cellOf: (row: number) => editedCell(editsOf(column), row, undefined, undefined) ?? null,
      })),
    ...(output.flagFilled ? filled : []).map((column) => ({
      name: flagName(table.columns[column]!.name),
      type: "boolean" as const,
      cellOf: (row: number) => String(isFilled(editsOf(column), row)),
    })),
    ...(output.scoreColumns ? scoreColumns(scored, numbers ? "." : table.read.decimal) : []),
    ...lastColumns,
  ];
  // A file that was exported before already has columns of these names.
  const names = uniqueNames([
    ...columns.map((column) => table.columns[column]!.name),
    ...added.map(({ name }) => name),
  ]);
  const { patterns, rowPatterns } = table.index;
  return {
    ...rows,
    table,
    columns,
    added: added.map((column, at) => ({ ...column, name: names[columns.length + at]! })),
    editedColumns: columns.filter((column) => editsOf(column).some(({ filledRows }) => filledRows?.length !== 0)),
    textColumns: new Set(
      columns.filter((column) => settings.get(column)?.type === "text" && !table.columns[column]!.convertedTo),
    ),
    numbers,
    isGap: (row, column) => hasBit(patterns.missing, patterns.words, rowPatterns.of(row), column),
    escapeFormulas: output.escapeFormulas,
    blankMissing: output.blankMissing,
  };
}

/** For each of the plan's columns, the file's column in whose place it stands. */
export const sourcesOf = ({ table, columns }: ExportPlan): number[] =>
  columns.map((column) => sourceColumn(table, column)!);

const isRenamed = ({ name, firstName = name }: Column): boolean => name !== firstName;

/** The names that the file does not have: those of renamed columns, and of the parts of a split one. */
export const newNamesOf = ({ table, columns }: ExportPlan): Map<number, string> =>
  new Map(
    columns.flatMap((column) => {
      const own = table.columns[column]!;
      return own.part || isRenamed(own) ? [[column, own.name]] : [];
    }),
  );

/**
 * The names to write into the first line of a header whose names take `nameRows` lines, or undefined to leave it. Labels in
 * several lines reach over their neighbours, so those become one line. A file without a header gets one for a rename.
 */
export function headerNames(plan: ExportPlan, nameRows: number): Map<number, string> | undefined {
  const { table, columns } = plan;
  const names = newNamesOf(plan);
  if (nameRows === 0 ? !columns.some((column) => isRenamed(table.columns[column]!)) : names.size === 0)
    return undefined;
  return nameRows === 1 ? names : new Map(columns.map((column) => [column, table.columns[column]!.name]));
}

/** True when the plan writes the table just as it is. */
export const changesNothing = (plan: ExportPlan): boolean =>
  plan.rowCount === plan.table.rowCount &&
  plan.columns.length === fileColumns(plan.table).length &&
  plan.added.length === 0 &&
  newNamesOf(plan).size === 0 &&
  !plan.positions &&
  plan.editedColumns.length === 0;

/** For an export as text. A reader that goes by the file's decimal commas would take 1.250 for a thousand and more. */
export function mixedMarksWarnings({ table, columns, editedColumns }: ExportPlan): Warning[] {
  const hasCommas = columns.some(
    (column) => table.columns[column]!.type === "number" && !table.columns[column]!.decimal,
  );
  const names = editedColumns
    .map((column) => table.columns[column]!)
    .flatMap(({ decimal, name }) => (decimal ? quoted(name) : []));
  const message = `The source has decimal commas, and the converted numbers in ${listed(names)} have a point. Convert the other columns with decimals too, so that the export has one mark.`;
  return table.read.decimal === "," && hasCommas && names.length > 0 ? [{ code: "mixed-decimal-marks", message }] : [];
}

/** For an export in `written` of a text that was saved in `saved`. */
export const encodingWarnings = (saved: string, written: string): Warning[] =>
  saved === written ? [] : [{ code: "encoding-changed", message: `The source is ${saved}; the export is UTF-8.` }];
