import { statSync } from "node:fs";
import { count, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { checkMissingCounts } from "../tables/check-counts.js";
import { convertTable, FORMATS } from "../tables/convert.js";
import { readMissingCounts } from "../workbench/missing-counts.js";
import { withOpenFile } from "../workbench/open.js";

export const formats = {
  title: "Formats",
  legend:
    "One table in each format, at a usual size and at ten times that: from file chosen to the final score, " +
    "and the tab's peak memory. The formats take turns, and each time is a median. " +
    "Every run gave the true missing counts.",
  defaultTables: ["retail-100k", "retail"],

  async take({ sites, table, runs, formatNames = Object.keys(FORMATS) }) {
    const files = [];
    // CSV is what the others are compared with, so it is always taken.
    for (const name of new Set(["csv", ...formatNames])) {
      files.push({ title: FORMATS[name].title, path: await convertTable(table, name, sites.command), loads: [] });
    }
    for (let run = 0; run < runs; run++) {
      for (const { title, path, loads } of files) {
        await withOpenFile(sites, path, async (page, ms, peakBytes) => {
          checkMissingCounts(table, title, await readMissingCounts(page));
          loads.push({ ms, peakBytes });
          progress(`formats, ${table.name}: ${title} ${milliseconds(ms)}`);
        });
      }
    }
    const medianMs = ({ loads }) => median(loads.map((load) => load.ms));
    return files.map((file) => ({
      Format: file.title,
      Rows: count(table.rows),
      Size: megabytes(statSync(file.path).size),
      Load: milliseconds(medianMs(file)),
      "÷ CSV": ratio(medianMs(file) / medianMs(files[0])),
      "Memory peak": megabytes(Math.max(...file.loads.map((load) => load.peakBytes))),
    }));
  },
};
