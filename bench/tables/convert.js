import { execFileSync } from "node:child_process";
import { createReadStream, createWriteStream, existsSync, renameSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { progress } from "../harness/progress.js";

async function* asUtf16(chunks) {
  yield Buffer.from("\uFEFF", "utf16le");
  for await (const text of chunks) yield Buffer.from(text, "utf16le");
}

const byCommand = (extension) => ({
  extension,
  write: (from, to, command) =>
    execFileSync(process.execPath, [command, "clean", from, "--out", to], { stdio: "pipe" }),
});

const sqlText = (text) => `'${text.replaceAll("'", "''")}'`;

/** Parquet as DuckDB writes it by default. `select` gives the query for the CSV's quoted path. */
const byDuckDb = (extension, select) => ({
  extension,
  async write(from, to) {
    const database = await DuckDBInstance.create();
    const connection = await database.connect();
    await connection.run(`COPY (${await select(sqlText(from), connection)}) TO ${sqlText(to)} (FORMAT parquet)`);
    connection.closeSync();
    database.closeSync();
  },
});

/** The marker `null` stays a text, so every column that has one is a column of texts. */
const asRead = (path) => `FROM read_csv(${path})`;

/** Markers become nulls, so that numbers and times get their types. So does an amount, without its currency. */
async function withTypes(path, connection) {
  const rows = `read_csv(${path}, nullstr = ['', 'null'])`;
  const names = (await connection.run(`FROM ${rows} LIMIT 0`)).columnNames();
  const amount = names.includes("amount") ? "REPLACE (replace(amount, 'USD ', '')::DOUBLE AS amount)" : "";
  return `SELECT * ${amount} FROM ${rows}`;
}

/** By the name that `--formats` takes. */
export const FORMATS = {
  csv: { title: "CSV", extension: "csv" },
  gzip: {
    title: "CSV, gzip",
    extension: "csv.gz",
    write: (from, to) => pipeline(createReadStream(from), createGzip(), createWriteStream(to)),
  },
  utf16: {
    title: "CSV, UTF-16",
    extension: "utf16.csv",
    write: (from, to) => pipeline(createReadStream(from, "utf8"), asUtf16, createWriteStream(to)),
  },
  jsonl: { title: "JSON Lines", ...byCommand("jsonl") },
  json: { title: "JSON", ...byCommand("array.json") },
  parquet: { title: "Parquet by DuckDB, texts", ...byDuckDb("duckdb.parquet", asRead) },
  "parquet-typed": { title: "Parquet by DuckDB, typed", ...byDuckDb("typed.parquet", withTypes) },
  "parquet-lacuna": { title: "Parquet by Lacuna", ...byCommand("parquet") },
  xlsx: { title: "xlsx", ...byCommand("xlsx") },
};

/** The path of a table in another format, written beside it on first use. */
export async function convertTable(table, format, command) {
  const { extension, write } = FORMATS[format];
  const path = table.path.replace(/csv$/, extension);
  if (!existsSync(path)) {
    progress(`Writing ${path}`);
    const draft = table.path.replace(/csv$/, `partial-${process.pid}.${extension}`);
    await write(table.path, draft, command);
    renameSync(draft, path);
  }
  return path;
}
