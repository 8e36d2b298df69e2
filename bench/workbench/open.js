import { fileURLToPath } from "node:url";
import { withPage } from "../harness/browser.js";
import { withPeakMemory } from "../harness/memory.js";
import { rendererPid, waitUntilIdle } from "../harness/processes.js";

const PROBE = fileURLToPath(new URL("probe.js", import.meta.url));

/** Opens a file in a fresh, idle workbench, then calls `work` with the page, the milliseconds, the peak memory and the tab's process id. */
export function withOpenFile(sites, path, work) {
  return withPage(
    sites.workbench,
    async (page) => {
      const input = page.getByLabel("Open data file");
      await input.waitFor({ state: "attached" });
      await page.evaluate(() => void (window.loadMs = window.probe.timeLoad()));
      const pid = await rendererPid(page);
      await waitUntilIdle(page);
      const { result: ms, peakBytes } = await withPeakMemory(pid, async () => {
        await input.setInputFiles(path);
        return page.evaluate(() => window.loadMs);
      });
      return work(page, ms, peakBytes, pid);
    },
    PROBE,
  );
}

/** Waits until the screen shows the latest edit and no background work is left. */
export async function waitUntilSettled(page) {
  await page.getByRole("grid", { name: "Rows", exact: true }).waitFor();
  await page.waitForFunction(() => window.probe.isSettled());
  await waitUntilIdle(page);
}
