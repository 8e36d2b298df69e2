import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median, percentile } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { RULES } from "../peers/rules.js";
import { inputLatencies } from "../workbench/latency.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";
import { recipeFile } from "../workbench/recipe-file.js";
import { recordDrag } from "./drag.js";

const sum = (counts) => counts.reduce((total, count) => total + count, 0);

const readScore = async (page) =>
  Number(await page.locator('output[aria-label="Data set score"]').getAttribute("data-mean"));

/** Each rule has a column of its own, so the score tells how many cells are invalid. */
function checkScore(table, score, broken) {
  const invalid = Math.round((1 - score) * table.rows * table.columns.length) - sum(table.missing);
  const expected = sum(broken.filter((_, at) => RULES[at].rule.check !== "present"));
  if (invalid !== expected) throw new Error(`DuckDB-Wasm found ${expected} invalid cells, and Lacuna ${invalid}.`);
}

const timeInOpenFile = (sites, table, recipePath) =>
  withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
    page.setDefaultTimeout(300_000);
    await page.locator("[data-profiled=true]").waitFor({ state: "attached" });
    await waitUntilSettled(page);
    await page.evaluate(() => void (window.rulesMs = window.probe.timeEdit()));
    const { result: ms, peakBytes } = await withPeakMemory(pid, async () => {
      await page.getByLabel("Open data file").setInputFiles(recipePath);
      return page.evaluate(() => window.rulesMs);
    });
    const score = await readScore(page);
    await waitUntilSettled(page);
    const slider = page.getByRole("slider", { name: `Weight of ${table.columns[1]}`, exact: true });
    const latencies = inputLatencies(await recordDrag(page, slider, [0.05, 0.95, 0.3]));
    return { ms, peakBytes, score, dragMs: latencies.map(({ summaryMs }) => summaryMs) };
  });

const timeWithLoad = (sites, table, recipePath) =>
  withOpenFile(sites, [table.path, recipePath], async (page, ms, peakBytes) => ({
    ms,
    peakBytes,
    score: await readScore(page),
  }));

export const rules = {
  title: "Rules",
  legend:
    "From a recipe with eight rules, one of them `unique`, dropped on the open, profiled file to its score painted, " +
    "and from both dropped together, beside DuckDB-Wasm's count of the same violations. Medians. A ratio over 1 " +
    "means that Lacuna is faster. The drag is of a weight with the rules in place: median / 95th percentile.",
  defaultTables: ["retail", "retail-10m"],

  async take({ sites, table, runs }) {
    if (!table.name.startsWith("retail")) return [];
    const recipePath = recipeFile({ rules: RULES.map(({ rule }) => rule) });
    const [open, whole, peer] = [[], [], []];
    while (peer.length < runs) {
      open.push(await timeInOpenFile(sites, table, recipePath));
      whole.push(await timeWithLoad(sites, table, recipePath));
      peer.push(await timePeer(sites, "duckDbRules", table.path));
      for (const own of [open, whole]) checkScore(table, own.at(-1).score, peer.at(-1).answer);
      progress(`rules, ${table.name}: ${[open, whole, peer].map((all) => milliseconds(all.at(-1).ms)).join(", ")}`);
    }
    const [openMs, wholeMs, peerMs] = [open, whole, peer].map((all) => median(all.map(({ ms }) => ms)));
    const dragMs = open.flatMap((run) => run.dragMs);
    return [
      {
        Table: describeTable(table),
        Lacuna: milliseconds(openMs),
        "With the load": milliseconds(wholeMs),
        "DuckDB-Wasm": milliseconds(peerMs),
        "DuckDB ÷ Lacuna": `${ratio(peerMs / openMs)} and ${ratio(peerMs / wholeMs)}`,
        "A million rows": milliseconds((1e6 * openMs) / table.rows),
        Drag: `${Math.round(median(dragMs))} / ${milliseconds(percentile(dragMs, 95))}`,
        "Memory peak": megabytes(Math.max(...[...open, ...whole].map((run) => run.peakBytes))),
      },
    ];
  },
};
