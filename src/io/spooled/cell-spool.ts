import type { CellType } from "../../core/values/cell-type.ts";
import { type Dialect, PLAIN_CSV } from "../delimited/dialect.ts";
import type { RecordRange } from "../delimited/read-records.ts";
import { NULL_BYTE } from "../delimited/records.ts";
import type { Bytes } from "../source.ts";
import type { Spool } from "../spool.ts";
import { UTF8 } from "../text/codec.ts";
import { LF } from "../text/lines.ts";
import { CellTypes } from "./cell-types.ts";

const FLUSH_BYTES = 4 * 2 ** 20;
const COMMA = 44;
const QUOTE = 34;
/** Below this, a byte may be a separator, a quote, a line end or a null. */
const FIRST_PLAIN_BYTE = COMMA + 1;

const needsQuotes = (byte: number): boolean =>
  byte < FIRST_PLAIN_BYTE && (byte === COMMA || byte === QUOTE || byte < 14);

/**
 * Takes any format's cells, row by row, and keeps them as delimited UTF-8. The scanner then gives every format the
 * same index, the same rows by number and the same fast passes. A row may end early: its other cells are absent.
 */
export class CellSpool {
  /** Flushed so far. */
  size = 0;

  private readonly spool: Spool;
  private readonly kind: NonNullable<Dialect["spooled"]>;
  private readonly encoder = new TextEncoder();
  private readonly types = new CellTypes();
  private bytes: Bytes = new Uint8Array(2 ** 16);
  private length = 0;
  private row = 0;
  /** How many cells the open row has. */
  private width = 0;

  /** A `sheet` has empty cells and may have a title. `records` have nulls and absent fields, and each is a row. */
  constructor(spool: Spool, kind: CellSpool["kind"]) {
    this.spool = spool;
    this.kind = kind;
  }

  text(text: string, type: CellType): void {
    this.types.set(this.row, this.width, type);
    const start = this.startCell(text.length);
    const { bytes } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f || needsQuotes(code)) return this.appendText(this.encoder.encode(text));
      bytes[start + at] = code;
    }
    if (text === "") this.appendText(bytes, 0, 0);
    else this.length += text.length;
  }

  /** Text that is UTF-8 already. */
  utf8(source: Uint8Array, start: number, end: number, type: CellType): void {
    this.types.set(this.row, this.width, type);
    this.startCell(0);
    this.appendText(source, start, end);
  }

  null(): void {
    this.startCell(1);
    if (this.kind === "records") this.bytes[this.length++] = NULL_BYTE;
  }

  /** A field that the record lacks, or an empty cell of a sheet. */
  absent(): void {
    this.startCell(0);
  }

  endRow(): void {
    this.reserve(1);
    this.bytes[this.length++] = LF;
    this.row++;
    this.width = 0;
  }

  /** Whole rows that are in the spool's form already. Call `declare` for their types first. */
  rows(bytes: Uint8Array, count: number): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
    this.row += count;
  }

  /** Gives a type to a column's cells in `count` of the next rows, after the first `skipped`. */
  declare(column: number, type: CellType, skipped: number, count: number): void {
    this.types.fill(this.row + skipped, count, column, type);
  }

  /** Written so far, whether flushed or not. */
  get byteCount(): number {
    return this.size + this.length;
  }

  /** Call between batches of rows. */
  async flushIfFull(): Promise<void> {
    if (this.length >= FLUSH_BYTES) await this.flush();
  }

  async finish(): Promise<RecordRange> {
    await this.flush();
    const source = await this.spool.finish();
    return {
      source,
      codec: UTF8,
      dialect: { ...PLAIN_CSV, spooled: this.kind },
      from: { offset: 0, line: 1 },
      end: source.size,
      types: this.types,
    };
  }

  private startCell(room: number): number {
    this.reserve(room + 1);
    if (this.width++ > 0) this.bytes[this.length++] = COMMA;
    return this.length;
  }

  private appendText(source: Uint8Array, start = 0, end = source.length): void {
    this.reserve(2 * (end - start) + 2);
    const { bytes } = this;
    let [at, to] = [start, this.length];
    while (at < end && !needsQuotes(source[at]!)) bytes[to++] = source[at++]!;
    if (at < end || (start === end && this.kind === "records")) {
      to = this.length;
      bytes[to++] = QUOTE;
      for (at = start; at < end; at++) if ((bytes[to++] = source[at]!) === QUOTE) bytes[to++] = QUOTE;
      bytes[to++] = QUOTE;
    }
    this.length = to;
  }

  private reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(this.length + room, 2 * this.bytes.length));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }

  private async flush(): Promise<void> {
    const full = this.bytes[this.spool.copies ? "subarray" : "slice"](0, this.length);
    this.size += this.length;
    this.length = 0;
    await this.spool.write(full);
  }
}
