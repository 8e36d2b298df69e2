import type { Cell, SourceCells, Span, Spans } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import { UTF8 } from "../text/codec.ts";
import type { ByteArrays } from "./byte-arrays.ts";
import type { Values } from "./encodings.ts";
import { listSlots, type RowPage } from "./row-page.ts";
import type { StoredColumn } from "./stored-column.ts";

const NO_BYTES = new Uint8Array(0);

/** One column of a batch: some rows of one page. */
export class PageCells implements SourceCells {
  private readonly column: StoredColumn;
  private slots = new Int32Array(0);
  private rowCount = 0;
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
    else if (this.textBytes && this.textBytes.length < page.values.length) this.textBytes = undefined;
    this.rowCount = rowCount;
    this.values = page.values;
    this.isIndexed = page.indexes !== undefined;
    if (this.slots.length < rowCount) this.slots = new Int32Array(rowCount);
    listSlots(page, firstRow, rowCount, this.slots);
  }

  cell(row: number): Cell {
    const slot = this.slots[row]!;
    if (slot < 0) return null;
    if (!this.isIndexed) return this.text(slot);
    return ((this.texts ??= Array.from<undefined>({ length: this.values.length }))[slot] ??= this.text(slot));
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

  locateAll(spans: Spans): void {
    const { slots } = this;
    const { bytes, starts: allStarts, gap } = this.spelled();
    const { count, rows, starts, ends } = spans;
    spans.bytes = bytes;
    for (let at = 0; at < count; at++) {
      const slot = slots[rows[at]!]!;
      starts[at] = slot < 0 ? 0 : allStarts[slot]!;
      ends[at] = slot < 0 ? 0 : allStarts[slot + 1]! - gap;
    }
  }

  /** The page's bytes are quicker to make than its strings, and are kept for the next pass. */
  private text(slot: number): string {
    const spelled = this.spelled();
    return UTF8.decode(spelled.bytes, spelled.starts[slot]!, spelled.endOf(slot));
  }

  private spelled(): ByteArrays {
    return (this.textBytes ??= this.column.textBytes(this.values, this.lastSlot() + 1));
  }

  private lastSlot(): number {
    let last = -1;
    for (let row = 0; row < this.rowCount; row++) last = Math.max(last, this.slots[row]!);
    return last;
  }
}
