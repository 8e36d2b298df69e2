import type { SpawnSyncReturns } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import Papa from "papaparse";
import { expect } from "vitest";
import { runJob } from "../cli/spark/run.ts";
import type { SparkJob } from "../spark/job.ts";

// Under `npm run test:spark`, SPARK_HOME holds a stand-in that hands each script to one long-lived session. So a
// command with `--engine spark`, and `runJob`, cost only their own work, and may fail.

export const runOnSpark = <T>(job: SparkJob<T>): Promise<T> => runJob(job, {}, "Testing");

/** As Spark 4 reads and writes them by default. */
const OLD_DATES = ["Read", "Write"]
  .map((way) => `SET spark.sql.parquet.datetimeRebaseModeIn${way} = CORRECTED;\n`)
  .join("");

/** The fields of each line that the statements print. */
export const sparkSql = (sql: string): Promise<string[][]> =>
  runOnSpark({ sql: OLD_DATES + sql, read: (output) => output.slice(2).map((line) => line.split("\t")) });

/** A URI that only Spark can read, for a path in the temporary folder. */
export const uriOf = (path: string): string => `viewfs://lake/tmp/${relative(tmpdir(), path)}`;

/** What a command printed, which must have ended with this status. */
export function jsonOf({ stdout, stderr, status }: SpawnSyncReturns<string>, wanted = 0) {
  expect([status, status === wanted ? "" : stderr]).toEqual([wanted, ""]);
  return JSON.parse(stdout);
}

/** The header and the sorted records of delimited texts that each have that header. */
export function recordsOf(texts: string[], delimiter = ",") {
  const tables = texts.map((text) => Papa.parse<string[]>(text.replace(/\n$/, ""), { delimiter, newline: "\n" }).data);
  const width = tables[0]![0]!.length;
  const padded = (cells: string[]) => JSON.stringify(Array.from({ length: width }, (_, at) => cells[at] ?? ""));
  return {
    headers: [...new Set(tables.map(([header]) => padded(header!)))],
    records: tables.flatMap((table) => table.slice(1).map(padded)).toSorted(),
  };
}

export const partsIn = (folder: string) =>
  readdirSync(folder).flatMap((name) => (name.startsWith("part-") ? readFileSync(join(folder, name), "utf8") : []));
