import type { Cell } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { Bytes } from "../source.ts";
import type { CellTypes } from "../spooled/cell-types.ts";
import type { Codec } from "../text/codec.ts";
import { type Dialect, unescapeCell } from "./dialect.ts";

export const PLAIN = 0;
export const QUOTED = 1;
/** Quoted, with escaped quotes inside: its bytes are not its text. */
export const ESCAPED = 2;

/** Among spooled records, this byte without quotes is a null, and nothing without quotes is an absent field. */
export const NULL_BYTE = 0;

/** Where a run of records and their cells lie in a buffer. The scanner fills it again for each run. */
export class Records {
  bytes: Bytes = new Uint8Array(0);
  /** The same bytes, for reading four at a time. They end in padding, so that this is safe at the start of any cell. */
  view = new DataView(this.bytes.buffer);
  /** The place of `bytes[0]` in the source. */
  offset = 0;
  firstRow = 0;
  rowCount = 0;
  /** When true, no byte of these records is over 127. */
  isAscii = false;
  /** The declared types of spooled cells. They are looked up by line, so only a reader that knows the true lines sets this. */
  types: CellTypes | undefined = undefined;

  readonly recordStarts: Int32Array;
  /** A record ends after its line end. */
  readonly recordEnds: Int32Array;
  readonly lines: Float64Array;
  readonly firstCells: Int32Array;
  readonly cellCounts: Int32Array;
  /** 1 for a record with a quote that neither closes its cell nor is escaped. */
  readonly strayQuotes: Uint8Array;

  /** A cell's span leaves out its quotes. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly kinds: Uint8Array;

  readonly dialect: Dialect;
  readonly codec: Codec;

  constructor(dialect: Dialect, codec: Codec, recordCapacity: number, cellCapacity: number) {
    this.dialect = dialect;
    this.codec = codec;
    this.recordStarts = new Int32Array(recordCapacity);
    this.recordEnds = new Int32Array(recordCapacity);
    this.lines = new Float64Array(recordCapacity);
    this.firstCells = new Int32Array(recordCapacity);
    this.cellCounts = new Int32Array(recordCapacity);
    this.strayQuotes = new Uint8Array(recordCapacity);
    this.starts = new Int32Array(cellCapacity);
    this.ends = new Int32Array(cellCapacity);
    this.kinds = new Uint8Array(cellCapacity);
  }

  /** The text of the cell at this place in `starts`, `ends` and `kinds`. */
  text(cell: number): string {
    const text = this.codec.decode(this.bytes, this.starts[cell]!, this.ends[cell]!);
    return this.kinds[cell] === ESCAPED ? unescapeCell(text, this.dialect) : text;
  }

  cell(record: number, column: number): Cell {
    const { spooled } = this.dialect;
    if (column >= this.cellCounts[record]!) return spooled === "sheet" ? "" : undefined;
    const cell = this.firstCells[record]! + column;
    if (spooled !== "records") return this.text(cell);
    return this.isSpooledAbsent(cell) ? undefined : this.isSpooledNull(cell) ? null : this.text(cell);
  }

  /** The type that the source declares. Undefined in delimited text, and for a null or absent cell. */
  typeOf(record: number, column: number): CellType | undefined {
    if (!this.types || column >= this.cellCounts[record]!) return undefined;
    const cell = this.firstCells[record]! + column;
    if (this.isSpooledAbsent(cell) || this.isSpooledNull(cell)) return undefined;
    return this.types.get(this.lines[record]! - 1, column);
  }

  isSpooledAbsent(cell: number): boolean {
    return this.kinds[cell] === PLAIN && this.starts[cell] === this.ends[cell];
  }

  isSpooledNull(cell: number): boolean {
    return this.kinds[cell] === PLAIN && this.bytes[this.starts[cell]!] === NULL_BYTE;
  }

  cells(record: number): string[] {
    return Array.from({ length: this.cellCounts[record]! }, (_, column) =>
      this.text(this.firstCells[record]! + column),
    );
  }

  /** Removes the records that `keep` turns down. */
  retain(keep: (record: number) => boolean): void {
    let kept = 0;
    for (let record = 0; record < this.rowCount; record++) {
      if (!keep(record)) continue;
      if (kept !== record) {
        this.recordStarts[kept] = this.recordStarts[record]!;
        this.recordEnds[kept] = this.recordEnds[record]!;
        this.lines[kept] = this.lines[record]!;
        this.firstCells[kept] = this.firstCells[record]!;
        this.cellCounts[kept] = this.cellCounts[record]!;
        this.strayQuotes[kept] = this.strayQuotes[record]!;
      }
      kept++;
    }
    this.rowCount = kept;
  }
}
