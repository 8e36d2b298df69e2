// npm run bench -- [--only MEASURES] [--tables TABLES] [--formats FORMATS] [--runs N]
import { describeEnvironment } from "./harness/environment.js";
import { markdownTable } from "./harness/markdown.js";
import { readOptions } from "./harness/options.js";
import { progress } from "./harness/progress.js";
import { withSites } from "./harness/sites.js";
import { prepareTable } from "./tables/cache.js";

async function main() {
  const { plan, runs, formatNames } = readOptions(process.argv.slice(2));
  progress("Building the workbench and the peers");
  await withSites(async (sites) => {
    console.log(`${await describeEnvironment()}\n- Runs of each measure: ${runs}\n`);
    for (const { measure, tableNames } of plan) {
      if (tableNames.length === 0) continue;
      const records = [];
      for (const name of tableNames) {
        records.push(...(await measure.take({ sites, table: await prepareTable(name), runs, formatNames })));
      }
      console.log(`## ${measure.title}\n\n${measure.legend}\n\n${markdownTable(records)}\n`);
    }
  });
}

// An orderly exit removes the temporary build and closes the browser.
process.once("SIGINT", () => process.exit(130));

try {
  await main();
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
