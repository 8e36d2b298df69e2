import { UNWATCHED } from "../job.ts";
import { editedCell, editsByColumn, isFilled } from "../table/edits.ts";
import type { Batch, ColumnEdit, SourceCells, Table } from "../table/table.ts";
import type { CellType } from "../values/cell-type.ts";

/**
 * Gives the cells that steps have written to a writer that copies the file's own records. It scans the edited columns
 * beside that writer, so no format has to turn its records into cells a second way. Fills alone need no scan.
 */
export class EditReader {
  /** The rows before this one can be asked for. Await `advance` to reach later ones. */
  end: number;
  private readonly edited = new Map<number, { edits: readonly ColumnEdit[]; place: number }>();
  private readonly batches: AsyncIterator<Batch<SourceCells>> | undefined;
  private batch: Batch<SourceCells> | undefined;

  constructor(table: Table, columns: readonly number[]) {
    const editsOf = editsByColumn(table.edits);
    const scanned: number[] = [];
    for (const column of columns) {
      const edits = editsOf(column);
      const readsCells = edits.some(({ filledRows }) => !filledRows);
      this.edited.set(column, { edits, place: readsCells ? scanned.push(column) - 1 : -1 });
    }
    this.end = scanned.length > 0 ? 0 : Infinity;
    if (scanned.length > 0)
      this.batches = table.source.scan({ columns: scanned, job: UNWATCHED, task: "" })[Symbol.asyncIterator]();
  }

  async advance(): Promise<void> {
    this.batch = (await this.batches!.next()).value as Batch<SourceCells> | undefined;
    this.end = this.batch ? this.batch.firstRow + this.batch.rowCount : Infinity;
  }

  /** The new cell, or undefined where it is as the file has it. */
  editOf(row: number, column: number): string | null | undefined {
    const own = this.edited.get(column);
    if (!own) return undefined;
    const cells = own.place < 0 ? undefined : this.batch!.columns[own.place];
    const at = row - (this.batch?.firstRow ?? 0);
    return editedCell(own.edits, row, cells?.cell(at), cells?.typeOf(at));
  }

  /** A changed cell keeps the type that the file declared for it. A filled one has none. */
  typeOf(row: number, column: number): CellType | undefined {
    const { edits, place } = this.edited.get(column)!;
    return place < 0 || isFilled(edits, row)
      ? undefined
      : this.batch!.columns[place]!.typeOf(row - this.batch!.firstRow);
  }

  async close(): Promise<void> {
    await this.batches?.return?.();
  }
}

/** Runs `work` with a reader of these columns' edits, and closes it. */
export async function readEdits<T>(
  table: Table,
  columns: readonly number[],
  work: (edits: EditReader) => Promise<T>,
): Promise<T> {
  const edits = new EditReader(table, columns);
  try {
    return await work(edits);
  } finally {
    await edits.close();
  }
}
