import { parsedOrNothing } from "../core/json.ts";
import type { Column } from "../core/table/table.ts";
import type { CellType } from "../core/values/cell-type.ts";
import { readDate } from "../core/values/date.ts";

/** Written as in JSON: no plus, leading zero, thousands mark, unit or decimal comma. */
export interface NumberKind {
  kind: "number";
  /** The most digits before the point, and the fewest and most after it. Values with an exponent are left out. */
  wholeDigits: number;
  fewestDecimals: number;
  mostDecimals: number;
  /** NaN and the infinities count as having one, since they too need a double. */
  hasExponent: boolean;
  /** Every value is what JavaScript prints for its double, or what pandas prints: 1.0 beside 1.25. */
  printsAsDouble: boolean;
  printsAsPointedDouble: boolean;
  /** A double holds every digit of every value, though it may be spelled otherwise. */
  fitsDouble: boolean;
  fitsInt64: boolean;
  /** The most digits of any value, without zeros at either end. A double holds 15 for certain. */
  significantDigits: number;
}

interface TimestampKind {
  kind: "timestamp";
  /** The digits after the seconds, and what stands between day and time and after both. */
  fractionDigits: number;
  separator: "T" | " ";
  zone: "" | "Z";
}

/** What some values have in common, as far as a writer needs it to choose their type. */
export type ValueKind =
  | { kind: "text" | "empty" | "boolean" | "date" | "list" | "object" }
  | { kind: "time"; fractionDigits: number; isTimeOfDay: boolean }
  | TimestampKind
  | NumberKind;

export const TEXT: ValueKind = { kind: "text" };
export const EMPTY: ValueKind = { kind: "empty" };
export const JSON_NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?([eE][-+]?\d+)?$/;

const NOT_FINITE = /^(?:NaN|-?Infinity)$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\d([T ])(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.(\d{1,9}))?(Z?)$/;
const TIME = /^(\d{2,}):[0-5]\d:[0-5]\d(?:\.(\d{1,9}))?$/;
const DOUBLE_DIGITS = 17;
const INT64_DIGITS = 18;

const significant = (digits: string): string => digits.replace(/^0+/, "").replace(/(?<=[1-9])0+$/, "");

function numberKind(text: string): ValueKind {
  const number = JSON_NUMBER.exec(text);
  if (!number && !NOT_FINITE.test(text)) return TEXT;
  const [, whole = "", fraction = "", exponent] = number ?? [];
  const hasExponent = !number || exponent !== undefined;
  const value = Number(text);
  const printed = Object.is(value, -0) ? "-0" : String(value);
  const digits = significant(whole + fraction);
  const isWhole = !hasExponent && fraction === "";
  return {
    kind: "number",
    wholeDigits: hasExponent ? 0 : whole.length,
    fewestDecimals: hasExponent ? Infinity : fraction.length,
    mostDecimals: hasExponent ? 0 : fraction.length,
    hasExponent,
    printsAsDouble: printed === text,
    printsAsPointedDouble: text === (/^-?\d+$/.test(printed) ? `${printed}.0` : printed),
    fitsDouble:
      printed === text ||
      digits === "" ||
      (digits.length <= DOUBLE_DIGITS && value.toExponential(digits.length - 1).replace(/e.*|\D/g, "") === digits),
    fitsInt64:
      isWhole &&
      text !== "-0" &&
      (whole.length <= INT64_DIGITS || (whole.length < 20 && BigInt.asIntN(64, BigInt(text)) === BigInt(text))),
    significantDigits: digits.length,
  };
}

function dateKind(text: string): ValueKind {
  const stamp = TIMESTAMP.exec(text);
  if (!(stamp || DATE.test(text)) || !readDate(text.slice(0, 10), "day-first")) return TEXT;
  if (!stamp) return { kind: "date" };
  return {
    kind: "timestamp",
    separator: stamp[1] as "T" | " ",
    fractionDigits: stamp[2]?.length ?? 0,
    zone: stamp[3] as "" | "Z",
  };
}

function timeKind(text: string): ValueKind {
  const [, hours, fraction = ""] = TIME.exec(text) ?? [];
  return hours ? { kind: "time", fractionDigits: fraction.length, isTimeOfDay: Number(hours) < 24 } : TEXT;
}

const booleanKind = (text: string): ValueKind => (text === "true" || text === "false" ? { kind: "boolean" } : TEXT);

const containerKind = (kind: "list" | "object", opening: string) => (text: string) =>
  text.startsWith(opening) && parsedOrNothing(text) !== undefined ? { kind } : TEXT;

/** For each type, the kind of a value that is said to have it. Text where the value is not spelled as one. */
export const KIND_OF: Record<CellType, (text: string) => ValueKind> = {
  number: numberKind,
  boolean: booleanKind,
  date: dateKind,
  time: timeKind,
  list: containerKind("list", "["),
  object: containerKind("object", "{"),
  string: () => TEXT,
  error: () => TEXT,
};

/** The one of these types that the text is spelled as, or else a string. No text is spelled as two. */
export function fittingType(text: string, types: Iterable<CellType>): CellType {
  for (const type of types) if (KIND_OF[type](text) !== TEXT) return type;
  return "string";
}

/** In a converted column, every cell that is spelled as its type has that type, whichever step wrote it. */
export function typeIn({ convertedTo }: Column, text: string, declared: CellType | undefined): CellType | undefined {
  if (!convertedTo) return declared;
  return KIND_OF[convertedTo](text) === TEXT ? (declared ?? "string") : convertedTo;
}

/** The kind of a value that has no declared type. */
export function guessedKind(text: string): ValueKind {
  const number = numberKind(text);
  if (number.kind !== "number") return text.length <= 5 ? booleanKind(text) : dateKind(text);
  const value = Number(text);
  const isLost = !Number.isFinite(value) || Object.is(value, -0) || (value === 0 && number.significantDigits > 0);
  return isLost ? TEXT : number;
}

function joinedNumbers(all: NumberKind, one: NumberKind): NumberKind {
  all.wholeDigits = Math.max(all.wholeDigits, one.wholeDigits);
  all.fewestDecimals = Math.min(all.fewestDecimals, one.fewestDecimals);
  all.mostDecimals = Math.max(all.mostDecimals, one.mostDecimals);
  all.significantDigits = Math.max(all.significantDigits, one.significantDigits);
  all.hasExponent ||= one.hasExponent;
  all.printsAsDouble &&= one.printsAsDouble;
  all.printsAsPointedDouble &&= one.printsAsPointedDouble;
  all.fitsDouble &&= one.fitsDouble;
  all.fitsInt64 &&= one.fitsInt64;
  return all;
}

/** Declared dates share a type however they are spelled. Guessed ones must be spelled alike, to read back the same. */
export function joined(all: ValueKind, one: ValueKind, isDeclared: boolean): ValueKind {
  if (all.kind === "empty") return one;
  if (all.kind === "number" && one.kind === "number") return joinedNumbers(all, one);
  if (all.kind === "time" && one.kind === "time") {
    const fractionDigits = Math.max(all.fractionDigits, one.fractionDigits);
    return { kind: "time", fractionDigits, isTimeOfDay: all.isTimeOfDay && one.isTimeOfDay };
  }
  if (all.kind === "timestamp" && one.kind === "timestamp") {
    const isAlike = all.separator === one.separator && all.fractionDigits === one.fractionDigits;
    if (all.zone !== one.zone || !(isAlike || isDeclared)) return TEXT;
    return one.fractionDigits > all.fractionDigits ? one : all;
  }
  if (isDeclared && all.kind === "timestamp" && one.kind === "date") return all;
  if (isDeclared && all.kind === "date" && one.kind === "timestamp") return one;
  return all.kind === one.kind ? all : TEXT;
}
