// node native-duckdb.js QUERY FILE prints the query's rows as JSON, with the time that the query alone took.
import { DuckDBInstance } from "@duckdb/node-api";

const csv = (options) =>
  `read_csv($file, header = true, delim = ',', quote = '"', escape = '"', nullstr = ['', 'null'], ${options})`;

const QUERIES = {
  nullCount: `SELECT count(*) - count(COLUMNS(*)) FROM ${csv("all_varchar = true")}`,
  summarize: `SUMMARIZE SELECT * FROM ${csv("all_varchar = false")}`,
};

const [query, file] = process.argv.slice(2);
const connection = await (await DuckDBInstance.create()).connect();
const start = performance.now();
const rows = (await connection.runAndReadAll(QUERIES[query], { file })).getRowObjectsJson();
console.log(JSON.stringify({ queryMs: performance.now() - start, rows }));
