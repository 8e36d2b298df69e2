import { createHash } from "node:crypto";
import { appendFileSync, createReadStream, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { count, megabytes } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { checkMissingCounts } from "../tables/check-counts.js";
import { timeExport } from "../workbench/export.js";
import { readMissingCounts } from "../workbench/missing-counts.js";
import { withOpenFile } from "../workbench/open.js";

const BYTES = 5e9;
const LAST_CELL = "THE-LAST-ROW";

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** The table's rows over and over, and then one row that no other is like. */
function repeated(table, path) {
  const whole = readFileSync(table.path);
  const times = Math.ceil(BYTES / whole.length);
  for (let time = 0; time < times; time++)
    appendFileSync(path, time === 0 ? whole : whole.subarray(whole.indexOf(10) + 1));
  appendFileSync(path, `${table.columns.map(() => LAST_CELL)}\n`);
  return { ...table, rows: table.rows * times + 1, missing: table.missing.map((gaps) => gaps * times) };
}

async function digestOf(path) {
  const hash = createHash("sha1");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 22 })) hash.update(chunk);
  return hash.digest("hex");
}

async function useWhole(page, huge, path) {
  checkMissingCounts(huge, "Lacuna", await readMissingCounts(page));
  const grid = page.getByRole("grid", { name: "Rows", exact: true });
  await grid.evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
  await grid
    .getByRole("row")
    .filter({ hasText: count(huge.rows) })
    .getByText(LAST_CELL)
    .first()
    .waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Export" }).click();
  const { ms, download } = await timeExport(page);
  if ((await digestOf(await download.path())) !== (await digestOf(path)))
    throw new Error("The export differs from the file.");
  return ms;
}

export const huge = {
  title: "A 5 GB file",
  legend: "One run. The page counted every gap, showed the last row after a scroll, and exported the same bytes.",
  defaultTables: ["retail"],

  async take({ sites, table }) {
    const folder = mkdtempSync(join(tmpdir(), "lacuna-bench-huge-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    const path = join(folder, "huge.csv");
    progress(`Writing ${path}`);
    const whole = repeated(table, path);
    const record = await withOpenFile(sites, path, async (page, loadMs, loadPeak, pid) => {
      const { result: exportMs, peakBytes } = await withPeakMemory(pid, () => useWhole(page, whole, path));
      return {
        Rows: count(whole.rows),
        Size: megabytes(statSync(path).size),
        Load: seconds(loadMs),
        Export: seconds(exportMs),
        "Memory peak": megabytes(Math.max(loadPeak, peakBytes)),
      };
    });
    rmSync(path);
    return [record];
  },
};
