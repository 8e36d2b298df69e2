import { LacunaError } from "../core/errors.ts";
import { extensionOf, formatNamedBy } from "../core/formats.ts";
import { defaultMarkers } from "../core/gaps/markers.ts";
import { gapRules } from "../core/gaps/rules.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Column } from "../core/table/table.ts";
import { refusal } from "./sql.ts";

export type SourceColumn = Pick<Column, "name" | "type" | "markers" | "path">;

/** Data as Spark is to read it. */
export interface SparkSource {
  /** A path or URI as Hadoop takes it, in which `*` and its like are patterns. */
  location: string;
  read: ReadInfo;
  columns: readonly SourceColumn[];
  /** The last this many columns are named by folders, as in `day=2024-03-01`. */
  partitions?: number;
  isRecursive?: boolean;
  /** Nobody has compared the files' headers with `columns`, so the job must. */
  checksHeaders?: boolean;
  /** No cell holds a line break, so a file may be split between tasks. */
  isSingleLine?: boolean | undefined;
}

const RUN_LOCALLY = "Run it without Spark, or save the data without it first.";

/** Throws for the first setting, given or detected, that Spark has no counterpart of. */
export function checkReading({ read, columns, partitions = 0 }: SparkSource): void {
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
  if (columns.length - partitions === 1)
    throw refusal(
      "a CSV file of one column",
      "It would skip the blank lines, which are that file's gaps. Run it without Spark.",
    );
}

/** For data that only the cluster can read. Nothing is detected: what the recipe leaves out is plain CSV's. */
export function sourceFromRecipe(location: string, recipe: Recipe): SparkSource {
  const name = location.replace(/(\.gz|\.bz2)?\/*$/i, "");
  // To Spark, a .json file holds JSON Lines.
  const named = extensionOf(name) === "json" ? "jsonl" : formatNamedBy(name);
  const { sheet: _, format = named, ...given } = recipe.read ?? {};
  if (!recipe.columns?.length || !format) {
    const lacking = format
      ? "columns"
      : 'format ("read": { "format": "delimited" }, or "jsonl" or "parquet") and columns';
    throw new LacunaError(
      "bad-recipe",
      `Only the cluster can read ${location}, so the recipe must give its ${lacking}. Run \`lacuna init\` on a sample of it.`,
    );
  }
  const isText = format === "delimited";
  const read: ReadInfo = {
    format,
    encoding: "utf-8",
    delimiter: isText ? (/\.(tsv|tab)$/i.test(name) ? "\t" : ",") : null,
    quote: isText ? '"' : null,
    escape: isText ? "double" : null,
    skipSpaces: false,
    decimal: ".",
    skipRows: 0,
    headerRows: isText ? 1 : 0,
    skipFooterRows: 0,
    keepEmptyRows: !isText,
    ...given,
  };
  const { markers } = gapRules(
    recipe,
    recipe.columns.map((column) => column.name),
  );
  const columns = recipe.columns.map(({ name: own, type = "text" }, at) => ({
    name: own,
    type,
    markers: markers[at] ?? defaultMarkers(type, !isText),
  }));
  return { location, read, columns, checksHeaders: true };
}

/** A path in which no character is a pattern. */
export const literalPath = (path: string): string => path.replace(/[\\*?[\]{}]/g, "\\$&");
