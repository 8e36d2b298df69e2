import { fileURLToPath } from "node:url";
import { withPage } from "../harness/browser.js";
import { withPeakMemory } from "../harness/memory.js";
import { rendererPid, waitUntilIdle } from "../harness/processes.js";

const PROBE = fileURLToPath(new URL("probe.js", import.meta.url));

/** Opens a file, or a list of them as one table, in a fresh, idle workbench, then calls `work` with the page, the milliseconds, the peak memory and the tab's process id. */
export function withOpenFile(sites, path, work) {
  return withPage(
    sites.workbench,
    async (page) => {
      const input = page.getByLabel("Open data file");
      await input.waitFor({ state: "attached" });
      // A list may also be one file and its recipe, which opens without a question.
      const combines = [path].flat().filter((each) => !each.endsWith(".json")).length > 1;
      const button = page.getByRole("dialog").getByRole("button", { name: "Combine" });
      if (combines) await input.setInputFiles(path).then(() => button.waitFor());
      await page.evaluate(
        (event) => void (window.loadMs = window.probe.timeLoad(event)),
        combines ? "click" : "change",
      );
      const pid = await rendererPid(page);
      await waitUntilIdle(page);
      const { result: ms, peakBytes } = await withPeakMemory(pid, async () => {
        await (combines ? button.click() : input.setInputFiles(path));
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
