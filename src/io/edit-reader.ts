import { UNWATCHED } from "../core/job.ts";
import { editedCell, editedType, editsByColumn, mayWrite } from "../core/table/edits.ts";
import { savedColumns } from "../core/table/scan.ts";
import type { Batch, Column, ColumnEdit, SourceCells, Table } from "../core/table/table.ts";
import type { CellType } from "../core/values/cell-type.ts";
import { typeIn } from "./value-kinds.ts";

/**
 * Gives the cells that steps have written to a writer that copies the file's own records. It scans the edited columns
 * beside that writer, so no format has to turn its records into cells a second way. Fills alone need no scan.
 */
export class EditReader {
  /** The rows before this one can be asked for. Await `advance` to reach later ones. */
  end: number;
  private readonly columns: readonly Column[];
  private readonly edited = new Map<number, { edits: readonly ColumnEdit[]; place: number }>();
  private readonly batches: AsyncIterator<Batch<SourceCells>> | undefined;
  private batch: Batch<SourceCells> | undefined;

  constructor(table: Table, columns: readonly number[]) {
    this.columns = table.columns;
    const editsOf = editsByColumn(table.edits);
    const reading = columns.filter((column) => editsOf(column).some(({ filledRows }) => !filledRows));
    const { read: scanned, places } = savedColumns(table, reading);
    for (const column of columns)
      this.edited.set(column, { edits: editsOf(column), place: places[reading.indexOf(column)] ?? -1 });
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
    if (!own || !mayWrite(own.edits, row)) return undefined;
    const cells = own.place < 0 ? undefined : this.batch!.columns[own.place];
    const at = row - (this.batch?.firstRow ?? 0);
    return editedCell(own.edits, row, cells?.cell(at), cells?.typeOf(at));
  }

  /** The type of a new cell. Without one, it takes that of its column if it fits. */
  typeOf(row: number, column: number, text: string): CellType | undefined {
    const { edits, place } = this.edited.get(column)!;
    const [cells, at] = [this.batch?.columns[place], row - (this.batch?.firstRow ?? 0)];
    const own = this.columns[column]!;
    const declared = cells && editedType(edits, row, cells.cell(at), cells.typeOf(at));
    return typeIn(own, text, declared) ?? (own.part && "string");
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
