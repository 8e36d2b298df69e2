import { basename } from "node:path";
import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { nextDelivery } from "../tables/next-delivery.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

/** In the page: clicks the tab, and gives the milliseconds until the verdict, and until the changed rows, are painted. */
async function timeTab(tab) {
  const start = performance.now();
  const painted = async (selector) => {
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(selector));
    return performance.now() - start;
  };
  tab.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
  return { verdictMs: await painted("[data-testid=verdict]"), ms: await painted('table[aria-label="Changed rows"]') };
}

/** Unless `waits`, the second file is opened as soon as the first has a score, and compared as soon as it has one. */
const timeLacuna = (sites, [older, newer], waits) =>
  withOpenFile(sites, older, async (page, loadMs, _peakBytes, pid) => {
    page.setDefaultTimeout(300_000);
    const start = performance.now();
    const { result, peakBytes } = await withPeakMemory(pid, async () => {
      await page.getByLabel("Open data file").setInputFiles(newer);
      await page.waitForFunction((name) => document.title.startsWith(name), basename(newer));
      if (waits) {
        await page.locator("[data-profiled=true][data-searched=true]").waitFor({ state: "attached" });
        await waitUntilSettled(page);
      }
      return page.getByRole("tab", { name: "Compare" }).evaluate(timeTab);
    });
    const wholeMs = loadMs + performance.now() - start;
    const labels = await page.getByRole("radiogroup", { name: "Kind of change" }).locator("label").allTextContents();
    return { ...result, wholeMs, peakBytes, counts: labels.map((label) => Number(label.replace(/\D/g, ""))) };
  });

export const compare = {
  title: "Compare",
  legend:
    "With two deliveries open and profiled, from a click on the Compare tab to its verdict, and to the first changed " +
    "rows under a key that it has to find; and the same from opening the first file. DuckDB-Wasm makes a full join of " +
    "the two files on that key. Medians. A ratio over 1 means that Lacuna is faster; the first should be 0.67 or more.",
  defaultTables: ["retail"],

  async take({ sites, table, runs }) {
    if (!table.name.startsWith("retail") || table.rows > 1e6) return [];
    const paths = [table.path, nextDelivery(table)];
    const [own, cold, peer] = [[], [], []];
    while (peer.length < runs) {
      own.push(await timeLacuna(sites, paths, true));
      cold.push(await timeLacuna(sites, paths, false));
      peer.push(await timePeer(sites, "duckDbFullJoin", paths));
      const [found, expected] = [own.at(-1).counts.join(), peer.at(-1).answer.join()];
      if (found !== expected) throw new Error(`DuckDB-Wasm counted ${expected} rows, and Lacuna ${found}.`);
      progress(`compare, ${table.name}: ${milliseconds(own.at(-1).ms)}, ${milliseconds(peer.at(-1).ms)}`);
    }
    const [verdictMs, ms] = ["verdictMs", "ms"].map((name) => median(own.map((run) => run[name])));
    const wholeMs = median(cold.map((run) => run.wholeMs));
    const peerMs = median(peer.map((run) => run.ms));
    return [
      {
        Table: describeTable(table),
        Verdict: milliseconds(verdictMs),
        "Rows by key": milliseconds(ms),
        "With the loads": milliseconds(wholeMs),
        "DuckDB-Wasm": milliseconds(peerMs),
        "DuckDB ÷ Lacuna": `${ratio(peerMs / ms)} and ${ratio(peerMs / wholeMs)}`,
        "Memory peak": megabytes(Math.max(...[...own, ...cold].map((run) => run.peakBytes))),
      },
    ];
  },
};
