import { LacunaError } from "../errors.ts";
import { readKnownDate } from "../values/date.ts";
import { exactValue } from "../values/number.ts";
import { isNumberType, isOrdered, valueOf, type ValueReading } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { orderOf } from "../values/types.ts";
import { trimBlanks } from "../values/white-space.ts";
import { quoted } from "../wording.ts";
import type { FilterCondition, FilterValue } from "./condition.ts";

export const TEXT_READING: ValueReading = {
  type: "text",
  decimal: ".",
  dateFormat: "day-first",
  prefix: "",
  suffix: "",
};

/** `10.5` is no integer, but it can be compared with one. */
export const widened = (reading: ValueReading): ValueReading =>
  isNumberType(reading.type) ? { ...reading, type: "number" } : reading;

/** Gives the same key to values that are equal in a column: the number or date, or else the trimmed text. */
export function equalityKey(reading: ValueReading): (value: FilterValue) => string | number {
  const read = widened(reading);
  return (value) => {
    if (typeof value === "number" && read.type === "number") return value;
    const text = trimBlanks(String(value));
    return isOrdered(read.type) ? (valueOf(text, read) ?? text) : text;
  };
}

/** Like `equalityKey`, with every digit of a long whole number. */
export function exactKey(reading: ValueReading): (value: FilterValue) => string | number | bigint {
  const roundedKey = equalityKey(reading);
  return (value) => {
    const key = roundedKey(value);
    return typeof key === "number" && typeof value === "string" ? exactValue(trimBlanks(value), key) : key;
  };
}

/** Tests whether a cell's text equals one of the values. */
export function membership(values: readonly FilterValue[], reading: ValueReading): (text: string) => boolean {
  const keyOf = exactKey(reading);
  const keys = new Set(values.map(keyOf));
  // JSON's true stands for every spelling of it.
  const truths = reading.type === "boolean" ? values.filter((value) => typeof value === "boolean").map(Number) : [];
  return (text) => keys.has(keyOf(text)) || (truths.length > 0 && truths.includes(valueOf(trimBlanks(text), reading)!));
}

type Limit = string | number;
type Extent = [first: number, last: number];

/** From the first to the last millisecond of a year, a month or a day. A time is one instant. */
function timeExtent(limit: Limit, reading: ValueReading): Extent | undefined {
  const text = trimBlanks(String(limit));
  const [, year, month] = /^(\d{4})(?:-(0[1-9]|1[0-2]))?$/.exec(text) ?? [];
  if (year) return [Date.UTC(+year, month ? +month - 1 : 0), Date.UTC(+year, month ? +month : 12) - 1];
  const time = valueOf(text, reading);
  if (time === undefined) return undefined;
  const isDay = readKnownDate(text, orderOf(reading.dateFormat), reading.centuryStart)?.hasTime === false;
  return [time, isDay ? time + DAY_MS - 1 : time];
}

/** As the column writes numbers, or else with the other decimal mark. */
function numberExtent(limit: Limit, reading: ValueReading): Extent | undefined {
  const other: ValueReading = { ...reading, decimal: reading.decimal === "." ? "," : "." };
  const text = trimBlanks(String(limit));
  const value = typeof limit === "number" ? limit : (valueOf(text, reading) ?? valueOf(text, other));
  return value === undefined || Number.isNaN(value) ? undefined : [value, value];
}

export interface Range {
  /** How cells are read to be compared. */
  reading: ValueReading;
  low: number;
  high: number;
}

/** A condition's limits, by the column's type. In a column that has no order, the limits say what to read cells as. */
export function rangeOf({ column, min, max }: FilterCondition, own: ValueReading): Range | undefined {
  if (min === undefined && max === undefined) return undefined;
  const type = [min, max].some((limit) => /^\d{4}-/.test(String(limit))) ? "date" : "number";
  const reading: ValueReading = isOrdered(own.type) ? widened(own) : { ...own, type };
  const extent = (limit: Limit | undefined): Extent => {
    if (limit === undefined) return [-Infinity, Infinity];
    const found = (reading.type === "date" ? timeExtent : numberExtent)(limit, reading);
    if (found) return found;
    const wanted = reading.type === "date" ? "a date, such as 2024-03-01 or 2024" : "a number";
    throw new LacunaError("bad-filter", `The limit ${quoted(String(limit))} on ${quoted(column)} must be ${wanted}.`);
  };
  return { reading, low: extent(min)[0], high: extent(max)[1] };
}
