import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { LacunaError, type Warning } from "../../core/errors.ts";
import { gapRules } from "../../core/gaps/rules.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { EngineOptions } from "../../engine/context.ts";
import type { Engine } from "../../engine/engine.ts";
import type { SparkRequest } from "../../spark/cells.ts";
import { refuseAliases, refuseFileSettings } from "../../spark/combining.ts";
import { partitionsNamedIn } from "../../spark/folders.ts";
import { sourceFromRecipe, type SparkSource } from "../../spark/source.ts";
import { refusal } from "../../spark/sql.ts";
import { tableName } from "../../spark/table.ts";
import { fileSpool } from "../input.ts";
import { limitedMatcher } from "../match-pattern.ts";
import { referenceReader } from "../references.ts";
import { showProgress } from "../terminal.ts";
import { loadRecipe } from "../text-files.ts";
import type { DataOptions } from "../workspace.ts";
import { fileUri, localPath, refuseLogAbove } from "./files.ts";
import { SparkFailure, type SparkOptions } from "./run.ts";
import { type Sampled, sampledFiles } from "./sampled-files.ts";
import { sampledTable } from "./sampled-table.ts";

/** The options of a command that can run locally or on Spark. */
export interface RunOptions extends DataOptions, SparkOptions {
  engine?: "local" | "spark";
  printSql?: boolean;
  singleLine?: boolean;
  /** The recipe, if it has been read already. A pipe can be read only once. */
  loadedRecipe?: Recipe;
  /** The columns that a job found the folders to name. */
  partitions?: string[];
}

export interface Prepared extends SparkRequest {
  warnings: Warning[];
  /** Over the sample, when there is one. */
  sample?: Engine | undefined;
}

function guessedMarkers(recipe: Recipe, { columns }: SparkSource, from: string): Warning[] {
  const message = `The recipe does not list the markers of every column, so they follow from ${from}. Rarer spellings such as #NV count only where they were seen. A recipe from the page or from \`lacuna init\` lists them.`;
  const names = columns.map(({ name }) => name);
  return gapRules(recipe, names).markers.includes(undefined) ? [{ code: "guessed-markers", message }] : [];
}

type Input = Pick<Sampled, "source"> & Partial<Sampled>;

/** A table's cells have types as those of Parquet do, and no file to be read in some way. */
function forTable(recipe: Recipe): Recipe {
  refuseAliases(recipe);
  const { sourceColumn, decimal } = recipe.read ?? {};
  if (sourceColumn) throw refusal("read.sourceColumn with --table", "Leave it out.");
  return withRead({ ...recipe, read: undefined }, { decimal });
}

async function inputOf(
  input: string,
  recipe: Recipe,
  options: RunOptions,
  engineOptions: EngineOptions,
): Promise<Input> {
  if (options.table !== undefined) {
    const table = tableName(options.table);
    if (!options.printSql) return sampledTable(table, recipe, options, engineOptions);
    if (!recipe.columns?.length)
      throw new LacunaError(
        "bad-recipe",
        "--print-sql does not ask the catalogue, so the recipe must give the table's columns. `lacuna init --table` writes them.",
      );
    return { source: { ...sourceFromRecipe("", withRead(recipe, { format: "parquet" })), table } };
  }
  if (input === "-") throw refusal("standard input", "Give it a file, a folder or a URI.");
  const path = localPath(input);
  if (path === undefined) return { source: sourceFromRecipe(input, recipe, options.partitions) };
  if (existsSync(path) || !/[*?[{]/.test(input)) return sampledFiles(path, recipe, engineOptions);
  await refuseLogAbove(dirname(path.replace(/[*?[{].*/s, "*")));
  return { source: sourceFromRecipe(fileUri(path), recipe, options.partitions) };
}

/** Settles how Spark is to read the input: from a sample if there is one, else from the recipe. */
export async function prepare(input: string, options: RunOptions): Promise<Prepared> {
  const given = options.loadedRecipe ?? (await loadRecipe(options.recipe));
  refuseFileSettings(given);
  const recipe = options.table === undefined ? given : forTable(given);
  const referenceValues = referenceReader(dirname(options.recipe ?? "."));
  const { source, sample, warnings } = await inputOf(input, recipe, options, {
    makeSpool: fileSpool,
    onProgress: showProgress,
    matchPattern: limitedMatcher(),
    readReference: referenceValues,
  });
  const { context, singleLine } = options;
  return {
    source: { ...source, isSingleLine: singleLine },
    recipe,
    context,
    sample,
    ...(sample && {
      sampleReading: (asked) => sample.query("columnReading", { recipe, context, ...asked }),
      sampleFill: (asked) => sample.query("fillExamples", { recipe, context, ...asked }),
    }),
    referenceValues,
    warnings: warnings ?? guessedMarkers(recipe, source, sample ? "a sample" : "their types"),
  };
}

/** A command for its one input. If its first job finds that folders name other columns, it starts again with those. */
export const onSpark =
  <Options extends RunOptions, Result>(command: (input: string, options: Options) => Promise<Result>) =>
  async ([input = "", second]: readonly string[], given: Options): Promise<Result> => {
    if (second !== undefined) throw refusal("several inputs", "Give it their folder, or a pattern in quotes.");
    const options = { ...given, loadedRecipe: await loadRecipe(given.recipe) };
    try {
      return await command(input, options);
    } catch (error) {
      const partitions = error instanceof SparkFailure && partitionsNamedIn(error.message);
      if (!partitions) throw error;
      await error.removeLog();
      return command(input, { ...options, partitions });
    }
  };
