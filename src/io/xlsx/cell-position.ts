import { formatCount } from "../../core/wording.ts";
import { MOST_COLUMNS, tooManyColumns } from "../limits.ts";
import { columnOf, rowOf } from "./references.ts";
import { damagedWorkbook } from "./xml.ts";

/** Some writers go past Excel's last row. */
const MOST_ROWS = 2 ** 24;

/** Where a parser is in a sheet, whose rows and cells need not say so. Rows count from 1, and columns from 0. */
export class CellPosition {
  row = 0;
  column = -1;
  private isRowNumbered = false;

  openRow(number: string | number | undefined): void {
    this.isRowNumbered = number !== undefined;
    this.moveToRow(number === undefined ? this.row + 1 : Number(number));
    this.column = -1;
  }

  openCell(reference: string | undefined): void {
    this.moveToColumn(reference ? columnOf(reference) : -1);
    if (!this.isRowNumbered) this.moveToRow(rowOf(reference ?? "") || this.row);
  }

  /** -1 stands for the next column. */
  moveToColumn(column: number): void {
    this.column = column < 0 ? this.column + 1 : column;
    if (this.column >= MOST_COLUMNS) throw tooManyColumns();
  }

  private moveToRow(row: number): void {
    if (!Number.isInteger(row) || row < 1 || row > MOST_ROWS)
      throw damagedWorkbook(`a row's number is not between 1 and ${formatCount(MOST_ROWS)}`);
    this.row = row;
  }
}
