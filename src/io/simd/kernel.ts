// oxlint-disable typescript/triple-slash-reference, import/default -- the build makes that module
/// <reference path="./binary.d.ts" />
import type { Records } from "../delimited/records.ts";
import { instantiate, sharedIfAllowed } from "./instantiate.ts";
import binary from "./kernel.assembly.ts?binary";

const PAGES = 16;

type Address =
  "TEXT" | "LINES" | "RECORD_ENDS" | "FIRST_CELLS" | "CELL_COUNTS" | "STARTS" | "ENDS" | "KINDS" | "MARKS" | "MARKED";

interface Exports extends Record<Address | "WINDOW_BYTES" | "nextLine" | "isAscii", { value: number }> {
  scan(length: number, base: number, delimiter: number, quote: number, line: number, countsInnerLines: boolean): number;
  listMarked(cells: number, base: number): number;
  countCharacters(length: number): number;
}

/** Scans 64 bytes at a time. Each call copies its text in and its results out, so that all passes can share one. */
export class Kernel {
  private readonly exports: Exports;
  private readonly buffer: ArrayBuffer;
  private readonly text: Uint8Array;
  /** The run whose text and cells are still in memory. */
  private held: { starts: Int32Array; from: number } | undefined;

  constructor() {
    const { exports, buffer } = instantiate(binary, PAGES);
    this.exports = exports as Exports;
    this.buffer = buffer;
    this.text = new Uint8Array(this.buffer, this.exports.TEXT.value, this.exports.WINDOW_BYTES.value);
  }

  /** Fills `records` with the regular ones from `from` on, if there are any, and gives the line after them. */
  scan(records: Records, from: number, to: number, delimiter: number, quote: number, line: number): number {
    const { exports, buffer } = this;
    const length = Math.min(to - from, this.text.length);
    this.text.set(records.bytes.subarray(from, from + length));
    const count = (records.rowCount = exports.scan(length, from, delimiter, quote, line, !records.dialect.spooled));
    this.held = count > 0 ? { starts: records.starts, from } : undefined;
    if (count === 0) return line;
    const integers = (address: Address, many: number): Int32Array =>
      new Int32Array(buffer, exports[address].value, many);
    records.lines.set(new Float64Array(buffer, exports.LINES.value, count));
    records.recordStarts[0] = from;
    records.recordStarts.set(integers("RECORD_ENDS", count - 1), 1);
    records.recordEnds.set(integers("RECORD_ENDS", count));
    records.firstCells.set(integers("FIRST_CELLS", count));
    records.cellCounts.set(integers("CELL_COUNTS", count));
    records.strayQuotes.fill(0, 0, count);
    const cells = records.firstCells[count - 1]! + records.cellCounts[count - 1]!;
    records.starts.set(integers("STARTS", cells));
    records.ends.set(integers("ENDS", cells));
    records.kinds.set(new Uint8Array(buffer, exports.KINDS.value, cells));
    records.isAscii = exports.isAscii.value === 1;
    return exports.nextLine.value;
  }

  /** Lists the cells whose start is marked, and gives their number: or -1, unless its last scan found them. */
  listMarked({ starts }: Records, marks: Uint8Array, cells: number, found: Int32Array): number {
    const { exports, buffer, held } = this;
    if (held?.starts !== starts) return -1;
    new Uint8Array(buffer).set(marks, exports.MARKS.value);
    const count = exports.listMarked(cells, held.from);
    found.set(new Int32Array(buffer, exports.MARKED.value, count));
    return count;
  }

  /** The characters of two bytes or more, or -1 when the bytes are too many, or not all UTF-8. */
  countCharacters(bytes: Uint8Array): number {
    if (bytes.length > this.text.length) return -1;
    this.held = undefined;
    this.text.set(bytes);
    return this.exports.countCharacters(bytes.length);
  }
}

export const sharedKernel = sharedIfAllowed(() => new Kernel());
