import { LacunaError } from "../errors.ts";
import { parseDocument } from "../json.ts";
import type { ColumnType } from "../values/types.ts";
import { quoted } from "../wording.ts";
import { dcatReader } from "./dcat.ts";
import { readFrictionless } from "./frictionless.ts";
import { dayOf, fileNamesOf, hasAny, isObject, type JsonObject, objectsOf, textOf, updatesOf } from "./json-values.ts";
import type { Metadata } from "./types.ts";

export const MOST_METADATA_BYTES = 32 * 2 ** 20;

const SOCRATA_TYPES = new Map<unknown, ColumnType>([
  ...["number", "money", "percent", "double"].map((name) => [name, "number"] as const),
  ...["calendar_date", "floating_timestamp", "fixed_timestamp"].map((name) => [name, "date"] as const),
  ["checkbox", "boolean"],
]);

export function readSocrataView(view: JsonObject): Metadata {
  const columns = objectsOf(view["columns"]).flatMap(({ fieldName, name, dataTypeName, flags }) => {
    const field = textOf(fieldName);
    const isServed = field !== undefined && !field.startsWith(":") && ![flags].flat().includes("hidden");
    return isServed
      ? [{ name: field, label: textOf(name) ?? field, type: SOCRATA_TYPES.get(dataTypeName) ?? "text" }]
      : [];
  });
  return {
    kind: "socrata",
    title: textOf(view["name"]),
    source: textOf(view["attribution"]),
    category: textOf(view["category"]),
    created: dayOf(view["createdAt"]),
    updated: dayOf(view["rowsUpdatedAt"]),
    columns: [...new Map(columns.map((column) => [column.name, column])).values()],
  };
}

function readCkan(found: JsonObject): Metadata {
  const extra = (key: string): unknown => objectsOf(found["extras"]).find((each) => each["key"] === key)?.["value"];
  return {
    kind: "ckan",
    title: textOf(found["title"], found["title_translated"], extra("title_translated")),
    source: textOf(found["organization"], found["author"], found["publisher"], extra("publisher")),
    category: textOf(found["groups"], found["theme"], found["category"], extra("theme"), extra("category")),
    created: dayOf(found["metadata_created"], extra("issued")),
    updated: dayOf(found["metadata_modified"], extra("modified")),
    updates: updatesOf(found["updates"]),
    fileNames: fileNamesOf(objectsOf(found["resources"]).map(({ url }) => url)),
  };
}

const allHave = (list: unknown, ...keys: string[]): boolean =>
  Array.isArray(list) && list.every((entry) => isObject(entry) && hasAny(entry, ...keys));

/** The reader for a JSON document, or nothing when it is no metadata. */
export function metadataReader(json: unknown): ((dataName: string) => Metadata) | undefined {
  if (!isObject(json)) return dcatReader(json);
  const ckan = isObject(json["result"]) ? json["result"] : json;
  if (hasAny(ckan, "metadata_created", "metadata_modified", "owner_org", "num_resources")) return () => readCkan(ckan);
  if (objectsOf(json["columns"]).some((column) => "fieldName" in column) || hasAny(json, "rowsUpdatedAt", "viewType"))
    return hasAny(json, "data", "rows") ? undefined : () => readSocrataView(json);
  const dcat = dcatReader(json);
  if (dcat) return dcat;
  const isSchema = (schema: unknown): boolean => isObject(schema) && allHave(schema["fields"], "name");
  const isPackage = allHave(json["resources"], "path", "schema", "data");
  // pandas saves a table as a schema with its data.
  const isDescriptor =
    (isSchema(json) || isSchema(json["schema"]) || (hasAny(json, "path") && hasAny(json, "schema", "dialect"))) &&
    !hasAny(json, "data", "features", "records", "rows");
  return isPackage || isDescriptor ? () => readFrictionless(json) : undefined;
}

/** `dataName` chooses among the entries of a catalogue. */
export function parseMetadata(text: string, dataName: string): Metadata {
  const json = parseDocument(
    text,
    (cause) => new LacunaError("bad-metadata", `The metadata is not valid JSON: ${cause}.`),
  );
  const read = metadataReader(json);
  if (read) return read(dataName);
  const refusal =
    isObject(json) && "error" in json && textOf(json["message"], isObject(json["error"]) && json["error"]["message"]);
  throw new LacunaError(
    "bad-metadata",
    refusal
      ? `The metadata is a portal's error reply: ${quoted(refusal)}. Download it again.`
      : "The metadata is not a Socrata view, a CKAN package, a DCAT entry or a Frictionless package.",
  );
}
