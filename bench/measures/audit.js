import { milliseconds, ratio } from "../harness/markdown.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

async function timeAudit(page, loadMs) {
  await waitUntilSettled(page);
  await page.evaluate(() => void (window.auditMs = window.probe.timeTimeline()));
  await page.getByRole("tab", { name: "Timeline" }).click();
  const ms = await page.evaluate(() => window.auditMs);
  const [, periods] = (await page.getByText(/periods fail/).textContent()).match(/of ([\d,]+)/);
  return { ms, loadMs, periods: Number(periods.replaceAll(",", "")) };
}

export const audit = {
  title: "Audit",
  legend:
    "From a click on Timeline, in the open and profiled file, to its chart and verdicts painted, beside " +
    "DuckDB-Wasm's count per day of the same file. Medians. A ratio under 1 means that Lacuna is faster.",
  defaultTables: ["retail"],

  async take({ sites, table, runs }) {
    const [own, peer] = [[], []];
    while (peer.length < runs) {
      own.push(await withOpenFile(sites, table.path, timeAudit));
      peer.push(await timePeer(sites, "duckDbDayCount", table.path));
      const [periods, days] = [own.at(-1).periods, peer.at(-1).answer];
      if (periods !== days) throw new Error(`Lacuna found ${periods} days, and DuckDB ${days}.`);
    }
    const [ms, peerMs] = [own, peer].map((times) => median(times.map((run) => run.ms)));
    return [
      {
        Table: table.name,
        Lacuna: milliseconds(ms),
        "DuckDB-Wasm": milliseconds(peerMs),
        "Lacuna ÷ DuckDB": ratio(ms / peerMs),
        "With the load": ratio(median(own.map((run) => run.ms + run.loadMs)) / peerMs),
      },
    ];
  },
};
