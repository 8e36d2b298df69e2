import type { Warning } from "../core/errors.ts";
import { COMPRESSED_NAME, formatNamedBy } from "../core/formats.ts";
import type { ReadInfo } from "../core/read-settings.ts";
import { quoted } from "../core/wording.ts";
import type { SparkRequest } from "./cells.ts";
import { caseSetting } from "./settings.ts";
import { comment, isHarmless, joined, listOf, literal, refusal } from "./sql.ts";
import type { StepChain } from "./steps/chain.ts";
import { delimitedWriting } from "./writers/delimited.ts";
import { PARQUET_SETTINGS, parquetWriting, typesQuery } from "./writers/parquet.ts";
import { keptRows, type OutputRows, rejectedRows, type Writing } from "./writers/rows.ts";

export interface SparkFolder {
  location: string;
  /** `same` keeps the dialect of delimited input, and is CSV for any other. */
  format: "same" | "csv" | "tsv" | "parquet";
  /** Without it, Spark refuses a folder that holds anything. */
  overwrite?: boolean | undefined;
}

/** Where the kept rows go. */
export interface SparkTarget extends SparkFolder {
  rejected?: SparkFolder | undefined;
}

/** The statements that write, and what the pass before them must count and check in each row of the view `result`. */
export interface Output {
  statements: string[];
  escapedCells: string;
  checks: string[];
  warnings: Warning[];
}

/** PARTITIONED BY takes no literal. */
function partitionName(name: string): string {
  if (isHarmless(name)) return `\`${name}\``;
  throw refusal(`the partition column ${quoted(name)} in Parquet output`, "Rename it with a step, or write CSV.");
}

/** In Spark's own catalogue, since another may delete the files with the table. Jobs that run side by side get other names. */
function tableFor(location: string): string {
  const hash = [...location].reduce((sum, character) => (Math.imul(sum, 31) + character.codePointAt(0)!) >>> 0, 0);
  return `spark_catalog.default.lacuna_output_${hash.toString(16)}`;
}

function statementsOf(folder: SparkFolder, { from, where }: OutputRows, writing: Writing): string[] {
  const { format, options, fields, partitions = [] } = writing;
  const record = listOf(fields.map(([name, value]) => `${literal(name)}, ${value}`));
  const query = `SELECT record.* FROM (SELECT named_struct(\n${record}\n) AS record FROM ${from} WHERE ${where})`;
  const [location, using] = [literal(folder.location), `USING ${format}${options ? ` ${options}` : ""}`];
  const settings = [...caseSetting(fields.map(([name]) => [name])), ...(format === "parquet" ? PARQUET_SETTINGS : [])];
  if (folder.overwrite && partitions.length === 0)
    return [...settings, `INSERT OVERWRITE DIRECTORY ${location} ${using}\n${query}`];
  const layout = partitions.length > 0 ? ` PARTITIONED BY (${partitions.map(partitionName).join(", ")})` : "";
  const table = tableFor(folder.location);
  const why = folder.overwrite ? "only a table has partitions" : "Spark then refuses a folder that holds anything";
  return [
    ...settings,
    `SET spark.sql.legacy.allowNonEmptyLocationInCTAS = ${folder.overwrite === true}`,
    // Otherwise the old partitions in which no row is written would stay.
    ...(folder.overwrite ? ["SET spark.sql.sources.partitionOverwriteMode = STATIC"] : []),
    `${comment(`As a table, since ${why}. Dropping the table keeps the files.`)}
CREATE TABLE ${table} ${using}${layout} LOCATION ${location} AS\n${query}`,
    `DROP TABLE ${table}`,
  ];
}

/** `ask` runs queries over the view `result` and gives their lines, or nothing if no job may run. */
export async function outputOf(
  request: SparkRequest,
  chain: StepChain,
  target: SparkTarget,
  ask?: (queries: string[]) => Promise<string[]>,
): Promise<Output> {
  const parts = [
    { tag: "kept", folder: target, rows: keptRows(request, chain) },
    ...(target.rejected ? [{ tag: "rejected", folder: target.rejected, rows: rejectedRows(request, chain) }] : []),
  ];
  const queries = parts.flatMap(
    ({ tag, folder, rows }) => (folder.format === "parquet" && typesQuery(request, rows, tag)) || [],
  );
  const answer = queries.length > 0 ? await ask?.(queries) : undefined;
  const written = parts.map(({ tag, folder, rows }) => {
    const writing =
      folder.format === "parquet"
        ? parquetWriting(request, rows, tag, answer)
        : delimitedWriting(request, rows, folder.format);
    return { ...writing, where: rows.where, statements: statementsOf(folder, rows, writing) };
  });
  const escaped = written.flatMap(({ where, escapedCells = "0" }) =>
    escapedCells === "0" ? [] : `if(${where}, ${escapedCells}, 0)`,
  );
  return {
    statements: written.flatMap(({ statements }) => statements),
    escapedCells: joined(escaped, "+", "0"),
    checks: written.flatMap(({ where, checks = [] }) => checks.map((check) => `if(${where}, ${check}, true)`)),
    warnings: written.flatMap(({ warnings = [] }) => warnings),
  };
}

/** What a folder's extension asks for. As for a file, `.csv` keeps semicolons. */
export function targetFormat(extension: string, { delimiter }: ReadInfo): SparkFolder["format"] {
  const named = formatNamedBy(extension);
  if (COMPRESSED_NAME.test(extension) || (named && named !== "delimited" && named !== "parquet"))
    throw refusal(`output as ${extension}`, "It writes parts in CSV, TSV or Parquet.");
  if (named === "parquet") return named;
  if (extension.toLowerCase() === ".tsv") return delimiter === "\t" ? "same" : "tsv";
  return extension.toLowerCase() === ".csv" && delimiter !== "," && delimiter !== ";" ? "csv" : "same";
}
