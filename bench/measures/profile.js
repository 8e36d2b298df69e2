import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { withOpenFile } from "../workbench/open.js";

const timeProfile = (sites, path) =>
  withOpenFile(sites, path, async (page, _ms, _peakBytes, pid) => {
    const { result: ms, peakBytes } = await withPeakMemory(pid, () => page.evaluate(() => window.probe.timeProfile()));
    return { ms, peakBytes };
  });

export const profile = {
  title: "Profile",
  legend:
    "From file chosen to the final profile of every column painted, the load included, beside DuckDB-Wasm's " +
    "SUMMARIZE of the same file. Medians. A ratio over 1 means that Lacuna is faster.",
  defaultTables: ["retail", "text", "wide"],

  async take({ sites, table, runs }) {
    const [own, peer] = [[], []];
    while (own.length < runs) {
      own.push(await timeProfile(sites, table.path));
      const { ms, answer } = await timePeer(sites, "duckDbSummarize", table.path);
      if (answer.join() !== table.columns.join())
        throw new Error(`DuckDB-Wasm summarised other columns of ${table.name}.`);
      peer.push(ms);
      progress(`profile, ${table.name}: ${milliseconds(own.at(-1).ms)} beside ${milliseconds(ms)}`);
    }
    const ms = median(own.map((run) => run.ms));
    return [
      {
        Table: describeTable(table),
        Lacuna: milliseconds(ms),
        "DuckDB-Wasm": milliseconds(median(peer)),
        "DuckDB ÷ Lacuna": ratio(median(peer) / ms),
        "Memory peak": megabytes(Math.max(...own.map((run) => run.peakBytes))),
      },
    ];
  },
};
