import { readFileSync } from "node:fs";
import { count, describeTable, milliseconds, ratio } from "../harness/markdown.js";
import { waitUntilIdle } from "../harness/processes.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { timeExport } from "../workbench/export.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

/** Each drops a good part of its table's rows, from all over the file. */
const THRESHOLDS = { text: "0.9", wide: "0.8" };

function countRecords(bytes) {
  let [records, isQuoted] = [0, false];
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === 34) isQuoted = !isQuoted;
    else if (bytes[at] === 10 && !isQuoted) records++;
  }
  return records;
}

async function exportKept(page, table) {
  await page.getByRole("slider", { name: "Minimum row score" }).fill(THRESHOLDS[table.name] ?? "1");
  await waitUntilSettled(page);
  const kept = Number(await page.getByTestId("kept-count").getAttribute("data-kept"));
  await page.getByRole("button", { name: "Export" }).click();
  await waitUntilIdle(page);
  const { ms, download } = await timeExport(page);
  const written = countRecords(readFileSync(await download.path())) - 1;
  if (written !== kept) throw new Error(`The export of ${table.name} has ${written} rows, and the page kept ${kept}.`);
  return { ms, kept };
}

export const exporting = {
  title: "Export",
  legend:
    "From a click on Download, with a row threshold set, until the browser has the whole file, beside " +
    "DuckDB-Wasm's null count. Medians. A ratio under 1 means that Lacuna is faster.",
  defaultTables: ["retail", "text", "wide"],

  async take({ sites, table, runs }) {
    const [own, peer] = [[], []];
    while (peer.length < runs) {
      own.push(await withOpenFile(sites, table.path, (page) => exportKept(page, table)));
      peer.push(await timePeer(sites, "duckDbNullCount", table.path));
      progress(`export, ${table.name}: ${milliseconds(own.at(-1).ms)} beside ${milliseconds(peer.at(-1).ms)}`);
    }
    const [ms, peerMs] = [own, peer].map((times) => median(times.map((run) => run.ms)));
    return [
      {
        Table: describeTable(table),
        "Rows kept": count(own[0].kept),
        Lacuna: milliseconds(ms),
        "DuckDB-Wasm": milliseconds(peerMs),
        "Lacuna ÷ DuckDB": ratio(ms / peerMs),
      },
    ];
  },
};
