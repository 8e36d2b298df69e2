import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { runJob } from "../cli/spark/run.ts";
import type { SparkJob } from "../spark/job.ts";

export const ON_LOOPBACK = [
  "spark.driver.bindAddress=127.0.0.1",
  "spark.driver.host=127.0.0.1",
  "spark.ui.enabled=false",
];

/** Runs many jobs in one Spark, whose start takes longer than any of them. */
export function runTogether(jobs: SparkJob<unknown>[]) {
  const sql = jobs.map((job) => `${job.sql}\nSELECT 'next job';\n`).join("");
  const read = (output: readonly string[]) => {
    const outputs = output.join("\n").split("next job");
    return Promise.all(jobs.map((job, at) => job.read(outputs[at]!.split("\n"))));
  };
  return runJob(
    { sql, read },
    { master: "local[2]", conf: [...ON_LOOPBACK, "spark.sql.shuffle.partitions=2"] },
    "Testing",
  );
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
