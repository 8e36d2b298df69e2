import { statSync } from "node:fs";
import { count, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { checkMissingCounts } from "../tables/check-counts.js";
import { convertTable, FORMATS } from "../tables/convert.js";
import { readMissingCounts } from "../workbench/missing-counts.js";
import { withOpenFile } from "../workbench/open.js";

// Ten times the size of a slow format takes long, and varies little.
const MOST_RUNS = 3;

export const formats = {
  title: "Formats",
  legend:
    "One table in each format, at a usual size and at ten times that: from file chosen to the final score, " +
    `median of at most ${MOST_RUNS} runs, and the tab's peak memory. Every run gave the true missing counts.`,
  defaultTables: ["retail-100k", "retail"],

  async take({ sites, table, runs }) {
    const records = [];
    let csvMs;
    for (const format of Object.keys(FORMATS)) {
      const path = await convertTable(table, format, sites.command);
      const loads = [];
      while (loads.length < Math.min(runs, MOST_RUNS)) {
        await withOpenFile(sites, path, async (page, ms, peakBytes) => {
          checkMissingCounts(table, format, await readMissingCounts(page));
          loads.push({ ms, peakBytes });
          progress(`formats, ${table.name}: ${format} ${milliseconds(ms)}`);
        });
      }
      const ms = median(loads.map((load) => load.ms));
      csvMs ??= ms;
      records.push({
        Format: format,
        Rows: count(table.rows),
        Size: megabytes(statSync(path).size),
        Load: milliseconds(ms),
        "÷ CSV": ratio(ms / csvMs),
        "Memory peak": megabytes(Math.max(...loads.map((load) => load.peakBytes))),
      });
    }
    return records;
  },
};
