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

const timeLacuna = (sites, [older, newer]) =>
  withOpenFile(sites, older, async (page, loadMs, _peakBytes, pid) => {
    page.setDefaultTimeout(300_000);
    const { result, peakBytes } = await withPeakMemory(pid, async () => {
      await waitUntilSettled(page);
      await page.getByLabel("Open data file").setInputFiles(newer);
      await page.waitForFunction((name) => document.title.startsWith(name), basename(newer));
      await page.locator("[data-profiled=true][data-searched=true]").waitFor({ state: "attached" });
      await waitUntilSettled(page);
      return page.getByRole("tab", { name: "Compare" }).evaluate(timeTab);
    });
    const labels = await page.getByRole("radiogroup", { name: "Kind of change" }).locator("label").allTextContents();
    return { ...result, loadMs, peakBytes, counts: labels.map((label) => Number(label.replace(/\D/g, ""))) };
  });

export const compare = {
  title: "Compare",
  legend:
    "With two deliveries open, from a click on the Compare tab to its verdict, and to the first changed rows under a " +
    "key that it has to find, beside DuckDB-Wasm's full join of the two files on that key. The last ratio adds the " +
    "loads of both files. Medians. A ratio over 1 means that Lacuna is faster; the target is 0.67 and 1 GB.",
  defaultTables: ["retail"],

  async take({ sites, table, runs }) {
    if (!table.name.startsWith("retail") || table.rows > 1e6) return [];
    const paths = [table.path, nextDelivery(table)];
    const [own, peer] = [[], []];
    while (peer.length < runs) {
      own.push(await timeLacuna(sites, paths));
      peer.push(await timePeer(sites, "duckDbFullJoin", paths));
      const [found, expected] = [own.at(-1).counts.join(), peer.at(-1).answer.join()];
      if (found !== expected) throw new Error(`DuckDB-Wasm counted ${expected} rows, and Lacuna ${found}.`);
      progress(`compare, ${table.name}: ${milliseconds(own.at(-1).ms)}, ${milliseconds(peer.at(-1).ms)}`);
    }
    const [verdictMs, ms, loadMs] = ["verdictMs", "ms", "loadMs"].map((name) => median(own.map((run) => run[name])));
    const peerMs = median(peer.map((run) => run.ms));
    return [
      {
        Table: describeTable(table),
        Verdict: milliseconds(verdictMs),
        "Rows by key": milliseconds(ms),
        "DuckDB-Wasm": milliseconds(peerMs),
        "DuckDB ÷ Lacuna": `${ratio(peerMs / ms)} and ${ratio(peerMs / (ms + 2 * loadMs))}`,
        "Memory peak": megabytes(Math.max(...own.map((run) => run.peakBytes))),
      },
    ];
  },
};
