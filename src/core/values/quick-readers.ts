// The commonest spellings of numbers and dates, read from bytes without making a string. Each reader gives NaN for any
// other spelling, which `valueOf` then reads.
import { midnightOf } from "./date.ts";
import { isNumberType, type ValueReading } from "./reading.ts";

const ZERO = 48;
const MINUS = 45;
const PLUS = 43;
const POINT = 46;
const COLON = 58;
const SPACE = 32;
const LETTER_T = 84;
const LETTER_Z = 90;
const UP_TO_DAY = "2024-03-01".length;
const UP_TO_SECONDS = "2024-03-01T09:30:00".length;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => 10 ** power);

/** Such as `-12.5`, with at most 15 digits. */
export function plainNumber(bytes: Uint8Array, start: number, end: number, decimalByte: number): number {
  const negative = bytes[start] === MINUS;
  const first = negative ? start + 1 : start;
  if (
    end === first ||
    end - first > 15 ||
    (bytes[first] === ZERO && end - first > 1 && bytes[first + 1] !== decimalByte)
  )
    return Number.NaN;
  let digits = 0;
  let point = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at]! - ZERO;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (bytes[at] === decimalByte && point < 0 && at > first) point = at;
    else return Number.NaN;
  }
  // Both are exact as doubles, so the quotient is the nearest double, as `Number` gives.
  const size = point < 0 ? digits : digits / POWERS_OF_TEN[end - point - 1]!;
  return negative ? -size : size;
}

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** More than any part of a date can be. Unlike NaN, it keeps the arithmetic in integers. */
const NOT_DIGITS = 10_000;

function twoDigits(bytes: Uint8Array, at: number): number {
  const tens = bytes[at]! - ZERO;
  const ones = bytes[at + 1]! - ZERO;
  return tens >>> 0 <= 9 && ones >>> 0 <= 9 ? 10 * tens + ones : NOT_DIGITS;
}

/** `2024-03-01` or `2024-03-01 09:30:00`. */
export function plainTime(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  if ((length !== UP_TO_DAY && length !== UP_TO_SECONDS) || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS)
    return Number.NaN;
  const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
  if (year >= NOT_DIGITS) return Number.NaN;
  const midnight = midnightOf(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
  if (length === UP_TO_DAY) return midnight;
  const between = bytes[start + UP_TO_DAY];
  const isClock =
    (between === SPACE || between === LETTER_T) && bytes[start + 13] === COLON && bytes[start + 16] === COLON;
  const hours = twoDigits(bytes, start + 11);
  const minutes = twoDigits(bytes, start + 14);
  const seconds = twoDigits(bytes, start + 17);
  return isClock && hours < 24 && minutes < 60 && seconds < 60
    ? midnight + 1000 * (3600 * hours + 60 * minutes + seconds)
    : Number.NaN;
}

/** Minutes east of UTC, from nothing, `Z`, `+02`, `+0200` or `+02:00`. */
function plainOffset(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  const sign = bytes[start];
  if (length === 0 || (length === 1 && sign === LETTER_Z)) return 0;
  const hasMinutes = length === 5 || (length === 6 && bytes[start + 3] === COLON);
  if ((sign !== PLUS && sign !== MINUS) || (length !== 3 && !hasMinutes)) return Number.NaN;
  const hours = twoDigits(bytes, start + 1);
  const minutes = hasMinutes ? twoDigits(bytes, end - 2) : 0;
  return hours < 24 && minutes < 60 ? (sign === MINUS ? -1 : 1) * (60 * hours + minutes) : Number.NaN;
}

/** As `plainTime`, and also `2024-03-01T09:30:00.250+02:00`, with at most `mostDecimals` digits after the point. */
function plainInstant(bytes: Uint8Array, start: number, end: number, mostDecimals: number): number {
  let at = start + UP_TO_SECONDS;
  if (end <= at) return plainTime(bytes, start, end);
  let milliseconds = 0;
  if (bytes[at] === POINT) {
    const first = ++at;
    for (; at < end && isDigit(bytes[at]!); at++)
      if (at < first + 3) milliseconds += (bytes[at]! - ZERO) * POWERS_OF_TEN[first + 2 - at]!;
    if (at === first || at - first > mostDecimals) return Number.NaN;
  }
  return plainTime(bytes, start, start + UP_TO_SECONDS) + milliseconds - 60_000 * plainOffset(bytes, at, end);
}

export type QuickReader = (bytes: Uint8Array, start: number, end: number) => number;

/** For the cells of one column. As `valueOf` does, it drops what a time has below milliseconds, unless `isExact` makes it pass. */
export function quickReader(reading: ValueReading, isExact = false): QuickReader {
  if (reading.type === "date") return (bytes, start, end) => plainInstant(bytes, start, end, isExact ? 3 : 9);
  if (!isNumberType(reading.type)) return () => Number.NaN;
  const decimalByte = reading.decimal.charCodeAt(0);
  const prefix = Array.from(/^[ -~]*$/.test(reading.prefix) ? reading.prefix : "", (character) =>
    character.charCodeAt(0),
  );
  const wholeOnly = reading.type === "integer";
  return (bytes, start, end) => {
    let skipped = 0;
    while (skipped < prefix.length && start + skipped < end && bytes[start + skipped] === prefix[skipped]) skipped++;
    const value = plainNumber(bytes, skipped === prefix.length ? start + skipped : start, end, decimalByte);
    return wholeOnly && !Number.isInteger(value) ? Number.NaN : value;
  };
}
