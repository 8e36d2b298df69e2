import { LacunaError } from "../../core/errors.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import { checkExpansion, MOST_RECORD_BYTES } from "../limits.ts";
import type { CellSpool } from "../spooled/cell-spool.ts";
import { type CellTaker, sheetText, type SheetValue } from "./sheet-parser.ts";
import type { Workbook } from "./workbook.ts";
import { damagedWorkbook } from "./xml.ts";

/** Lays a sheet's cells out as one spool row for each sheet row, from a given column on. */
export class RowSpooler implements CellTaker {
  filledCells = 0;
  leftmost = Infinity;
  lastRow = 0;
  /** Unless it is given, the leftmost column of the first filled row. */
  firstColumn: number | undefined;

  private readonly workbook: Workbook;
  private readonly cells: CellSpool;
  private readonly givesUpEarly: boolean;
  private values: (SheetValue | undefined)[] = [];
  private readonly types: CellType[] = [];
  private rowBytes = 0;
  private totalBytes = 0;

  constructor(workbook: Workbook, cells: CellSpool, firstColumn: number | undefined, givesUpEarly: boolean) {
    this.workbook = workbook;
    this.cells = cells;
    this.firstColumn = firstColumn;
    this.givesUpEarly = givesUpEarly;
  }

  /** A cell lay left of the first column, so the sheet must be read again. */
  get hasMissedCells(): boolean {
    return this.leftmost < (this.firstColumn ?? 0);
  }

  cell(row: number, column: number, value: SheetValue, type: CellType): void {
    if (row !== this.lastRow) this.reach(row);
    this.values[column] = value;
    this.types[column] = type;
    this.filledCells++;
    if (column < this.leftmost) this.leftmost = column;
    if (typeof value === "object") this.rowBytes += value.end - value.start;
    else this.rowBytes += typeof value === "string" ? value.length : this.workbook.strings.lengthOf(value);
    if (this.rowBytes > MOST_RECORD_BYTES)
      throw new LacunaError(
        "too-large",
        `Row ${row} holds more than ${MOST_RECORD_BYTES / 2 ** 20} MB, the most that a row can have.`,
      );
  }

  reach(row: number): void {
    if (row < this.lastRow) throw damagedWorkbook(`row ${row} comes after row ${this.lastRow}`);
    for (; this.lastRow < row; this.lastRow++) this.writeRow();
  }

  async afterPiece(): Promise<"stop" | void> {
    if (this.hasMissedCells && (this.givesUpEarly || this.leftmost === 0)) return "stop";
    // The open row outlasts the bytes of this piece.
    this.values = this.values.map((value) => (typeof value === "object" ? sheetText(value, this.workbook) : value));
    await this.cells.flushIfFull();
  }

  /** Call it once more after the last cell. */
  writeRow(): void {
    const { cells, values, workbook } = this;
    if (this.lastRow === 0) return;
    if (values.length === 0) {
      // Bare separators, as in the same sheet saved as CSV, are counted and can be kept.
      cells.absent();
      cells.absent();
      return cells.endRow();
    }
    const first = (this.firstColumn ??= this.leftmost);
    // Shared strings and far columns expand too.
    checkExpansion(workbook.archive.size, (this.totalBytes += this.rowBytes + Math.max(0, values.length - first)));
    for (let column = first; column < values.length; column++) {
      const value = values[column];
      if (value === undefined) cells.absent();
      else if (typeof value === "object") cells.utf8(value.bytes, value.start, value.end, this.types[column]!);
      else if (typeof value === "string") cells.text(value, this.types[column]!);
      else workbook.strings.write(value, cells);
    }
    cells.endRow();
    this.values = [];
    this.rowBytes = 0;
  }
}
