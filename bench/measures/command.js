import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describeTable, milliseconds, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { checkMissingCounts } from "../tables/check-counts.js";

const NATIVE_DUCKDB = fileURLToPath(new URL("../peers/native-duckdb.js", import.meta.url));

/** Each command with its counterpart in DuckDB, and how to read the missing counts from DuckDB's rows. */
const JOBS = {
  score: {
    query: "nullCount",
    missing: ([counts]) => Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, Number(count)])),
  },
  // SUMMARIZE gives only a rounded share of nulls, so there is no count to check.
  profile: { query: "summarize" },
};

/** `score` counts the missing cells, and `profile` the present ones. */
const missingCounts = ({ rows, columns }) =>
  Object.fromEntries(columns.map(({ name, missing, count }) => [name, missing ?? rows - count]));

function timeProcess(...args) {
  const start = performance.now();
  const printed = execFileSync(process.execPath, args, { stdio: "pipe", maxBuffer: 2 ** 28 });
  return { ms: performance.now() - start, ...JSON.parse(printed) };
}

export const command = {
  title: "Command",
  legend:
    "The command beside native DuckDB on every core, each as a whole Node process: `score` against a count of nulls, " +
    "and `profile` against SUMMARIZE. DuckDB's query alone, without its start-up, shows how far the limit is. Medians.",
  defaultTables: ["retail", "text", "wide", "retail-10m"],

  async take({ sites, table, runs }) {
    return Object.entries(JOBS).map(([name, { query, missing }]) => {
      const turns = Array.from({ length: runs }, () => {
        const own = timeProcess(sites.command, name, table.path, "--json");
        const peer = timeProcess(NATIVE_DUCKDB, query, table.path);
        checkMissingCounts(table, name, missingCounts(own));
        if (missing) checkMissingCounts(table, "DuckDB", missing(peer.rows));
        progress(`command, ${table.name}: ${name} ${milliseconds(own.ms)} beside ${milliseconds(peer.ms)}`);
        return [own.ms, peer.ms, peer.queryMs];
      });
      const [own, peer, alone] = turns[0].map((_, at) => median(turns.map((turn) => turn[at])));
      return {
        Table: describeTable(table),
        Command: name,
        Lacuna: milliseconds(own),
        DuckDB: milliseconds(peer),
        "Its query alone": milliseconds(alone),
        "Lacuna ÷ DuckDB": ratio(own / peer),
      };
    });
  },
};
