import type { ColumnCells } from "../table/scan.ts";
import type { Span, Spans } from "../table/table.ts";
import { CellKey, mixed, SPACE } from "./value-table.ts";

/**
 * What `CellKey` gives for one cell, for all the values that a column has in a batch. Each step is a short loop over
 * arrays, which together take half the time of one loop that does them all. One is reused for every column and batch.
 */
export class CellKeys implements Spans {
  count = 0;
  rows = new Int32Array(0);
  bytes: Uint8Array = new Uint8Array(0);
  starts = this.rows;
  ends = this.rows;
  highs = this.rows;
  lows = this.rows;
  /** `ValueTable.findAll` writes these two. */
  ids = this.rows;
  unsettled = this.rows;

  private readonly key = new CellKey();
  private copies = this.bytes;
  private viewed = this.bytes;
  private view: DataView = new DataView(this.bytes.buffer);

  read(cells: ColumnCells, rowCount: number): void {
    if (this.rows.length < rowCount)
      for (const name of ["rows", "starts", "ends", "highs", "lows", "ids", "unsettled"] as const)
        this[name] = new Int32Array(2 * rowCount);
    this.count = cells.listValues(rowCount, this.rows);
    const { untouched } = cells;
    if (untouched?.locateAll) untouched.locateAll(this);
    else this.copy(cells, this.key);
    const { bytes } = this;
    if (bytes !== this.viewed) this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.viewed = bytes;
    this.trimAndHash();
  }

  /** The key of one of the values. It is valid until the next is asked for. */
  keyAt(at: number): CellKey {
    const { key } = this;
    key.bytes = this.bytes;
    key.start = this.starts[at]!;
    key.end = this.ends[at]!;
    key.high = this.highs[at]!;
    key.low = this.lows[at]!;
    return key;
  }

  /** Gathers cells that may each lie in another buffer. */
  private copy(cells: ColumnCells, span: Span): void {
    const { count, rows, starts, ends } = this;
    let { copies } = this;
    for (let at = 0, to = 0; at < count; at++) {
      cells.locate(rows[at]!, span);
      const { bytes, start, end } = span;
      if (copies.length < to + end - start) {
        copies = new Uint8Array(2 * (to + end - start));
        copies.set(this.copies);
        this.copies = copies;
      }
      starts[at] = to;
      for (let from = start; from < end; from++) copies[to++] = bytes[from]!;
      ends[at] = to;
    }
    this.bytes = copies;
  }

  private trimAndHash(): void {
    const { count, bytes, view, starts, ends, highs, lows } = this;
    for (let at = 0; at < count; at++) {
      let from = starts[at]!;
      let end = ends[at]!;
      while (from < end && bytes[from]! <= SPACE) from++;
      while (end > from && bytes[end - 1]! <= SPACE) end--;
      starts[at] = from;
      ends[at] = end;
      let high = 0x811c9dc5 | 0;
      let low = end - from;
      for (; from + 4 <= end; from += 4) {
        const word = view.getInt32(from, true);
        high = Math.imul(high ^ word, 0xcc9e2d51);
        high ^= high >>> 15;
        low = Math.imul(((low << 13) | (low >>> 19)) + word, 0x9e3779b1) ^ (word >>> 16);
      }
      for (; from < end; from++) {
        const byte = bytes[from]!;
        high = Math.imul(high ^ byte, 0x01000193);
        low = (Math.imul((low << 5) | (low >>> 27), 0x9e3779b1) + byte) | 0;
      }
      highs[at] = mixed(high ^ (low >>> 15));
      lows[at] = mixed(low);
    }
  }
}
