import { uniqueNames } from "../../core/names.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { EngineOptions } from "../../engine/context.ts";
import { Engine } from "../../engine/engine.ts";
import { plainRead } from "../../spark/source.ts";
import { sampleJob } from "../../spark/table.ts";
import { runJob, type SparkOptions } from "./run.ts";
import type { Sampled } from "./sampled-files.ts";

/** A list or a map is one cell. */
function cellAt(record: unknown, path: readonly string[]): unknown {
  const value = path.reduce<unknown>(
    (outer, key) => (outer && Object.hasOwn(outer, key) ? (outer as Record<string, unknown>)[key] : null),
    record,
  );
  return value !== null && typeof value === "object" ? JSON.stringify(value) : value;
}

/** A table of the catalogue. It takes a job of its own. */
export async function sampledTable(
  table: string,
  recipe: Recipe,
  spark: SparkOptions,
  options: EngineOptions,
): Promise<Sampled> {
  const { paths, partitions, location = "", records } = await runJob(sampleJob(table), spark, "Reading the table");
  const names = uniqueNames(paths.map((path) => path.join(".")));
  const lineOf = (record: unknown): string =>
    `{${names.map((name, at) => `${JSON.stringify(name)}:${JSON.stringify(cellAt(record, paths[at]!))}`).join(",")}}\n`;
  const sample = new Engine(new Blob((records.length > 0 ? records : [null]).map(lineOf)), options);
  const described = await sample.query("describe", { recipe });
  const columns = names.map((name, at) => {
    const { type, markers } = described.columns.find((column) => column.name === name)!;
    return { name, type, markers, path: paths[at]! };
  });
  const read = { ...plainRead("parquet"), decimal: described.read.decimal };
  return { source: { table, location, read, columns, partitions }, sample, warnings: undefined };
}
