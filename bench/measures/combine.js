import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { checkMissingCounts } from "../tables/check-counts.js";
import { splitTable } from "../tables/split.js";
import { readMissingCounts } from "../workbench/missing-counts.js";
import { withOpenFile } from "../workbench/open.js";

const FILES = 100;

export const combine = {
  title: "Combine",
  legend:
    `From a click on Combine to the score of ${FILES} files, beside the load of the same rows in one file. Medians. ` +
    "The target is a ratio of 2 or less. Every run gave the true missing count of every column.",
  defaultTables: ["retail"],

  async take({ sites, table, runs }) {
    if (!table.name.startsWith("retail") || table.rows > 1e6) return [];
    const time = (input) =>
      withOpenFile(sites, input, async (page, ms, peakBytes) => {
        checkMissingCounts(table, "Lacuna", await readMissingCounts(page));
        return { ms, peakBytes };
      });
    const [whole, split] = [[], []];
    while (split.length < runs) {
      whole.push(await time(table.path));
      split.push(await time(splitTable(table, FILES)));
      progress(`combine, ${table.name}: ${milliseconds(whole.at(-1).ms)}, ${milliseconds(split.at(-1).ms)}`);
    }
    const [wholeMs, splitMs] = [whole, split].map((each) => median(each.map(({ ms }) => ms)));
    return [
      {
        Table: describeTable(table),
        "One file": milliseconds(wholeMs),
        [`${FILES} files`]: milliseconds(splitMs),
        "Many ÷ one": ratio(splitMs / wholeMs),
        "Memory peak": megabytes(Math.max(...split.map(({ peakBytes }) => peakBytes))),
      },
    ];
  },
};
