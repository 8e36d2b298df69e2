import { defined } from "../collections.ts";
import { compilePattern } from "../recipe/pattern.ts";
import type { ColumnSettings } from "../recipe/schema.ts";
import { type Spelling, spellingReader } from "../scorecard/spelling.ts";
import { readLimit } from "../values/limit.ts";
import { isoText } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import type { ColumnType } from "../values/types.ts";
import { quoted } from "../wording.ts";
import { fileNamesOf, isObject, type JsonObject, objectsOf, textOf } from "./json-values.ts";
import { keyRules } from "./keys.ts";
import type { TableSchema } from "./types.ts";

const TYPES = new Map<unknown, ColumnType>([
  ["string", "text"],
  ["integer", "integer"],
  ["year", "integer"],
  ["number", "number"],
  ["boolean", "boolean"],
  ["date", "date"],
  ["datetime", "date"],
  ["yearmonth", "date"],
]);
const TAKEN_CONSTRAINTS = new Set([
  "required",
  "unique",
  "pattern",
  "enum",
  "minimum",
  "maximum",
  "minLength",
  "maxLength",
]);

type Scalar = string | number | boolean;

/** Version 2 of the standard also allows `{ value, label }`. */
function scalarsOf(list: unknown): Scalar[] | undefined {
  if (!Array.isArray(list)) return undefined;
  return list
    .map((entry: unknown) => (isObject(entry) ? entry["value"] : entry))
    .filter((value): value is Scalar => ["string", "number", "boolean"].includes(typeof value));
}

const markersOf = (list: unknown): string[] | undefined => scalarsOf(list)?.map(String).filter(Boolean);
const lengthOf = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : undefined;
const limitOf = (value: unknown): string | number | undefined =>
  (typeof value === "string" || typeof value === "number") && readLimit(value) !== undefined ? value : undefined;

const markOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

/** Types and formats that ask for no particular spelling. */
const FREE_SPELLINGS = new Set(["string default", "any default", "date any", "datetime any"]);

function spellingOf(field: JsonObject, name: string, unchecked: string[]): Spelling | undefined {
  const type = textOf(field["type"]) ?? "string";
  // Early versions of the standard wrote "fmt:" before a pattern.
  const format = textOf(field["format"])?.replace(/^fmt:/, "") ?? "default";
  if (FREE_SPELLINGS.has(`${type} ${format}`)) return undefined;
  const spelling = defined({
    type,
    format: format === "default" ? undefined : format,
    decimalChar: markOf(field["decimalChar"]) ?? (field["groupChar"] === "." ? "," : undefined),
    groupChar: markOf(field["groupChar"]),
    bareNumber: field["bareNumber"] === false ? false : undefined,
    trueValues: scalarsOf(field["trueValues"])?.map(String),
    falseValues: scalarsOf(field["falseValues"])?.map(String),
  });
  if (spellingReader(spelling)) return spelling;
  unchecked.push(`the ${spelling.format ? `format ${quoted(format)}` : `type ${quoted(type)}`} on ${quoted(name)}`);
  return undefined;
}

function readField(field: JsonObject, name: string, unchecked: string[]): ColumnSettings {
  const constraints = isObject(field["constraints"]) ? field["constraints"] : {};
  const spelling = spellingOf(field, name, unchecked);
  const type = spelling?.trueValues || spelling?.falseValues ? "text" : TYPES.get(field["type"]);
  const first = type === "date" ? /^(?:fmt:)?%-?([dm])/.exec(textOf(field["format"]) ?? "")?.[1] : undefined;
  // A schema's pattern must match the whole value, and a recipe's need not.
  const whole = typeof constraints["pattern"] === "string" ? `^(?:${constraints["pattern"]})$` : undefined;
  const allowed = scalarsOf(constraints["enum"] ?? field["categories"]);
  // A limit is written as the field's values are.
  const limit = (given: unknown): string | number | undefined => {
    if (spelling && !["integer", "number", "date"].includes(type!)) return undefined;
    const time = type === "date" && spelling?.format ? spellingReader(spelling)!(String(given)) : undefined;
    return limitOf(time === undefined ? given : isoText(time, time % DAY_MS !== 0));
  };
  // The length of a list or an object is the number of its items.
  const length = (given: unknown): number | undefined => (spelling && !type ? undefined : lengthOf(given));
  const settings: ColumnSettings = {
    name,
    type,
    dateFormat: first === undefined ? undefined : first === "d" ? "day-first" : "month-first",
    spelling,
    missing: markersOf(field["missingValues"]),
    pattern: whole !== undefined && compilePattern(whole) ? whole : undefined,
    allowed: allowed?.length ? allowed : undefined,
    min: limit(constraints["minimum"]),
    max: limit(constraints["maximum"]),
    minLength: length(constraints["minLength"]),
    maxLength: length(constraints["maxLength"]),
  };
  const taken: JsonObject = {
    ...settings,
    required: true,
    unique: true,
    enum: settings.allowed,
    minimum: settings.min,
    maximum: settings.max,
  };
  for (const [key, value] of Object.entries(constraints)) {
    if (value !== false && !(TAKEN_CONSTRAINTS.has(key) && taken[key] !== undefined))
      unchecked.push(`${key} on ${quoted(name)}`);
  }
  return defined(settings);
}

const keysIn = (object: JsonObject, ...keys: string[]): string[] => keys.filter((key) => object[key] !== undefined);

/** Of a resource, or of a bare schema. Nothing when it says nothing about a table. */
export function readTableSchema(resource: JsonObject, resources: readonly JsonObject[]): TableSchema | undefined {
  const given = Array.isArray(resource["fields"]) ? resource : resource["schema"];
  const schema = isObject(given) ? given : {};
  const unchecked = [
    ...(typeof given === "string" ? [`the fields in ${quoted(given)} (open that file as the metadata)`] : []),
    ...keysIn(resource, "dialect", "hash", "bytes"),
    ...(/^utf-?8/i.test(textOf(resource["encoding"]) ?? "utf-8") ? [] : ["encoding"]),
    ...keysIn(schema, "fieldsMatch"),
  ];
  if (!given && resource["dialect"] === undefined) return undefined;
  const fields = new Map(objectsOf(schema["fields"]).map((field) => [textOf(field["name"]) ?? "", field]));
  fields.delete("");
  return {
    names: fileNamesOf([resource["name"], resource["path"]]),
    columns: [...fields].map(([name, field]) => readField(field, name, unchecked)),
    required: [...fields].flatMap(([name, { constraints }]) =>
      isObject(constraints) && constraints["required"] === true ? [name] : [],
    ),
    rules: keyRules(schema, { resource, resources }, unchecked),
    missing: markersOf(schema["missingValues"]),
    decimal: [...fields.values()].some(({ decimalChar, groupChar }) => decimalChar === "," || groupChar === ".")
      ? ","
      : undefined,
    unchecked,
  };
}
