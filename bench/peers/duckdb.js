import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from "@duckdb/duckdb-wasm";
// The single-threaded build, as threads need headers that a static host cannot send.
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { SOUGHT } from "./explored.js";
import { REPAIRED_COLUMNS } from "./repairs.js";
import { RULES } from "./rules.js";

// Without it DuckDB takes several times as long over a File.
const DIRECT_IO = true;

const WARM_UP = `transaction_id,customer_id,store_id,zip_code,timestamp,product_id,quantity,amount
1,null,a,1,2024-01-01 10:00:00,a,1,USD 1.00
,x,,,,,,
`;

const asText = (name) => `read_csv('${name}', header = true, delim = ',', quote = '"', escape = '"',
                                   all_varchar = true, nullstr = ['', 'null'])`;

/** Starts DuckDB, and gives a function that runs `select` over CSV files and returns the rows. */
async function startQuery(select) {
  const database = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await database.instantiate(new URL(wasmUrl, location.href).href);
  const connection = await database.connect();
  const query = async (...files) => {
    for (const file of files)
      await database.registerFileHandle(file.name, file, DuckDBDataProtocol.BROWSER_FILEREADER, DIRECT_IO);
    const result = await connection.query(select(...files.map(({ name }) => name)));
    return result.toArray().map((row) => row.toJSON());
  };
  // WebAssembly is compiled on first call, which is start-up too.
  await query(new File([WARM_UP], "warm-up.csv"));
  return query;
}

export async function duckDbNullCount() {
  // DuckDB at its best: it is told the dialect, and spared the types, which counting gaps does not need.
  const query = await startQuery(
    (name) => `SELECT count(*) - count(COLUMNS(*))
      FROM ${asText(name)}`,
  );
  return async (file) => {
    const [counts] = await query(file);
    return Object.fromEntries(Object.entries(counts).map(([column, count]) => [column, Number(count)]));
  };
}

export async function duckDbSummarize() {
  const query = await startQuery(
    (name) =>
      `SUMMARIZE SELECT * FROM read_csv('${name}', header = true, delim = ',', quote = '"', escape = '"', nullstr = ['', 'null'])`,
  );
  return async (file) => (await query(file)).map((column) => column.column_name);
}

export async function duckDbDayCount() {
  const query = await startQuery(
    (name) => `SELECT "timestamp"::DATE AS day, count(*) AS rows
      FROM ${asText(name)}
      WHERE day IS NOT NULL GROUP BY day`,
  );
  return async (file) => (await query(file)).length;
}

export async function duckDbSearch() {
  // It is spared the accents, which these tables do not have.
  const query = await startQuery(
    (name) => `SELECT count(*) AS rows FROM ${asText(name)}
      WHERE contains(lower(concat_ws(chr(31), *COLUMNS(*))), '${SOUGHT}')`,
  );
  return async (file) => Number((await query(file))[0].rows);
}

export async function duckDbSort(column) {
  // It finds only the first screen of rows, where Lacuna orders them all.
  const query = await startQuery((name) => `SELECT * FROM ${asText(name)} ORDER BY "${column}" NULLS LAST LIMIT 50`);
  return async (file) => (await query(file))[0][column];
}

export async function duckDbRules() {
  // It only counts the broken rows, where Lacuna also keeps which they are.
  const query = await startQuery((name) => `SELECT ${RULES.map(({ broken }) => broken)} FROM ${asText(name)}`);
  return async (file) => Object.values((await query(file))[0]).map(Number);
}

export async function duckDbRepair() {
  // It writes to memory and in any order, where Lacuna keeps the file's order and hands over a download.
  const query = await startQuery((name) => `COPY (SELECT ${REPAIRED_COLUMNS} FROM ${asText(name)}) TO 'out-${name}'`);
  return async (file) => Number((await query(file))[0].Count);
}

export async function duckDbFullJoin() {
  // It compares text, only counts, and takes the key to be unique, where Lacuna checks that and keeps the rows.
  const [key, ...others] = WARM_UP.split("\n")[0].split(",");
  const differs = others.map((column) => `a."${column}" IS DISTINCT FROM b."${column}"`).join(" OR ");
  const keyed = (name) => `(SELECT * FROM ${asText(name)} WHERE ${key} IS NOT NULL)`;
  const query = await startQuery(
    (older, newer = older) => `SELECT count(*) FILTER (a.${key} = b.${key} AND (${differs})) AS changed,
        count(*) FILTER (a.${key} IS NULL) AS added, count(*) FILTER (b.${key} IS NULL) AS removed
      FROM ${keyed(older)} a FULL JOIN ${keyed(newer)} b ON a.${key} = b.${key}`,
  );
  return async (...files) => Object.values((await query(...files))[0]).map(Number);
}
