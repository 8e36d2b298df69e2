import { parsedOrNothing } from "../json.ts";
import { isObject } from "../metadata/json-values.ts";
import type { CellType } from "../values/cell-type.ts";
import { escapedPattern } from "../recipe/pattern.ts";
import { strptimePattern, timeOfParts } from "./strptime.ts";

/** How the values of a Table Schema field are written, under the names that its specification uses. */
export interface Spelling {
  type: string;
  format?: string | undefined;
  decimalChar?: string | undefined;
  groupChar?: string | undefined;
  bareNumber?: boolean | undefined;
  trueValues?: string[] | undefined;
  falseValues?: string[] | undefined;
}

/** Gives a number, a time in milliseconds, or NaN for a value with no order. Undefined when the text is misspelled. */
export interface Reader {
  (text: string): number | undefined;
  /** What it goes by, so that Spark can do the same. The groups of a time or a number hold its parts. */
  pattern?: RegExp;
  isTime?: true;
  isNumber?: true;
}

const DAY = "(?<Y>\\d{4})-(?<m>\\d\\d)-(?<d>\\d\\d)";
const CLOCK = "(?<H>[01]\\d|2[0-3]):(?<M>[0-5]\\d):(?<S>[0-5]\\d)(\\.(?<f>\\d+))?(?<z>Z|[+-]\\d\\d:[0-5]\\d)?";
const GEOMETRY = /^(Feature|(Feature|Geometry)Collection|(Multi)?(Point|LineString|Polygon))$/;

const passing =
  (test: (text: string) => boolean): Reader =>
  (text) =>
    test(text) ? Number.NaN : undefined;
export const matching = (pattern: RegExp): Reader =>
  Object.assign(
    passing((text) => pattern.test(text)),
    { pattern },
  );
const json = (test: (value: unknown) => boolean): Reader => passing((text) => test(parsedOrNothing(text)));

function time(pattern: RegExp): Reader {
  const read: Reader = (text) => {
    const parts = pattern.exec(text)?.groups;
    return parts && timeOfParts(parts);
  };
  return Object.assign(read, { pattern, isTime: true });
}

function number({ type, decimalChar = ".", groupChar, bareNumber = true }: Spelling, only?: RegExp): Reader {
  const point = escapedPattern(decimalChar);
  const digits = type === "integer" ? "\\d+" : `(\\d+(${point}\\d*)?|${point}\\d+)(e[+-]?\\d+)?`;
  const pattern =
    only ?? new RegExp(bareNumber ? `^(?<own>[+-]?${digits})$` : `^\\D*?(?<own>[+-]?${digits})\\D*$`, "i");
  const read: Reader = (text) => {
    if (type === "number" && /^(nan|-?inf)$/i.test(text)) return Number(text.replace(/inf/i, "Infinity"));
    const own = pattern.exec(groupChar ? text.replaceAll(groupChar, "") : text)?.groups?.["own"];
    return own === undefined ? undefined : Number(own.replace(decimalChar, "."));
  };
  return Object.assign(read, { pattern, isNumber: true });
}

export const booleanTexts = ({ trueValues, falseValues }: Spelling): [yes: string[], no: string[]] => [
  trueValues ?? ["true", "True", "TRUE", "1"],
  falseValues ?? ["false", "False", "FALSE", "0"],
];

function boolean(spelling: Spelling): Reader {
  const [yes, no] = booleanTexts(spelling);
  return (text) => (yes.includes(text) ? 1 : no.includes(text) ? 0 : undefined);
}

const isWithin = (value: unknown, limit: number): boolean => Math.abs(Number(String(value).trim() || "none")) <= limit;
const isPoint = (pair: unknown): boolean =>
  Array.isArray(pair) && pair.length === 2 && isWithin(pair[0], 180) && isWithin(pair[1], 90);

/** By type and format. */
const READERS: Record<string, (spelling: Spelling) => Reader> = {
  "string email": () => matching(/^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/),
  "string uri": () => matching(/^[a-z][a-z\d+.-]*:[^\s<>"]+$/i),
  "string uuid": () => matching(/^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i),
  "string binary": () => passing((text) => text.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(text)),
  "number default": number,
  "integer default": number,
  "boolean default": boolean,
  "year default": () => number({ type: "integer" }, /^(?<own>-?\d{4})$/),
  "yearmonth default": () => time(/^(?<Y>\d{4})-(?<m>\d\d)$/),
  "date default": () => time(new RegExp(`^${DAY}$`)),
  "datetime default": () => time(new RegExp(`^${DAY}T${CLOCK}$`)),
  "time default": () => time(new RegExp(`^${CLOCK}$`)),
  "duration default": () => matching(/^-?P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?$/),
  "object default": () => json(isObject),
  "array default": () => json(Array.isArray),
  "geopoint default": () => passing((text) => isPoint(text.split(","))),
  "geopoint array": () => json(isPoint),
  "geopoint object": () => json((value) => isObject(value) && isPoint([value["lon"], value["lat"]])),
  "geojson default": () => json((value) => isObject(value) && GEOMETRY.test(String(value["type"]))),
  "geojson topojson": () => json((value) => isObject(value) && value["type"] === "Topology"),
};

/** Undefined for a type or a format that Lacuna cannot check. */
export function spellingReader(spelling: Spelling): Reader | undefined {
  const { type, format = "default" } = spelling;
  const pattern = ["date", "time", "datetime"].includes(type) ? strptimePattern(format) : undefined;
  return pattern ? time(pattern) : READERS[`${type} ${format}`]?.(spelling);
}

/** A cell that its file stores as a value of the field's type, such as a workbook's date, has no spelling to check. */
export const NATIVE_TYPES: Partial<Record<string, CellType>> = {
  number: "number",
  integer: "number",
  boolean: "boolean",
  date: "date",
  datetime: "date",
  yearmonth: "date",
  time: "time",
  duration: "time",
};

const DEFAULT_FORMATS: Partial<Record<string, string>> = {
  date: "YYYY-MM-DD",
  datetime: "YYYY-MM-DDThh:mm:ss",
  time: "hh:mm:ss",
  yearmonth: "YYYY-MM",
};

/** Such as "the schema's date (%d/%m/%Y)". */
export function describeSpelling({ type, format, trueValues = [], falseValues = [] }: Spelling): string {
  const detail = format ?? DEFAULT_FORMATS[type] ?? [...trueValues, ...falseValues].join(", ");
  return `the schema's ${type}${detail && ` (${detail})`}`;
}
