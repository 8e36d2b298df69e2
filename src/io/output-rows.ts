import type { Warning } from "../core/errors.ts";
import { numbersAsText, plainNumberText } from "../core/export/numbers.ts";
import type { AddedColumn, ExportPlan } from "../core/export/plan.ts";
import { FORMAT_INFO } from "../core/formats.ts";
import { isMissing } from "../core/gaps/markers.ts";
import type { Job } from "../core/job.ts";
import { uniqueNames } from "../core/names.ts";
import { editsByColumn, isFilled } from "../core/table/edits.ts";
import { type ColumnCells, extraCellCount, scan } from "../core/table/scan.ts";
import type { CellType } from "../core/values/cell-type.ts";
import { type DecimalMark, formulaString } from "../core/values/number.ts";
import { fittingType, typeIn } from "./value-kinds.ts";

export interface DeclaredValue {
  text: string;
  type: CellType;
}

/** A bare string has no declared type, so a writer guesses one from its whole column. */
export type OutputValue = string | DeclaredValue;

/** A missing cell is null, or undefined when it is absent. */
export type OutputCell = OutputValue | null | undefined;

export const textOf = (cell: OutputCell): string => (typeof cell === "string" ? cell : (cell?.text ?? ""));

/** An export's names and rows, for writers of a format other than the source's. */
export interface OutputTable {
  names: string[];
  rowCount: number;
  /** Beside decimal commas, 4.123 is some thousands, and must not be written as that number. */
  decimal: DecimalMark;
  /** For each name: the recipe says that it is text. */
  isText: boolean[];
  /** What to say of the number columns among those of no declared type that a writer has made text. */
  textWarnings?(isWrittenAsText: readonly boolean[]): Warning[];
  /** Each call reads the source again. */
  batches(job: Job, task: string): AsyncIterable<OutputCell[][]>;
}

/** For each column into which a step has written cells of no type, the types of its other values. Such a cell takes the one that fits. */
async function typesBesideEdits({ table, editedColumns, isGap }: ExportPlan, job: Job) {
  const editsOf = editsByColumn(table.edits);
  const columns = editedColumns.filter((column) => editsOf(column).some(({ typeAfter }) => typeAfter));
  const types = new Map(columns.map((column) => [column, new Set<CellType>()]));
  if (columns.length === 0 || !FORMAT_INFO[table.read.format].hasTypes) return types;
  for await (const batch of scan(table, { columns, job, task: "Choosing column types" })) {
    for (const cells of batch.columns) {
      for (let at = 0; at < batch.rowCount; at++) {
        const type = cells.typeOf(at);
        if (type && !isGap(batch.firstRow + at, cells.column)) types.get(cells.column)!.add(type);
      }
    }
  }
  return types;
}

const typed = (text: string | null | undefined, type: CellType | undefined): OutputCell =>
  typeof text === "string" && type ? { text, type } : text;

function addedCell({ cellOf, type }: AddedColumn, row: number): OutputCell {
  const text = cellOf(row);
  return text === null || !type ? text : { text, type: fittingType(text, [type]) };
}

/** Without `withTypes`, for a format that has none, every value is a bare string. */
export function outputTable(plan: ExportPlan, withTypes = true): OutputTable {
  const { table } = plan;
  const editsOf = editsByColumn(table.edits);
  // The extra cells of long rows have no name, and must not be lost.
  const extras = Array.from({ length: extraCellCount(table) }, () => "");
  const { hasTypes } = FORMAT_INFO[table.read.format];
  const readings = plan.numbers?.readings;
  let typesBeside: Map<number, Set<CellType>> | undefined;

  function valueOf(text: string, column: number, declared: CellType | undefined): OutputCell {
    const inFormula = declared ? undefined : formulaString(text);
    if (inFormula !== undefined) return inFormula === "" ? null : { text: inFormula, type: "string" };
    const beside = declared ? undefined : typesBeside!.get(column);
    const type = beside?.size ? fittingType(text, beside) : declared;
    const reading = readings?.get(column);
    if (!reading || (type && type !== "string")) return typed(text, type);
    const plain = plainNumberText(text, reading);
    return plain === undefined ? typed(text, type) : typed(plain, type && "number");
  }

  /** In a converted column, an empty cell that does not apply must not make the others text. */
  function isLacking(text: string, row: number, column: number): boolean {
    const { convertedTo, markers } = table.columns[column]!;
    return plan.isGap(row, column) || (convertedTo !== undefined && isMissing(text, markers));
  }

  function cellOf(cells: ColumnCells, at: number, row: number): OutputCell {
    const { column } = cells;
    const text = cells.cell(at);
    if (typeof text !== "string") return text;
    const type = cells.typeOf(at);
    // A fill that writes a missing value means that very text.
    const isGap = isLacking(text, row, column) && !isFilled(editsOf(column), row);
    if (isGap && (plan.blankMissing !== false || (text === "" && !type))) return null;
    // Where only some cells of a text file are converted, the column as a whole still decides.
    return withTypes ? valueOf(text, column, typeIn(table.columns[column]!, text, hasTypes ? type : undefined)) : text;
  }

  return {
    names: uniqueNames([
      ...plan.columns.map((column) => table.columns[column]!.name),
      ...plan.added.map(({ name }) => name),
      ...extras,
    ]),
    rowCount: plan.rowCount,
    decimal: readings ? "." : table.read.decimal,
    isText: [
      ...plan.columns.map((column) => plan.textColumns.has(column)),
      ...[...plan.added, ...extras].map(() => false),
    ],
    textWarnings: (isWrittenAsText) =>
      numbersAsText(
        plan.columns
          .filter((column, at) => isWrittenAsText[at] && plan.numbers?.columns.has(column))
          .map((column) => table.columns[column]!.name),
        readings !== undefined,
      ),
    async *batches(job, task) {
      if (withTypes) typesBeside ??= await typesBesideEdits(plan, job);
      for await (const batch of scan(table, { columns: plan.columns, withExtras: true, job, task })) {
        const rows: OutputCell[][] = [];
        for (let at = 0; at < batch.rowCount; at++) {
          const row = batch.firstRow + at;
          if (!plan.includes(row)) continue;
          const cells = batch.columns.map((column) => cellOf(column, at, row));
          for (const column of plan.added) cells.push(addedCell(column, row));
          for (const column of batch.extras) cells.push(typed(column.cell(at) || undefined, column.typeOf(at)));
          rows.push(cells);
        }
        if (rows.length > 0) yield rows;
      }
    },
  };
}
