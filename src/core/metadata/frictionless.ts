import type { Warning } from "../errors.ts";
import { columnSettings } from "../gaps/rules.ts";
import { columnFinder, looseName } from "../names.ts";
import { withContext } from "../recipe/edit-contexts.ts";
import { compilePattern } from "../recipe/pattern.ts";
import type { ColumnSettings, Recipe } from "../recipe/schema.ts";
import { readLimit } from "../values/limit.ts";
import type { ColumnType } from "../values/types.ts";
import { listed, quoted } from "../wording.ts";
import { dayOf, isObject, type JsonObject, objectsOf, textOf, updatesOf } from "./json-values.ts";
import type { Metadata, MetadataItems, TableSchema } from "./types.ts";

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
const TAKEN_CONSTRAINTS = new Set(["required", "pattern", "enum", "minimum", "maximum", "minLength", "maxLength"]);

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

const DATE_PARTS: Record<string, string> = {
  Y: "\\d{4}",
  y: "\\d\\d",
  m: "\\d\\d?",
  d: "\\d\\d?",
  H: "\\d\\d?",
  M: "\\d\\d",
  S: "\\d\\d",
};

/** A format such as `%d/%m/%Y` as a pattern, since the type alone lets any spelling of a date pass. */
function datePattern(format: string): string | undefined {
  const parts = format
    .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
    .replace(/%(.)/g, (_, letter: string) => DATE_PARTS[letter] ?? ".*");
  return format.includes("%") ? `^${parts}$` : undefined;
}

function readField(field: JsonObject, name: string, unchecked: string[]): ColumnSettings {
  const constraints = isObject(field["constraints"]) ? field["constraints"] : {};
  const { pattern, minimum, maximum } = constraints;
  const format = textOf(field["format"]) ?? "";
  const spellings = [...(scalarsOf(field["trueValues"]) ?? []), ...(scalarsOf(field["falseValues"]) ?? [])];
  const type = spellings.length > 0 ? "text" : TYPES.get(field["type"]);
  // A schema's pattern must match the whole value, and a recipe's need not.
  const whole = typeof pattern === "string" ? `^(?:${pattern})$` : type === "date" ? datePattern(format) : undefined;
  const settings: ColumnSettings = {
    name,
    type,
    dateFormat:
      type === "date" && /^%[dm]/.test(format) ? (format.startsWith("%d") ? "day-first" : "month-first") : undefined,
    missing: markersOf(field["missingValues"]),
    pattern: whole !== undefined && compilePattern(whole) ? whole : undefined,
    allowed: scalarsOf(constraints["enum"] ?? field["categories"]) ?? (spellings.length > 0 ? spellings : undefined),
    min: limitOf(minimum),
    max: limitOf(maximum),
    minLength: lengthOf(constraints["minLength"]),
    maxLength: lengthOf(constraints["maxLength"]),
  };
  const taken: JsonObject = { ...settings, required: true, enum: true, minimum: settings.min, maximum: settings.max };
  for (const [key, value] of Object.entries(constraints)) {
    if (value !== false && !(TAKEN_CONSTRAINTS.has(key) && taken[key] !== undefined))
      unchecked.push(`${key} on ${quoted(name)}`);
  }
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) as ColumnSettings;
}

const fileNameOf = (path: string): string => path.replace(/[?#].*/, "").replace(/.*[/\\]/, "");

function readSchema(schema: JsonObject, resource: JsonObject): TableSchema {
  const unchecked = ["primaryKey", "foreignKeys", "uniqueKeys"].filter((key) => schema[key] !== undefined);
  const fields = new Map(objectsOf(schema["fields"]).map((field) => [textOf(field["name"]) ?? "", field]));
  fields.delete("");
  return {
    names: [resource["name"], resource["path"]]
      .flat()
      .flatMap((name) => (typeof name === "string" ? [fileNameOf(name)] : [])),
    columns: [...fields].map(([name, field]) => readField(field, name, unchecked)),
    required: [...fields].flatMap(([name, { constraints }]) =>
      isObject(constraints) && constraints["required"] === true ? [name] : [],
    ),
    missing: markersOf(schema["missingValues"]),
    decimal: [...fields.values()].some(({ decimalChar, groupChar }) => decimalChar === "," || groupChar === ".")
      ? ","
      : undefined,
    unchecked,
  };
}

/** A package, one of its resources, or a bare table schema. */
export function readFrictionless(json: JsonObject): Metadata {
  const resources = Array.isArray(json["resources"]) ? objectsOf(json["resources"]) : [json];
  const publishers = objectsOf(json["contributors"]).filter(({ role, roles }) =>
    [role, roles].flat().some((each) => each === "publisher" || each === "author" || each === "creator"),
  );
  return {
    kind: "frictionless",
    title: textOf(json["title"]),
    source: textOf(json["sources"], publishers),
    category: textOf(json["category"], json["theme"], json["collection"]),
    created: dayOf(json["created"]),
    updated: dayOf(json["updated"], json["modified"], json["last_updated"]),
    updates: updatesOf(json["updates"]),
    schemas: resources.flatMap((resource) => {
      const schema = Array.isArray(resource["fields"]) ? resource : resource["schema"];
      return isObject(schema) ? [readSchema(schema, resource)] : [];
    }),
  };
}

/** The items as a package that `readFrictionless` reads back. */
export function asFrictionless({ title, source, category, created, updated, updates }: MetadataItems): object {
  return {
    title,
    sources: source ? [{ title: source }] : undefined,
    category,
    created,
    updated,
    updates,
    resources: [],
  };
}

const stemOf = (name: string): string => looseName(name).replace(/\..*/, "");

export const schemaNamed = ({ schemas = [] }: Metadata, fileName: string): TableSchema | undefined =>
  schemas.find(({ names }) => names.some((name) => looseName(name) === looseName(fileName))) ??
  schemas.find(({ names }) => names.some((name) => stemOf(name) === stemOf(fileName)));

/** The resource of this name, else the one that has most of these columns. */
function schemaFor(metadata: Metadata, fileName: string, names: readonly string[]): TableSchema | undefined {
  const find = columnFinder(names);
  const likeness = ({ columns }: TableSchema): number =>
    columns.filter(({ name }) => find(name) !== undefined).length / Math.max(columns.length, names.length);
  const [likest] = (metadata.schemas ?? []).toSorted((a, b) => likeness(b) - likeness(a));
  return schemaNamed(metadata, fileName) ?? (likest && likeness(likest) >= 0.5 ? likest : undefined);
}

const union = (a: readonly string[] = [], b: readonly string[] = []): string[] => [...new Set([...a, ...b])];

/** Takes the file's schema into a recipe. Where both speak of a column's standard, the `winner` does. Markers add up. */
export function withSchema(
  recipe: Recipe,
  metadata: Metadata | undefined,
  file: { name: string; columns: readonly string[] },
  winner: "recipe" | "schema" = "recipe",
): { recipe: Recipe; warnings: Warning[] } {
  if (!metadata?.schemas?.length) return { recipe, warnings: [] };
  const schema = schemaFor(metadata, file.name, file.columns);
  if (!schema) {
    const message = `No schema in the package has the name or the columns of ${quoted(file.name)}, so only its title, source and dates are used. Check that it describes this file.`;
    return { recipe, warnings: [{ code: "metadata-mismatch", message }] };
  }
  const own = columnSettings(
    recipe,
    schema.columns.map(({ name }) => name),
  );
  const merged = schema.columns.map((declared, at) => {
    const { name = declared.name, missing, appliesWhen } = own.get(at) ?? {};
    const settings = {
      ...declared,
      ...(winner === "recipe"
        ? own.get(at)
        : { name, ...(missing && { missing }), ...(appliesWhen && { appliesWhen }) }),
    };
    return settings.missing
      ? { ...settings, missing: union(settings.missing, declared.missing ?? schema.missing) }
      : settings;
  });
  const described = new Set(own.values());
  let result: Recipe = {
    ...recipe,
    ...(schema.decimal && { read: { decimal: schema.decimal, ...recipe.read } }),
    ...(schema.missing && { missing: union(recipe.missing, schema.missing) }),
    columns: [...merged, ...(recipe.columns ?? []).filter((settings) => !described.has(settings))],
  };
  if (schema.required.length > 0)
    result = withContext(result, undefined, (context) => ({
      ...context,
      required: union(context.required, schema.required),
    }));
  const message = `The schema also asks for ${listed(schema.unchecked)}, which Lacuna does not check.`;
  return { recipe: result, warnings: schema.unchecked.length > 0 ? [{ code: "unchecked-constraint", message }] : [] };
}
