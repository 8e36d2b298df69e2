import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Warning } from "../../core/errors.ts";
import { defaultMarkers } from "../../core/gaps/markers.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { Engine } from "../../engine/engine.ts";
import type { SparkRequest } from "../../spark/cells.ts";
import { literalPath, sourceFromRecipe } from "../../spark/source.ts";
import { refuseCombining } from "../../spark/combining.ts";
import { refusal } from "../../spark/sql.ts";
import { fileSpool } from "../input.ts";
import { limitedMatcher } from "../match-pattern.ts";
import { referenceReader } from "../references.ts";
import { showProgress } from "../terminal.ts";
import { loadRecipe } from "../text-files.ts";
import type { DataOptions } from "../workspace.ts";
import { dataFiles } from "./files.ts";
import type { SparkOptions } from "./run.ts";
import { sampleOf } from "./sample.ts";

const SAMPLED_PARQUET_ROWS = 200_000;

export interface EngineOptions extends DataOptions, SparkOptions {
  engine?: "local" | "spark";
  printSql?: boolean;
  singleLine?: boolean;
}

export interface Prepared extends SparkRequest {
  warnings: Warning[];
  /** Over the sample, when the data can be read here. */
  sample?: Engine;
}

export const isUri = (location: string): boolean => /^[a-z][a-z\d+.-]+:\//i.test(location);

/** Undefined for a URI that only the cluster can read. */
export function localPath(location: string): string | undefined {
  if (!isUri(location)) return resolve(location);
  return /^file:\/(?!\/[^/])/i.test(location)
    ? fileURLToPath(location.replace(/^file:\/+/i, "file:///").replace(/[?#]/g, encodeURIComponent))
    : undefined;
}

function guessedMarkers(recipe: Recipe, names: readonly string[], from: string): Warning[] {
  const message = `The recipe does not list the markers of every column, so they follow from ${from}. Rarer spellings such as #NV count only where they were seen. A recipe from the page or from \`lacuna init\` lists them.`;
  return gapRules(recipe, names).markers.includes(undefined) ? [{ code: "guessed-markers", message }] : [];
}

/** Settles how Spark is to read the input: from a sample if it is here, else from the recipe. */
export async function prepare(
  input: string,
  { recipe: recipePath, context, singleLine }: EngineOptions,
): Promise<Prepared> {
  if (input === "-") throw refusal("standard input", "Give it a file, a folder or a URI.");
  const recipe = await loadRecipe(recipePath);
  refuseCombining(recipe);
  const referenceValues = referenceReader(dirname(recipePath ?? "."));
  const path = localPath(input);
  if (path === undefined || (!existsSync(path) && /[*?[{]/.test(input))) {
    const source = {
      ...sourceFromRecipe(path === undefined ? input : `file:${path}`, recipe),
      isSingleLine: singleLine,
    };
    return {
      source,
      recipe,
      context,
      referenceValues,
      warnings: guessedMarkers(
        recipe,
        source.columns.map(({ name }) => name),
        "their types",
      ),
    };
  }
  const { files, partitions, isRecursive } = await dataFiles(path);
  const sampled = await sampleOf(files, recipe.read);
  const sample = new Engine(sampled.source, {
    makeSpool: fileSpool,
    onProgress: showProgress,
    matchPattern: limitedMatcher(),
    readReference: referenceValues,
    mostParquetRows: SAMPLED_PARQUET_ROWS,
  });
  const { read, rows, columns: described, warnings } = await sample.query("describe", { recipe, context });
  const isWhole = sampled.isWhole && (read.format !== "parquet" || rows < SAMPLED_PARQUET_ROWS);
  // A key of the recipe that the sample lacks may still come later.
  const own = described.filter(
    ({ vanished, name }) => !partitions.includes(name) && (!vanished || (read.format === "jsonl" && !isWhole)),
  );
  const names = [...own.map(({ name }) => name), ...partitions];
  const columns = gapRules(recipe, names).markers.map((markers, at) => {
    const { type = "text", path: keys, vanished = true } = own[at] ?? {};
    return {
      name: names[at]!,
      type,
      path: keys,
      markers: vanished ? (markers ?? defaultMarkers(type, read.format !== "delimited")) : own[at]!.markers,
    };
  });
  const compression = /\.gz$/i.test(files[0]!) ? { compression: "gzip" as const } : {};
  return {
    source: {
      location: `file:${literalPath(path)}`,
      read: { ...read, ...compression },
      columns,
      partitions: partitions.length,
      isRecursive,
      isSingleLine: singleLine,
    },
    recipe,
    context,
    sample,
    sampleReading: (asked) => sample.query("columnReading", { recipe, context, ...asked }),
    sampleFill: (asked) => sample.query("fillExamples", { recipe, context, ...asked }),
    referenceValues,
    warnings: isWhole
      ? warnings.filter(({ code }) => code !== "column-absent")
      : guessedMarkers(recipe, names, "a sample"),
  };
}
