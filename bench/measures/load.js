import { count, describeTable, milliseconds, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { checkMissingCounts } from "../tables/check-counts.js";
import { readMissingCounts } from "../workbench/missing-counts.js";
import { withOpenFile } from "../workbench/open.js";

const CONTENDERS = {
  Lacuna: (sites, path) =>
    withOpenFile(sites, path, async (page, ms) => ({ ms, answer: await readMissingCounts(page) })),
  "DuckDB-Wasm": (sites, path) => timePeer(sites, "duckDbNullCount", path),
  PapaParse: (sites, path) => timePeer(sites, "papaNullCount", path),
};

const medianAndRange = (times) =>
  `${milliseconds(median(times))} (${count(Math.min(...times))}–${count(Math.max(...times))})`;

export const load = {
  title: "Load",
  legend:
    "From file chosen to the final score painted, or to a peer's missing counts with its start-up left out. " +
    "Median, with the range in brackets. A ratio over 1 means that Lacuna is faster. " +
    "Every run gave the true missing count of every column.",
  defaultTables: ["retail", "text", "wide", "retail-10m"],

  async take({ sites, table, runs }) {
    const times = Object.fromEntries(Object.keys(CONTENDERS).map((name) => [name, []]));
    // Taking turns spreads a busy spell of the machine over all three.
    for (let run = 1; run <= runs; run++) {
      for (const [name, time] of Object.entries(CONTENDERS)) {
        const { ms, answer } = await time(sites, table.path);
        checkMissingCounts(table, name, answer);
        times[name].push(ms);
        progress(`load, ${table.name}, run ${run} of ${runs}: ${name} ${milliseconds(ms)}`);
      }
    }
    const overLacuna = (peer) => ratio(median(times[peer]) / median(times.Lacuna));
    return [
      {
        Table: describeTable(table),
        ...Object.fromEntries(Object.entries(times).map(([name, each]) => [name, medianAndRange(each)])),
        "DuckDB ÷ Lacuna": overLacuna("DuckDB-Wasm"),
        "Papa ÷ Lacuna": overLacuna("PapaParse"),
      },
    ];
  },
};
