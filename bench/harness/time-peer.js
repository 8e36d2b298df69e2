import { withPage } from "./browser.js";
import { waitUntilIdle } from "./processes.js";

/** Runs one of the jobs in peers/page.js on a file, its start-up left out: `{ ms, answer }`. */
export function timePeer(sites, job, path) {
  return withPage(sites.peers, async (page) => {
    await page.evaluate((name) => window.prepareJob(name), job);
    await waitUntilIdle(page);
    await page.getByLabel("Open data file").setInputFiles(path);
    return page.evaluate(() => window.outcome);
  });
}
