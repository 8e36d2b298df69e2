import { midnightOf, readKnownDate } from "./date.ts";
import { type DecimalMark, readNumber } from "./number.ts";
import { DAY_MS, EXCEL_DAYS_TO_1970 } from "./time-units.ts";
import { type ColumnType, type DateFormat, orderOf, type Shape, shapeOf } from "./types.ts";

/** How one column's text becomes values. */
export interface ValueReading {
  type: ColumnType;
  decimal: DecimalMark;
  dateFormat: DateFormat;
  /** Two-digit years fall in the hundred years that start with this one. */
  centuryStart?: number | undefined;
  /** The currency or unit of its numbers, with the spaces around them. A number in another does not fit. */
  prefix: string;
  suffix: string;
}

export const LAST_TIME = Date.UTC(9999, 11, 31, 23, 59, 59, 999);
export const UNBOUNDED = new Map([
  ["NaN", Number.NaN],
  ["nan", Number.NaN],
  ["Infinity", Infinity],
  ["inf", Infinity],
  ["-Infinity", -Infinity],
  ["-inf", -Infinity],
]);
const COUNTED_TIMES: Partial<Record<DateFormat, (count: number) => number>> = {
  "epoch-seconds": (seconds) => seconds * 1000,
  "epoch-millis": (milliseconds) => milliseconds,
  "excel-serial": (days) => Math.round((days - EXCEL_DAYS_TO_1970) * DAY_MS),
};

export const isNumberType = (type: ColumnType): boolean => type === "integer" || type === "number";

/** Numbers and dates have an order, and so a range, quartiles and a histogram. */
export const isOrdered = (type: ColumnType): boolean => isNumberType(type) || type === "date";

/** Like `shapeOf`, for a cell that is known to be present: there, NaN is a number. */
export const presentShape = (text: string, decimal: DecimalMark): Shape =>
  UNBOUNDED.has(text) ? "number" : shapeOf(text, decimal);

function timeOf(text: string, { dateFormat, centuryStart, decimal }: ValueReading): number | undefined {
  const fromCount = COUNTED_TIMES[dateFormat];
  const count = fromCount && readNumber(text, decimal)?.value;
  if (fromCount && count !== undefined) return Math.abs(fromCount(count)) <= LAST_TIME ? fromCount(count) : undefined;
  const date = readKnownDate(text, orderOf(dateFormat), centuryStart);
  return date ? date.wallTime - (date.offset ?? 0) * 60_000 : undefined;
}

/** Trimmed text as a number, or a date as milliseconds. Undefined when it does not fit the type; text always fits, as 0. */
export function valueOf(text: string, reading: ValueReading): number | undefined {
  const { type, decimal } = reading;
  if (type === "text") return 0;
  if (type === "date") return timeOf(text, reading);
  if (type === "boolean")
    return /^(true|yes|[ty1])$/i.test(text) ? 1 : /^(false|no|[fn0])$/i.test(text) ? 0 : undefined;
  const number = readNumber(text, decimal);
  if (!number) return UNBOUNDED.get(text);
  const unit = (number.prefix + number.suffix).trim();
  const fitsUnit = unit === "" || unit === (reading.prefix + reading.suffix).trim();
  return fitsUnit && (type === "number" || Number.isInteger(number.value)) ? number.value : undefined;
}

const ZERO = 48;
const MINUS = 45;
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => 10 ** power);

/** The commonest spelling of a number, read without making a string. NaN for any other, which `valueOf` then reads. */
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

function twoDigits(bytes: Uint8Array, at: number): number {
  const [tens, ones] = [bytes[at]! - ZERO, bytes[at + 1]! - ZERO];
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : Number.NaN;
}

let lastDay = { digits: Number.NaN, midnight: Number.NaN };

/** `2024-03-01` or `2024-03-01 09:30:00`, read without making a string. NaN for any other spelling. */
export function plainTime(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  if ((length !== 10 && length !== 19) || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return Number.NaN;
  const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
  const [month, day] = [twoDigits(bytes, start + 5), twoDigits(bytes, start + 8)];
  const digits = 10_000 * year + 100 * month + day;
  if (digits !== lastDay.digits) lastDay = { digits, midnight: midnightOf(year, month, day) };
  if (length === 10) return lastDay.midnight;
  const isClock =
    (bytes[start + 10] === 32 || bytes[start + 10] === 84) && bytes[start + 13] === 58 && bytes[start + 16] === 58;
  const [hours, minutes, seconds] = [
    twoDigits(bytes, start + 11),
    twoDigits(bytes, start + 14),
    twoDigits(bytes, start + 17),
  ];
  return isClock && hours < 24 && minutes < 60 && seconds < 60
    ? lastDay.midnight + 1000 * (3600 * hours + 60 * minutes + seconds)
    : Number.NaN;
}

/** Reads cells of a number or date column straight from their bytes where it can. NaN where it cannot. */
export function quickReader(reading: ValueReading): (bytes: Uint8Array, start: number, end: number) => number {
  if (reading.type === "date") return plainTime;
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

/** ISO text, with the time only where the column has times. */
export const isoText = (time: number, hasTime: boolean): string =>
  new Date(Math.round(time)).toISOString().replace(hasTime ? /(\.000)?Z$/ : /T.*/, "");
