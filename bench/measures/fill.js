import { megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

const METHODS = ["mean", "median", "mode", "previous", "linear", "regression", "nearest"];

async function timeFill(page, pid, step) {
  await waitUntilSettled(page);
  await page.evaluate(() => void (window.fillMs = window.probe.timeEdit()));
  const buffer = Buffer.from(JSON.stringify({ version: 1, steps: [step] }));
  const { result: ms, peakBytes } = await withPeakMemory(pid, async () => {
    await page
      .getByLabel("Open data file")
      .setInputFiles({ name: "recipe.json", mimeType: "application/json", buffer });
    return page.evaluate(() => window.fillMs);
  });
  // Previous and linear cannot fill a gap at an end of the file.
  const score = await page.getByTestId("filled-score").textContent();
  if (!/^(100\.0|99\.9)%/.test(score)) throw new Error(`The ${step.method} fill left a score of ${score}.`);
  return { ms, peakBytes };
}

export const fill = {
  title: "Fill",
  legend:
    "From a recipe with one fill step dropped on the open, profiled file to its score painted, beside " +
    "DuckDB-Wasm's null count of the same file. Medians. A ratio under 1 means that Lacuna is faster.",
  defaultTables: ["numbers"],

  async take({ sites, table, runs }) {
    const column = table.columns[table.missing.indexOf(Math.max(...table.missing))];
    const fills = Object.fromEntries(METHODS.map((method) => [method, []]));
    const peer = [];
    while (peer.length < runs) {
      await withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
        for (const method of METHODS) {
          fills[method].push(await timeFill(page, pid, { op: "fill", column, method }));
          progress(`fill, ${table.name}: ${method} ${milliseconds(fills[method].at(-1).ms)}`);
        }
      });
      peer.push((await timePeer(sites, "duckDbNullCount", table.path)).ms);
    }
    return METHODS.map((method) => {
      const ms = median(fills[method].map((run) => run.ms));
      return {
        Method: method,
        Lacuna: milliseconds(ms),
        "DuckDB-Wasm": milliseconds(median(peer)),
        "Lacuna ÷ DuckDB": ratio(ms / median(peer)),
        "Memory peak": megabytes(Math.max(...fills[method].map((run) => run.peakBytes))),
      };
    });
  },
};
