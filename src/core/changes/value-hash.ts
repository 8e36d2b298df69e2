import { CellKey, mixed } from "../profile/value-table.ts";
import { SpanSpeller } from "../table/spans.ts";
import type { SourceCells } from "../table/table.ts";
import { readNumber, withoutTextFormula } from "../values/number.ts";
import { isNumberType, quickReader, valueOf, type ValueReading } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";

const [RETURN, QUOTE, APOSTROPHE, BACKSLASH, ASCII_END] = [13, 34, 39, 92, 128];
/** Each value starts with its length, or with one of these. */
const [MISSING, NUMBER, QUALIFIED] = [-1, -2, -3];
const EXACT_DIGITS = 15;
/** Digits that name something: a number would lose the zero of 007, or the plus of a telephone number. */
const CODE = /^(?:-?0\d|\+\d{7})/;
const BELOW_MILLISECONDS = /:\d\d[.,]\d{3}(\d*[1-9])/;

const [speller, spelled] = [new SpanSpeller(), new CellKey()];
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Adds two words to the 64-bit hash at `at` and `at + 1`, by three Feistel rounds. Hashes that differ still do after it. */
function addWords(hashes: Int32Array, at: number, first: number, second: number): void {
  let low = hashes[at]! ^ first;
  let high = hashes[at + 1]! ^ second;
  low ^= mixed((high + 0x1e3779b9) | 0);
  high ^= mixed((low + 0x3f4a7c15) | 0);
  hashes[at] = low ^ mixed((high + 0x2545f491) | 0);
  hashes[at + 1] = high;
}

export const addMissing = (hashes: Int32Array, at: number): void => addWords(hashes, at, MISSING, 0);

/** Adds the values of one column to hashes, so that two spellings of one value add the same. */
export class ValueHasher {
  private readonly span = new CellKey();
  private readonly reading: ValueReading;
  private readonly readQuickly: ReturnType<typeof quickReader>;

  /** The unit of `reading` is implied: a number with it equals the bare number. */
  constructor(reading: ValueReading) {
    this.reading = reading;
    this.readQuickly = quickReader(reading);
  }

  /** For a cell that has a value. */
  add(cells: SourceCells, row: number, hashes: Int32Array, at: number): void {
    this.span.locate(cells, row);
    const { bytes, start, end } = this.span;
    if (this.reading.type !== "text") {
      const value = this.readQuickly(bytes, start, end);
      if (!Number.isNaN(value)) return addNumber(hashes, at, value);
    } else if (isPlain(bytes, start, end)) return addBytes(hashes, at, bytes, start, end);
    const text = trimBlanks(withoutTextFormula(cells.cell(row) ?? ""));
    const [value, rest] = this.valueIn(text);
    if (value === undefined || Number.isNaN(value)) return addText(hashes, at, text);
    addNumber(hashes, at, value);
    if (!rest) return;
    addWords(hashes, at, QUALIFIED, 0);
    addText(hashes, at, rest);
  }

  /** The value, and what a double does not hold of it: a unit, or further digits. */
  private valueIn(text: string): [value?: number | undefined, rest?: string | undefined] {
    const { type, decimal, prefix, suffix } = this.reading;
    if (type === "text") return [];
    if (!isNumberType(type)) return [valueOf(text, this.reading), BELOW_MILLISECONDS.exec(text)?.[1]];
    const number = CODE.test(text) ? null : readNumber(text, decimal);
    if (!number) return [];
    const unit = (number.prefix + number.suffix).trim();
    return [number.value, (unit === (prefix + suffix).trim() ? "" : unit) + lostDigits(text, number.value)];
  }
}

const significantDigits = (text: string): string => text.replace(/e[-+]?\d+|\D/gi, "").replace(/^0+|0+$/g, "");

/** The digits of a number that its double does not hold. 0.10000000000000001 is only a longer print of 0.1. */
function lostDigits(text: string, value: number): string {
  const digits = text.length > EXACT_DIGITS ? significantDigits(text) : "";
  if (digits.length <= EXACT_DIGITS) return "";
  const isPrint = !Number.isInteger(value) && significantDigits(value.toPrecision(digits.length)) === digits;
  return isPrint ? "" : digits;
}

/** These bytes are the text itself, whatever the file's encoding, quoting and line ends. */
function isPlain(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at]!;
    if (byte >= ASCII_END || byte <= RETURN || byte === QUOTE || byte === APOSTROPHE || byte === BACKSLASH)
      return false;
  }
  return true;
}

function addNumber(hashes: Int32Array, at: number, value: number): void {
  // Minus zero becomes zero.
  double[0] = value + 0;
  addWords(hashes, at, NUMBER, halves[0]!);
  addWords(hashes, at, halves[1]!, 0);
}

/** Up to four bytes. */
function wordAt(bytes: Uint8Array, from: number, end: number): number {
  if (from + 4 <= end)
    return bytes[from]! | (bytes[from + 1]! << 8) | (bytes[from + 2]! << 16) | (bytes[from + 3]! << 24);
  let word = 0;
  for (let at = end - 1; at >= from; at--) word = (word << 8) | bytes[at]!;
  return word;
}

function addBytes(hashes: Int32Array, at: number, bytes: Uint8Array, start: number, end: number): void {
  addWords(hashes, at, end - start, wordAt(bytes, start, end));
  for (let from = start + 4; from < end; from += 8)
    addWords(hashes, at, wordAt(bytes, from, end), wordAt(bytes, from + 4, end));
}

function addText(hashes: Int32Array, at: number, text: string): void {
  speller.spell(text.normalize("NFC").replace(/\r\n?/g, "\n"), spelled);
  addBytes(hashes, at, spelled.bytes, spelled.start, spelled.end);
}
