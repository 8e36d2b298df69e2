import { readKnownDate } from "./date.ts";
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

/** ISO text, with the time only where the column has times. */
export const isoText = (time: number, hasTime: boolean): string =>
  new Date(Math.round(time)).toISOString().replace(hasTime ? /(\.000)?Z$/ : /T.*/, "");
