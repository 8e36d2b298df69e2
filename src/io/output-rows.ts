import type { Warning } from "../core/errors.ts";
import { numbersAsText, plainNumberText } from "../core/export/numbers.ts";
import type { ExportPlan } from "../core/export/plan.ts";
import type { Job } from "../core/job.ts";
import { uniqueNames } from "../core/names.ts";
import type { Cell, Table } from "../core/table.ts";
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

export function outputTable(table: Table, plan: ExportPlan): OutputTable {
  // The extra cells of long rows have no name, and must not be lost.
  const extras = Array.from({ length: table.widestRow - table.columns.length }, (_, at) => table.columns.length + at);
  const readings = plan.numbers?.readings;
  function cellOf(saved: Cell, row: number, column: number): Cell {
    const edit = plan.edits.get(column)?.(row);
    const cell = edit !== undefined ? edit : saved !== undefined && plan.isGap(row, column) ? null : saved;
    const reading = readings?.get(column);
    return reading && cell ? plainNumberText(cell, reading) : cell;
  }
  return {
    names: uniqueNames([
      ...plan.columns.map((column) => table.columns[column]!.name),
      ...plan.added.map(({ name }) => name),
      ...extras.map(() => ""),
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
      for await (const batch of table.scan(job, task)) {
        const rows: Cell[][] = [];
        for (let at = 0; at < batch.rowCount; at++) {
          const row = batch.firstRow + at;
          if (!plan.includes(row)) continue;
          const cells = plan.columns.map((column) => cellOf(batch.cell(at, column), row, column));
          for (const column of plan.added) cells.push(column.cellOf(row));
          for (const column of extras) cells.push(batch.cell(at, column) || undefined);
          rows.push(cells);
        }
        if (rows.length > 0) yield rows;
      }
    },
  };
}
