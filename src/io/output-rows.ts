import type { Warning } from "../core/errors.ts";
import { numbersAsText, plainNumberText } from "../core/export/numbers.ts";
import type { ExportPlan } from "../core/export/plan.ts";
import type { Job } from "../core/job.ts";
import { uniqueNames } from "../core/names.ts";
import { editsByColumn, isFilled } from "../core/table/edits.ts";
import { type ColumnCells, extraCellCount, scan } from "../core/table/scan.ts";
import type { Cell } from "../core/table/table.ts";
import type { DecimalMark } from "../core/values/number.ts";

/** An export's names and rows, for writers of a format other than the source's. */
export interface OutputTable {
  names: string[];
  rowCount: number;
  /** Beside decimal commas, 4.123 is some thousands, and must not be written as that number. */
  decimal: DecimalMark;
  /** For each name: declared to be text, so never to be written as a number or a date. */
  isText: boolean[];
  /** What to say of the number columns among those that a writer has made text. */
  textWarnings?(isWrittenAsText: readonly boolean[]): Warning[];
  /** A missing cell is null, or undefined when it is absent. Each call reads the source again. */
  batches(job: Job, task: string): AsyncIterable<Cell[][]>;
}

export function outputTable(plan: ExportPlan): OutputTable {
  const { table } = plan;
  const editsOf = editsByColumn(table.edits);
  // The extra cells of long rows have no name, and must not be lost.
  const extras = Array.from({ length: extraCellCount(table) }, () => "");
  const readings = plan.numbers?.readings;
  function cellOf(cells: ColumnCells, at: number, row: number): Cell {
    const { column } = cells;
    const own = cells.cell(at);
    // A fill that writes a missing value means that very text.
    const cell = own !== undefined && plan.isGap(row, column) && !isFilled(editsOf(column), row) ? null : own;
    const reading = readings?.get(column);
    return reading && cell ? plainNumberText(cell, reading) : cell;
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
      for await (const batch of scan(table, { columns: plan.columns, withExtras: true, job, task })) {
        const rows: Cell[][] = [];
        for (let at = 0; at < batch.rowCount; at++) {
          const row = batch.firstRow + at;
          if (!plan.includes(row)) continue;
          const cells = batch.columns.map((column) => cellOf(column, at, row));
          for (const column of plan.added) cells.push(column.cellOf(row));
          for (const column of batch.extras) cells.push(column.cell(at) || undefined);
          rows.push(cells);
        }
        if (rows.length > 0) yield rows;
      }
    },
  };
}
