import { LacunaError } from "../core/errors.ts";
import { extensionOf, type Format, formatNamedBy } from "../core/formats.ts";
import { defaultMarkers } from "../core/gaps/markers.ts";
import { columnSettings, gapRules } from "../core/gaps/rules.ts";
import { columnFinder } from "../core/names.ts";
import type { DetectedSettings, ReadInfo } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Column } from "../core/table/table.ts";
import { refuseAliases } from "./combining.ts";
import { fileColumns } from "./readers/reader.ts";
import { refusal } from "./sql.ts";

export type SourceColumn = Pick<Column, "name" | "type" | "markers" | "path">;

/** Data as Spark is to read it. */
export interface SparkSource {
  /** A path or URI as Hadoop takes it, in which `*` and its like are patterns. */
  location: string;
  read: ReadInfo;
  columns: readonly SourceColumn[];
  /** The quoted name of a table of the catalogue. `location` is then where its files are, or empty if that is unknown. */
  table?: string;
  /** The columns that folders name, as in `day=2024-03-01`. Except in a table, they follow the files' own. */
  partitions?: readonly string[];
  /** The last column, if it holds the name of each row's file. */
  sourceColumn?: string | undefined;
  isRecursive?: boolean;
  /** Nobody has compared the files' headers and folders with `columns`, so the job must. */
  checksFiles?: boolean;
  /** No cell holds a line break, so a file may be split between tasks. */
  isSingleLine?: boolean | undefined;
}

const RUN_LOCALLY = "Run it without Spark, or save the data without it first.";

/** Throws for the first setting, given or detected, that Spark has no counterpart of. */
export function checkReading(source: SparkSource): void {
  const { read } = source;
  if (read.compression === "zip") throw refusal("a zip archive", "Unpack it, or compress it with gzip.");
  if (read.format === "jsonl" && read.encoding !== "utf-8")
    throw refusal(`read.encoding "${read.encoding}" in JSON Lines`, "Save it as UTF-8.");
  if (read.format !== "delimited") return;
  for (const [key, most] of [
    ["skipRows", 0],
    ["skipFooterRows", 0],
    ["headerRows", 1],
  ] as const) {
    if (read[key] > most) throw refusal(`read.${key} ${read[key]}`, RUN_LOCALLY);
  }
  if (fileColumns(source).length === 1)
    throw refusal(
      "a CSV file of one column",
      "It would skip the blank lines, which are that file's gaps. Run it without Spark.",
    );
}

/** What holds where nothing is detected and the recipe is silent. */
export function plainRead(format: Format): ReadInfo {
  const isText = format === "delimited";
  return {
    format,
    encoding: "utf-8",
    delimiter: isText ? "," : null,
    quote: isText ? '"' : null,
    escape: isText ? "double" : null,
    skipSpaces: false,
    decimal: ".",
    skipRows: 0,
    headerRows: isText ? 1 : 0,
    skipFooterRows: 0,
    keepEmptyRows: !isText,
  };
}

/** What `sourceFromRecipe` needs in order to read data as this sample was read. */
export function detectedSettings(read: ReadInfo, partitions: string[]): DetectedSettings {
  const plain = Object.entries(plainRead(read.format)) as [keyof ReadInfo, unknown][];
  const others = plain.flatMap(([key, value]) => (read[key] === value || read[key] === null ? [] : [[key, read[key]]]));
  return { format: read.format, ...Object.fromEntries(others), ...(partitions.length > 0 && { partitions }) };
}

/** For data that only the cluster can read. `found` are the columns that its folders are known to name. */
export function sourceFromRecipe(location: string, recipe: Recipe, found?: readonly string[]): SparkSource {
  refuseAliases(recipe);
  const name = location.replace(/(\.gz|\.bz2)?\/*$/i, "");
  // To Spark, a .json file holds JSON Lines.
  const named = extensionOf(name) === "json" ? "jsonl" : formatNamedBy(name);
  const { sheet: _, files: __, sourceColumn, detected = {}, ...given } = recipe.read ?? {};
  const { partitions: expected = [], ...sampled } = detected;
  const format = given.format ?? named ?? sampled.format;
  if (!recipe.columns?.length || !format) {
    const lacking = format
      ? "columns"
      : 'format ("read": { "format": "delimited" }, or "jsonl" or "parquet") and columns';
    throw new LacunaError(
      "bad-recipe",
      `Only the cluster can read ${location}, so the recipe must give its ${lacking}. Run \`lacuna init\` on a sample of it.`,
    );
  }
  const read: ReadInfo = {
    ...plainRead(format),
    ...(sampled.format === format && sampled),
    ...(format === "delimited" && /\.(tsv|tab)$/i.test(name) && { delimiter: "\t" }),
    ...given,
    format,
  };
  const partitions = found ?? expected;
  const added = [...partitions, ...(sourceColumn ? [sourceColumn] : [])];
  const listed = recipe.columns.map((column) => column.name);
  const find = columnFinder(listed);
  const notInFiles = new Set(added.map(find));
  const names = [...listed.filter((each) => !notInFiles.has(find(each))), ...added];
  const [settings, { markers }] = [columnSettings(recipe, names), gapRules(recipe, names)];
  const columns = names.map((own, at) => {
    const type = settings.get(at)?.type ?? "text";
    return { name: own, type, markers: markers[at] ?? defaultMarkers(type, format !== "delimited") };
  });
  return { location, read, columns, partitions, sourceColumn, checksFiles: true };
}

/** A path in which no character is a pattern. */
export const literalPath = (path: string): string => path.replace(/[\\*?[\]{}]/g, "\\$&");
