import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { withOpenFile } from "../workbench/open.js";

const timeSearch = (sites, table) =>
  withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
    const { result: ms, peakBytes } = await withPeakMemory(pid, () => page.evaluate(() => window.probe.timeProblems()));
    return { ms, peakBytes };
  });

export const problems = {
  title: "Problems",
  legend:
    "From the file chosen to the whole list of problems, which includes the load, the profile and the causes of gaps, beside " +
    "DuckDB-Wasm's `SUMMARIZE`. Medians. A ratio under 1 means that Lacuna is faster.",
  defaultTables: ["retail", "wide"],

  async take({ sites, table, runs }) {
    const [own, peer] = [[], []];
    while (peer.length < runs) {
      own.push(await timeSearch(sites, table));
      peer.push(await timePeer(sites, "duckDbSummarize", table.path));
      progress(`problems, ${table.name}: ${milliseconds(own.at(-1).ms)} beside ${milliseconds(peer.at(-1).ms)}`);
    }
    const [ms, peerMs] = [own, peer].map((times) => median(times.map((run) => run.ms)));
    return [
      {
        Table: describeTable(table),
        Lacuna: milliseconds(ms),
        "DuckDB-Wasm": milliseconds(peerMs),
        "Lacuna ÷ DuckDB": ratio(ms / peerMs),
        "Memory peak": megabytes(Math.max(...own.map(({ peakBytes }) => peakBytes))),
      },
    ];
  },
};
