import { LacunaError } from "../../core/errors.ts";
import { formatCount } from "../../core/wording.ts";
import { MOST_COLUMNS } from "../limits.ts";
import { type Kernel, sharedKernel } from "../simd/kernel.ts";
import { type Bytes, startsWith } from "../source.ts";
import type { Codec } from "../text/codec.ts";
import { CR, LF } from "../text/lines.ts";
import { delimiterBytes, type Dialect } from "./dialect.ts";
import { ESCAPED, PLAIN, QUOTED, Records } from "./records.ts";

/** Room that a buffer must have after its data: for a sentinel line end, and for reading a word across it. */
export const PADDING_BYTES = 8;

/** A run of this size stays in the processor's cache while its reader goes through it. */
const RUN_RECORDS = 8192;
const RUN_CELLS = 32_768;

const SPACE = 32;
const TAB = 9;
const BACKSLASH = 92;
const EACH_BYTE = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
/** Bytes under 14 include LF and CR, so that one subtraction finds both. */
const UNDER_14 = 0x0e0e0e0e;

const INCOMPLETE = -1;
const NOT_QUOTED = -2;

/** The high bit of each byte of `word` that equals the byte repeated in `repeated`. Exact up to the first hit. */
const equalBytes = (word: number, repeated: number): number => {
  const difference = word ^ repeated;
  return (difference - EACH_BYTE) & ~difference;
};

const firstHit = (hits: number): number => (31 - Math.clz32(hits & -hits)) >> 3;

/**
 * Finds records and cell spans in bytes, four bytes at a time, and makes no strings. It reads well-formed text as
 * PapaParse does. After a stray quote it differs on purpose: see `scanQuoted`. A run of regular records is left
 * to the SIMD kernel where there is one.
 */
export class Scanner {
  readonly records: Records;
  /** The line on which the next record starts. */
  line: number;

  private readonly delimiter: Uint8Array;
  private readonly delimiterByte: number;
  private readonly delimiterLength: number;
  private readonly quote: number;
  private readonly escape: number;
  private readonly skipSpaces: boolean;
  private readonly excerpt: boolean;
  private readonly kernel: Kernel | null;
  private quotedEnd = 0;
  private quotedKind = QUOTED;
  /** Has its high bit set once a byte outside ASCII was passed. */
  private seenBits = 0;
  private recordEnd = 0;
  private innerLines = 0;
  private sawStray = 0;

  /** In an `excerpt`, a quote that does not close is one that the text after the excerpt has shown to be text. */
  constructor(
    dialect: Dialect,
    codec: Codec,
    line: number,
    mostBytes: number,
    excerpt = false,
    kernel = sharedKernel(),
  ) {
    this.excerpt = excerpt;
    this.line = line;
    this.delimiter = delimiterBytes(dialect, codec);
    this.delimiterByte = this.delimiter[0]!;
    this.delimiterLength = this.delimiter.length;
    this.quote = dialect.quote === "" ? -1 : dialect.quote.charCodeAt(0);
    this.escape = dialect.escape === "backslash" ? BACKSLASH : this.quote;
    this.skipSpaces = dialect.skipSpaces;
    const isSimple = this.delimiterLength === 1 && this.escape === this.quote && !this.skipSpaces;
    this.kernel = isSimple ? kernel : null;
    const cellCapacity = Math.min(mostBytes + 1, RUN_CELLS + MOST_COLUMNS);
    this.records = new Records(dialect, codec, Math.min(mostBytes + 1, RUN_RECORDS), cellCapacity);
  }

  /** Fills `records` with a run of whole records from `from`, and returns where the next one starts. */
  scan(bytes: Bytes, from: number, to: number, atEnd: boolean): number {
    const { records } = this;
    if (records.bytes !== bytes) records.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    records.bytes = bytes;
    records.rowCount = 0;
    if (this.kernel && from < to) {
      this.line = this.kernel.scan(records, from, to, this.delimiterByte, this.quote, this.line);
      if (records.rowCount > 0) return records.recordEnds[records.rowCount - 1]!;
    }
    bytes[to] = LF;
    this.seenBits = this.delimiter.reduce((bits, byte) => bits | byte, 0);

    let cell = 0;
    while (from < to && cell < RUN_CELLS && records.rowCount < RUN_RECORDS) {
      this.innerLines = this.sawStray = 0;
      // File sizes are doubles, and without `| 0` so is every position in the loop below.
      const endCell = this.scanRecord(bytes, from | 0, to | 0, cell, atEnd);
      if (endCell === INCOMPLETE) break;
      if (endCell - cell > MOST_COLUMNS) throw this.tooManyCells();
      const at = this.recordEnd;
      // A CR at the end of the buffer may be half of a CRLF.
      if (!atEnd && at + (bytes[at] === CR ? 1 : 0) >= to) break;
      const next = Math.min(to, bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : at + 1);
      this.addRecord(from, next, cell, endCell);
      from = next;
      cell = endCell;
    }
    records.isAscii = (this.seenBits & HIGH_BITS) === 0;
    return from;
  }

  /** Writes one record's spans from `cell` on, and returns the cell after its last. */
  private scanRecord(bytes: Bytes, at: number, to: number, cell: number, atEnd: boolean): number {
    const { quote, skipSpaces, delimiterByte, delimiterLength } = this;
    const { view, starts, ends, kinds } = this.records;
    const delimiters = Math.imul(delimiterByte, EACH_BYTE);
    let seenBits = 0;
    for (;;) {
      if (skipSpaces) while (bytes[at] === SPACE) at++;
      const afterQuotes = bytes[at] === quote ? this.scanQuoted(bytes, at, to, atEnd) | 0 : NOT_QUOTED;
      let stop: number;
      if (afterQuotes === NOT_QUOTED) {
        starts[cell] = at;
        for (;;) {
          const word = view.getInt32(at, true);
          seenBits |= word;
          const hits = (equalBytes(word, delimiters) | ((word - UNDER_14) & ~word)) & HIGH_BITS;
          if (hits === 0) {
            at = (at + 4) | 0;
            continue;
          }
          at = (at + firstHit(hits)) | 0;
          stop = bytes[at]!;
          if (
            stop === delimiterByte ? delimiterLength === 1 || this.isDelimiter(bytes, at) : stop === LF || stop === CR
          )
            break;
          at++;
        }
        ends[cell] = at;
        kinds[cell++] = PLAIN;
      } else {
        if (afterQuotes === INCOMPLETE) return INCOMPLETE;
        starts[cell] = at + 1;
        ends[cell] = this.quotedEnd;
        kinds[cell++] = this.quotedKind;
        at = afterQuotes;
        stop = bytes[at]!;
      }
      if (stop !== delimiterByte) break;
      at = (at + delimiterLength) | 0;
    }
    if ((seenBits & HIGH_BITS) !== 0) this.seenBits = 0x80;
    this.recordEnd = at;
    return cell;
  }

  private addRecord(start: number, end: number, firstCell: number, endCell: number): void {
    const { records } = this;
    const record = records.rowCount++;
    records.recordStarts[record] = start;
    records.recordEnds[record] = end;
    records.lines[record] = this.line;
    records.firstCells[record] = firstCell;
    records.cellCounts[record] = endCell - firstCell;
    records.strayQuotes[record] = this.sawStray;
    // The lines of a sheet are its rows, whatever its cells hold.
    this.line += records.dialect.spooled ? 1 : this.innerLines + 1;
  }

  private isDelimiter(bytes: Bytes, at: number): boolean {
    return bytes[at] === this.delimiterByte && (this.delimiterLength === 1 || startsWith(bytes, this.delimiter, at));
  }

  /**
   * Reads the quoted cell that opens at `open`, and returns the place of the delimiter or line end after it.
   *
   * A quote that neither closes the cell nor is escaped is text, as in `"He said "no" to it"`. If an odd number of
   * them is followed by a line end or by the next cell's opening quote, as in `"Big" Joe`, the cell was never
   * quoted. Nor was it if a cell of a later line opens first. Searching on would swallow other cells and rows.
   */
  private scanQuoted(bytes: Bytes, open: number, to: number, atEnd: boolean): number {
    const { quote, escape } = this;
    const { view } = this.records;
    const quotes = Math.imul(quote, EACH_BYTE);
    const escapes = Math.imul(escape, EACH_BYTE);
    let lines = 0;
    let strays = 0;
    let seenBits = 0;
    this.quotedKind = QUOTED;
    for (let at = open + 1; ; at++) {
      for (;;) {
        const word = view.getInt32(at, true);
        seenBits |= word;
        const hits = (equalBytes(word, quotes) | equalBytes(word, escapes) | ((word - UNDER_14) & ~word)) & HIGH_BITS;
        at += hits === 0 ? 4 : firstHit(hits);
        if (hits !== 0) break;
      }
      if (at >= to) {
        if (!atEnd) return INCOMPLETE;
        if (strays > 0 || this.excerpt) return NOT_QUOTED;
        throw unclosedQuote(this.line + this.innerLines);
      }
      const byte = bytes[at]!;
      if (byte === escape && (bytes[at + 1] === quote || bytes[at + 1] === escape)) {
        this.quotedKind = ESCAPED;
        at++;
      } else if (byte === quote) {
        const after = this.skipPadding(bytes, at + 1);
        if (after + this.delimiter.length > to && !atEnd) return INCOMPLETE;
        if (bytes[after] === LF || bytes[after] === CR || this.isDelimiter(bytes, after)) {
          if ((seenBits & HIGH_BITS) !== 0) this.seenBits = 0x80;
          this.quotedEnd = at;
          this.innerLines += lines;
          return after;
        }
        this.sawStray = 1;
        const opensCell =
          bytes[at - 1] === LF || bytes[at - 1] === CR || this.isDelimiter(bytes, at - this.delimiter.length);
        if (opensCell && (lines > 0 || strays % 2 === 1)) return NOT_QUOTED;
        strays++;
      } else if (byte === LF || byte === CR) {
        if (strays % 2 === 1) return NOT_QUOTED;
        if (byte === CR || bytes[at - 1] !== CR) lines++;
      }
    }
  }

  /** Passes the blanks that may stand between a closing quote and what ends the cell. */
  private skipPadding(bytes: Bytes, at: number): number {
    while ((bytes[at] === SPACE || bytes[at] === TAB) && !this.isDelimiter(bytes, at)) at++;
    return at;
  }

  private tooManyCells(): LacunaError {
    return new LacunaError(
      "too-many-columns",
      `Line ${this.line} has more than ${formatCount(MOST_COLUMNS)} cells, the most that a table can have. Is the delimiter right?`,
    );
  }
}

export const WITHOUT_QUOTES = { label: "Read quotes as text", read: { quote: "" } };

const unclosedQuote = (line: number): LacunaError =>
  new LacunaError(
    "unclosed-quote",
    `A quote opens on line ${line} and never closes. Fix that line, or read quotes as ordinary text.`,
    WITHOUT_QUOTES,
  );
