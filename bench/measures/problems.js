import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median, percentile } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { inputLatencies } from "../workbench/latency.js";
import { withOpenFile } from "../workbench/open.js";
import { recordDrag } from "./drag.js";

const timeSearch = (sites, table) =>
  withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
    const { result, peakBytes } = await withPeakMemory(pid, () =>
      page.evaluate(() => Promise.all([window.probe.timeProfile(), window.probe.timeProblems()])),
    );
    const [profiledMs, ms] = result;
    return { ms, searchMs: ms - profiledMs, peakBytes };
  });

const dragDuringSearch = (sites, table) =>
  withOpenFile(sites, table.path, async (page) => {
    await page.evaluate(() => window.probe.timeProfile());
    const slider = page.getByRole("slider", { name: `Weight of ${table.columns[1]}`, exact: true });
    return inputLatencies(await recordDrag(page, slider, [0.05, 0.95, 0.3])).map(({ summaryMs }) => summaryMs);
  });

export const problems = {
  title: "Problems",
  legend:
    "From the finished profile, and from the file chosen, to the whole list of problems with the causes of gaps, beside " +
    "DuckDB-Wasm's `SUMMARIZE`. Medians. A ratio under 1 means that Lacuna is faster. The drag is of a weight during the search: " +
    "median / 95th percentile.",
  defaultTables: ["retail", "wide"],

  async take({ sites, table, runs }) {
    const [own, peer] = [[], []];
    while (peer.length < runs) {
      own.push(await timeSearch(sites, table));
      peer.push(await timePeer(sites, "duckDbSummarize", table.path));
      progress(`problems, ${table.name}: ${milliseconds(own.at(-1).ms)} beside ${milliseconds(peer.at(-1).ms)}`);
    }
    const [ms, peerMs] = [own, peer].map((times) => median(times.map((run) => run.ms)));
    const searchMs = median(own.map((run) => run.searchMs));
    const dragMs = await dragDuringSearch(sites, table);
    return [
      {
        Table: describeTable(table),
        Search: milliseconds(searchMs),
        "With load and profile": milliseconds(ms),
        "DuckDB-Wasm": milliseconds(peerMs),
        "Search ÷ DuckDB": ratio(searchMs / peerMs),
        "All ÷ DuckDB": ratio(ms / peerMs),
        Drag: `${Math.round(median(dragMs))} / ${milliseconds(percentile(dragMs, 95))}`,
        "Memory peak": megabytes(Math.max(...own.map(({ peakBytes }) => peakBytes))),
      },
    ];
  },
};
