import { partitionsOf } from "../../core/combine/paths.ts";
import type { Warning } from "../../core/errors.ts";
import { columnDefaults, defaultMarkers } from "../../core/gaps/markers.ts";
import { columnSettings, gapRules } from "../../core/gaps/rules.ts";
import { looseName } from "../../core/names.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { EngineOptions } from "../../engine/context.ts";
import { Engine } from "../../engine/engine.ts";
import { folderColumns, partitionsBeside, refuseAliases } from "../../spark/combining.ts";
import { literalPath, type SourceColumn, type SparkSource } from "../../spark/source.ts";
import { dataFiles, fileUri } from "./files.ts";
import { sampleOf } from "./sample.ts";

const SAMPLED_PARQUET_ROWS = 200_000;

export interface Sampled {
  source: SparkSource;
  sample: Engine;
  /** The reader's, if the sample is all the data. */
  warnings: Warning[] | undefined;
}

/** Columns that the files' paths give, judged as the local engine judges them. */
function pathColumns(names: string[], rows: (string | null)[][], recipe: Recipe, nanIsNumber: boolean): SourceColumn[] {
  const [settings, { markers }] = [columnSettings(recipe, names), gapRules(recipe, names)];
  return columnDefaults(rows, names.length, { decimal: ".", nanIsNumber, ownMarkers: markers }).map((found, at) => ({
    name: names[at]!,
    type: settings.get(at)?.type ?? found.type,
    markers: markers[at] ?? found.markers,
  }));
}

/** A file or folder of this machine. */
export async function sampledFiles(path: string, recipe: Recipe, options: EngineOptions): Promise<Sampled> {
  const { files, names } = await dataFiles(path);
  const ofFolders = folderColumns(names);
  const sampled = await sampleOf(files, recipe);
  const settings = { ...options, mostParquetRows: SAMPLED_PARQUET_ROWS };
  const bare = new Engine(sampled.source, settings);
  const { read, rows, ...described } = await bare.query("describe", {
    recipe: withRead(recipe, { sourceColumn: undefined }),
  });
  const isTyped = read.format !== "delimited";
  if (isTyped) refuseAliases(recipe);
  const isWhole = sampled.isWhole && (read.format !== "parquet" || rows < SAMPLED_PARQUET_ROWS);

  const held = described.columns.flatMap(({ name, vanished }) => (vanished ? [] : name));
  const partitions = partitionsBeside(held, ofFolders);
  const wanted = recipe.read?.sourceColumn;
  const sourceColumn = wanted && !held.map(looseName).includes(looseName(wanted)) ? wanted : undefined;
  const added = [...partitions, ...(sourceColumn ? [sourceColumn] : [])];
  const values = names.map((name) => [...(partitions.length > 0 ? partitionsOf(name).values() : []), name]);
  // A key of the recipe that the sample lacks may still come later.
  const own = described.columns.filter(
    ({ vanished, name }) =>
      !vanished || (read.format === "jsonl" && !isWhole && !added.map(looseName).includes(looseName(name))),
  );
  const { markers } = gapRules(
    recipe,
    own.map(({ name }) => name),
  );
  const columns = own.map(({ name, type, path: keys, vanished, markers: found }, at) => ({
    name,
    type,
    path: keys,
    markers: vanished ? (markers[at] ?? defaultMarkers(type, isTyped)) : found,
  }));
  const sample = added.length > 0 ? new Engine([{ name: names[0]!, source: sampled.source }], settings) : bare;
  const { warnings } = isWhole && added.length > 0 ? await sample.query("describe", { recipe }) : described;
  return {
    source: {
      location: literalPath(fileUri(path)),
      read: { ...read, ...(/\.gz$/i.test(files[0]!) && { compression: "gzip" as const }) },
      columns: [...columns, ...pathColumns(added, values, recipe, isTyped)],
      partitions,
      sourceColumn,
      isRecursive: partitions.length === 0 && names.some((name) => name.includes("/")),
    },
    sample,
    warnings: isWhole ? warnings.filter(({ code }) => code !== "column-absent") : undefined,
  };
}
