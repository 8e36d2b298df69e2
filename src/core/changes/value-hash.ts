import { CellKey, mixed } from "../profile/value-table.ts";
import { SpanSpeller } from "../table/spans.ts";
import type { SourceCells, Span } from "../table/table.ts";
import { readNumber, withoutTextFormula } from "../values/number.ts";
import { type QuickReader, quickReader } from "../values/quick-readers.ts";
import { isNumberType, valueOf, type ValueReading } from "../values/reading.ts";
import { trimBlanks } from "../values/white-space.ts";

const [ONES, HIGH_BITS, PADDING] = [0x01010101, 0x80808080 | 0, 0x20202020];
/** A value's first word is one of these, a text's length plus one, or the half of a double that has its exponent. */
const [MISSING, QUALIFIED] = [-1, -2];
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
  private readonly readQuickly: QuickReader;

  /** The unit of `reading` is implied: a number with it equals the bare number. */
  constructor(reading: ValueReading) {
    this.reading = reading;
    this.readQuickly = quickReader(reading, true);
  }

  /** Adds a cell, which must have a value. */
  add(cells: SourceCells, row: number, hashes: Int32Array, at: number): void {
    const { span } = this;
    span.locate(cells, row);
    if (this.reading.type !== "text") {
      const value = this.readQuickly(span.bytes, span.start, span.end);
      if (!Number.isNaN(value)) return addNumber(hashes, at, value);
    } else if (addBytes(hashes, at, span, true)) return;
    this.addSpelled(cells, row, hashes, at);
  }

  private addSpelled(cells: SourceCells, row: number, hashes: Int32Array, at: number): void {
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

function addNumber(hashes: Int32Array, at: number, value: number): void {
  // Minus zero becomes zero.
  double[0] = value + 0;
  addWords(hashes, at, halves[1]!, halves[0]!);
}

/**
 * Has a high bit set unless its four bytes stand for themselves, whatever the file's encoding, quoting and line ends: they are
 * ASCII above the carriage return, and no quote, apostrophe or backslash.
 */
const oddBytes = (word: number): number =>
  word |
  (word - 14 * ONES) |
  ((word ^ (34 * ONES)) - ONES) |
  ((word ^ (39 * ONES)) - ONES) |
  ((word ^ (92 * ONES)) - ONES);

/** Up to four bytes, padded with spaces. */
function wordAt(bytes: Uint8Array, from: number, end: number): number {
  if (from + 4 <= end)
    return bytes[from]! | (bytes[from + 1]! << 8) | (bytes[from + 2]! << 16) | (bytes[from + 3]! << 24);
  let word = PADDING;
  for (let at = end - 1; at >= from; at--) word = (word << 8) | bytes[at]!;
  return word;
}

/** With `isChecked` it gives false, and adds nothing, if there are odd bytes. */
function addBytes(hashes: Int32Array, at: number, { bytes, start, end }: Span, isChecked: boolean): boolean {
  const low = hashes[at]!;
  const high = hashes[at + 1]!;
  let odd = 0;
  for (let from = start, first = end - start + 1; ; from += 8) {
    const second = wordAt(bytes, from, end);
    odd |= oddBytes(second);
    addWords(hashes, at, first, second);
    if (from + 4 >= end) break;
    first = wordAt(bytes, from + 4, end);
    odd |= oddBytes(first);
  }
  if ((odd & HIGH_BITS) === 0 || !isChecked) return true;
  hashes[at] = low;
  hashes[at + 1] = high;
  return false;
}

function addText(hashes: Int32Array, at: number, text: string): void {
  speller.spell(text.normalize("NFC").replace(/\r\n?/g, "\n"), spelled);
  addBytes(hashes, at, spelled, false);
}
