import { LacunaError } from "../errors.ts";
import { formatCount, quoted } from "../wording.ts";
import { dayOf, fileNamesOf, hasAny, isObject, type JsonObject, objectsOf, textOf, updatesOf } from "./json-values.ts";
import type { Metadata } from "./types.ts";

/** `title` for `dct:title`, `dcterms:title` and `http://purl.org/dc/terms/title`. */
const localName = (term: string): string => term.replace(/^.*[:/#]/, "");

const withLocalNames = (node: JsonObject): JsonObject => ({
  ...Object.fromEntries(Object.entries(node).map(([key, value]) => [localName(key), value])),
  ...node,
});

/** A list, or the one value that JSON-LD writes in its place. */
const nodesOf = (value: unknown): JsonObject[] => objectsOf([value].flat());

const isDataSet = (node: JsonObject): boolean =>
  [node["@type"]].flat().some((type) => typeof type === "string" && localName(type) === "Dataset");

/** The data sets that a document describes. None when it is no DCAT. */
function entriesOf(json: unknown, graph: readonly JsonObject[]): JsonObject[] {
  const inGraph = graph.filter((node) => isDataSet(node) && (isObject(json) || "@id" in node));
  if (inGraph.length > 0) return inGraph;
  const root = graph.length === 1 && isObject(json) ? graph[0] : json;
  if (!isObject(root)) return [];
  const node = withLocalNames(root);
  const listed = nodesOf(node["dataset"]).map(withLocalNames);
  const isCatalogue =
    listed.length > 0 &&
    listed.every((entry) => "title" in entry) &&
    (hasAny(node, "conformsTo", "@context", "@type") ||
      listed.every((entry) => hasAny(entry, "identifier", "publisher")));
  if (isCatalogue) return listed;
  const isEntry = "title" in node && hasAny(node, "distribution", "accessLevel", "issued", "publisher");
  return isEntry || isDataSet(node) ? [node] : [];
}

function readEntry(given: JsonObject, byId: ReadonlyMap<unknown, JsonObject>): Metadata {
  const entry = withLocalNames(given);
  /** A property's values, with each reference replaced by the node that it names. */
  const get = (key: string): unknown[] =>
    [entry[key]].flat().map((value) => {
      const node = byId.get(isObject(value) ? value["@id"] : value);
      return node || isObject(value) ? withLocalNames({ ...node, ...(isObject(value) && value) }) : value;
    });
  return {
    kind: "dcat",
    title: textOf(get("title"), get("name")),
    source: textOf(get("publisher"), get("creator")),
    category: textOf(get("theme")),
    created: dayOf(entry["issued"], entry["created"], entry["datePublished"]),
    updated: dayOf(entry["modified"], entry["dateModified"]),
    updates: updatesOf(entry["updates"]),
    fileNames: fileNamesOf(objectsOf(get("distribution")).map(({ downloadURL }) => downloadURL)),
  };
}

/** Reads the only entry of a document, or the one that links to a file of this name. Nothing when it is no DCAT. */
export function dcatReader(json: unknown): ((dataName: string) => Metadata) | undefined {
  const graph = nodesOf(isObject(json) ? json["@graph"] : json);
  const entries = entriesOf(json, graph);
  if (entries.length === 0) return undefined;
  const byId = new Map(graph.filter((node) => "@id" in node).map((node) => [node["@id"], node]));
  const all = entries.map((entry) => readEntry(entry, byId));
  return (dataName) => {
    const chosen = all.length === 1 ? all : all.filter(({ fileNames }) => fileNames!.includes(dataName));
    if (chosen.length === 1) return chosen[0]!;
    throw new LacunaError(
      "bad-metadata",
      `The catalogue lists ${formatCount(all.length)} data sets, and does not tell which is ${quoted(dataName)}. Save that one entry as a file.`,
    );
  };
}
