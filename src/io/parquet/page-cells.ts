import type { Cell, SourceCells, Span } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { ByteArrays } from "./byte-arrays.ts";
import type { Values } from "./encodings.ts";
import { listSlots, type RowPage } from "./row-page.ts";
import type { StoredColumn } from "./stored-column.ts";

const NO_BYTES = new Uint8Array(0);

/** One column of a batch: some rows of one page. */
export class PageCells implements SourceCells {
  private readonly column: StoredColumn;
  private slots = new Int32Array(0);
  private values: Values = [];
  private isIndexed = false;
  private textBytes: ByteArrays | undefined;
  /** Those of a dictionary are made once for all its rows. */
  private texts: (string | undefined)[] | undefined;

  constructor(column: StoredColumn) {
    this.column = column;
  }

  show(page: RowPage, firstRow: number, rowCount: number): void {
    if (page.values !== this.values) this.textBytes = this.texts = undefined;
    this.values = page.values;
    this.isIndexed = page.indexes !== undefined;
    if (this.slots.length < rowCount) this.slots = new Int32Array(rowCount);
    listSlots(page, firstRow, rowCount, this.slots);
  }

  cell(row: number): Cell {
    const { values, column } = this;
    const slot = this.slots[row]!;
    if (slot < 0) return null;
    if (!this.isIndexed) return column.text(values, slot);
    return ((this.texts ??= Array.from<undefined>({ length: values.length }))[slot] ??= column.text(values, slot));
  }

  typeOf(row: number): CellType | undefined {
    const slot = this.slots[row]!;
    return slot < 0 ? undefined : this.column.typeOf(this.values, slot);
  }

  locate(row: number, span: Span): void {
    const slot = this.slots[row]!;
    if (slot < 0) {
      span.bytes = NO_BYTES;
      span.start = span.end = 0;
      return;
    }
    const { bytes, starts, gap } = this.spelled();
    span.bytes = bytes;
    span.start = starts[slot]!;
    span.end = starts[slot + 1]! - gap;
  }

  private spelled(): ByteArrays {
    return (this.textBytes ??= this.column.textBytes(this.values));
  }
}
