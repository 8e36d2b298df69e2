import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { waitUntilIdle } from "../harness/processes.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { STEPS } from "../peers/repairs.js";
import { timeExport } from "../workbench/export.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";
import { recipeFile } from "../workbench/recipe-file.js";

/** Drops a recipe on the open file, and times until the page has an element that matches. */
async function timeRecipe(page, path, selector) {
  await page.evaluate((wanted) => void (window.shownMs = window.probe.timeShown(wanted)), selector);
  await page.getByLabel("Open data file").setInputFiles(path);
  return page.evaluate(() => window.shownMs);
}

const inOpenFile = (sites, table, work) =>
  withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
    page.setDefaultTimeout(300_000);
    await page.locator("[data-profiled=true]").waitFor({ state: "attached" });
    await waitUntilSettled(page);
    const { result, peakBytes } = await withPeakMemory(pid, () => work(page));
    return { ...result, peakBytes };
  });

/** The page has a revision only while its figures are whole, and the dropped recipe is its first edit. */
const COUNTED = '[data-testid=workbench][data-revision]:not([data-revision="0"])';

async function timeOneStep(page) {
  const ms = await timeRecipe(page, recipeFile({ steps: [STEPS[1]] }), "[role=grid] [data-state=changed]");
  await page.locator(COUNTED).waitFor({ state: "attached" });
  return { ms };
}

async function timeAllSteps(page) {
  const stepsMs = await timeRecipe(page, recipeFile({ steps: STEPS }), COUNTED);
  const kept = Number(await page.getByTestId("kept-count").getAttribute("data-kept"));
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await waitUntilIdle(page);
  return { ms: stepsMs + (await timeExport(page)).ms, kept };
}

export const repair = {
  title: "Repair",
  legend:
    "In the open, profiled file. One step changes the case of a whole column: from its recipe dropped to the changed " +
    "cells painted, with the memory peak until they are counted. The export runs five value steps and " +
    "`dropDuplicates`, and then downloads, beside DuckDB-Wasm's `COPY`; it is left out above a million rows. " +
    "Medians. A ratio under 1 means that Lacuna is faster.",
  defaultTables: ["retail", "retail-10m"],

  async take({ sites, table, runs }) {
    if (!table.name.startsWith("retail")) return [];
    const [one, all, peer] = [[], [], []];
    while (one.length < runs) {
      one.push(await inOpenFile(sites, table, timeOneStep));
      if (table.rows > 1e6) continue;
      all.push(await inOpenFile(sites, table, timeAllSteps));
      peer.push(await timePeer(sites, "duckDbRepair", table.path));
      const [{ ms, kept }, { ms: peerMs, answer }] = [all.at(-1), peer.at(-1)];
      if (kept !== answer) throw new Error(`DuckDB-Wasm wrote ${answer} rows, and Lacuna ${kept}.`);
      progress(`repair, ${table.name}: ${milliseconds(ms)} beside ${milliseconds(peerMs)}`);
    }
    const [oneMs, allMs, peerMs] = [one, all, peer].map((each) => each.length && median(each.map(({ ms }) => ms)));
    return [
      {
        Table: describeTable(table),
        "One step shown": milliseconds(oneMs),
        "Memory peak": megabytes(Math.max(...one.map(({ peakBytes }) => peakBytes))),
        Export: allMs ? milliseconds(allMs) : "",
        "DuckDB-Wasm": allMs ? milliseconds(peerMs) : "",
        "Lacuna ÷ DuckDB": allMs ? ratio(allMs / peerMs) : "",
      },
    ];
  },
};
