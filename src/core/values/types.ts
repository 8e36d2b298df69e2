import { leadingZeroShape } from "./codes.ts";
import { type DateOrder, isDate, isTimeOfDay } from "./date.ts";
import { type DecimalMark, readNumber, withoutTextFormula } from "./number.ts";
import { trimBlanks } from "./white-space.ts";

export const COLUMN_TYPES = ["text", "integer", "number", "boolean", "date"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export const DATE_FORMATS = [
  "day-first",
  "month-first",
  "year-first",
  "epoch-seconds",
  "epoch-millis",
  "excel-serial",
] as const;
export type DateFormat = (typeof DATE_FORMATS)[number];

/** Its dates are numbers that count from some day. */
export const isCounted = (format: DateFormat): boolean => !format.endsWith("-first");

/** For the dates that are written out. A column of counts may hold some too. */
export const orderOf = (format: DateFormat): DateOrder => (isCounted(format) ? "day-first" : (format as DateOrder));

/**
 * What one cell looks like. A `code` is digits that a number would lose: a leading zero, or more than 15. `zeros`, such
 * as 00, may be a code or an amount.
 */
export type Shape = ColumnType | "code" | "zeros" | "time";

/** The share of a column's values that must agree for the column to have their type. */
export const TYPE_AGREEMENT = 0.9;

const BOOLEAN = /^(true|false|yes|no)$/i;

/** The shape of trimmed text that is not empty. */
export function shapeOf(cell: string, decimal: DecimalMark): Shape {
  const text = withoutTextFormula(trimBlanks(cell));
  const withZero = leadingZeroShape(text);
  if (withZero) return withZero;
  if (/^-?\d+$/.test(text)) return Number.isSafeInteger(Number(text)) ? "integer" : "code";
  if (!/\d/.test(text)) return BOOLEAN.test(cell) ? "boolean" : "text";
  const number = readNumber(text, decimal);
  if (number) return number.decimals === 0 && Number.isInteger(number.value) ? "integer" : "number";
  if (isDate(cell)) return "date";
  return isTimeOfDay(cell) ? "time" : "text";
}

export type ShapeCounts = Record<Shape, number>;

export function countShapes(values: readonly string[], decimal: DecimalMark): ShapeCounts {
  const counts = { text: 0, integer: 0, number: 0, boolean: 0, date: 0, code: 0, zeros: 0, time: 0 };
  for (const value of values) counts[shapeOf(value, decimal)]++;
  return counts;
}

export function typeOf(counts: ShapeCounts): ColumnType {
  const needed = Math.max(1, TYPE_AGREEMENT * Object.values(counts).reduce((sum, count) => sum + count));
  if (counts.date >= needed) return "date";
  if (counts.boolean >= needed) return "boolean";
  // One zip code with a leading zero says that the others are no quantities either.
  const amounts = counts.integer + counts.number;
  if (counts.code > 0 || amounts + counts.zeros < needed) return "text";
  if (counts.number === 0 && counts.zeros >= amounts) return "text";
  return counts.number > 0 ? "number" : "integer";
}
