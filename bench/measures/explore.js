import { describeTable, megabytes, milliseconds, ratio } from "../harness/markdown.js";
import { withPeakMemory } from "../harness/memory.js";
import { progress } from "../harness/progress.js";
import { median } from "../harness/statistics.js";
import { timePeer } from "../harness/time-peer.js";
import { SORTED_COLUMNS, SOUGHT } from "../peers/explored.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

/** Runs in the page. It times from the next event of a type to the frame in which each selector first matches. */
function watch([type, selectors]) {
  const painted = (selector, since) =>
    new Promise((resolve) => {
      const check = () =>
        document.querySelector(selector)
          ? setTimeout(() => resolve(performance.now() - since))
          : requestAnimationFrame(check);
      requestAnimationFrame(check);
    });
  window.times = new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true })).then(
    ({ timeStamp }) => Promise.all(selectors.map((selector) => painted(selector, timeStamp))),
  );
}

async function timed(page, type, selectors, act) {
  await page.evaluate(watch, [type, selectors]);
  await act();
  return page.evaluate(() => window.times);
}

async function timeSearch(page) {
  const box = page.getByRole("searchbox", { name: "Search rows" });
  const [firstMs, ms] = await timed(page, "input", ["[role=grid] mark", "[role=search] data"], () => box.fill(SOUGHT));
  const answer = Number(await page.locator("[role=search] data").getAttribute("value"));
  await box.fill("");
  return { firstMs, ms, answer };
}

async function timeSort(page, name, column) {
  const sort = page.getByRole("button", { name: `Sort by ${name}`, exact: true });
  const done = '[role=grid][aria-busy=false]:has([aria-label^="Sort by"][aria-pressed=true])';
  const [ms] = await timed(page, "click", [done], () => sort.click());
  return { ms, answer: await page.locator(`[data-position="0"][data-slot="${column}"]`).textContent() };
}

const timeAll = (sites, table) =>
  withOpenFile(sites, table.path, async (page, _ms, _peakBytes, pid) => {
    const actions = [
      () => timeSearch(page),
      ...SORTED_COLUMNS.map((name) => () => timeSort(page, name, table.columns.indexOf(name))),
    ];
    const results = [];
    page.setDefaultTimeout(300_000);
    for (const action of actions) {
      await waitUntilSettled(page);
      const { result, peakBytes } = await withPeakMemory(pid, action);
      results.push({ ...result, peakBytes });
    }
    return results;
  });

const ACTIONS = [
  ["Search", "duckDbSearch"],
  ...SORTED_COLUMNS.map((name) => [`Sort by ${name}`, `duckDbSort ${name}`]),
];

export const explore = {
  title: "Search and sort",
  legend:
    "In the open, profiled file: from the input to the painted count, or from the click to the painted rows, beside " +
    "DuckDB-Wasm's query of the same file. Medians. A ratio over 1 means that Lacuna is faster.",
  defaultTables: ["retail", "retail-10m"],

  async take({ sites, table, runs }) {
    if (!SORTED_COLUMNS.every((name) => table.columns.includes(name))) return [];
    const [own, peer] = [[], ACTIONS.map(() => [])];
    while (own.length < runs) {
      own.push(await timeAll(sites, table));
      for (const [at, [title, job]] of ACTIONS.entries()) {
        const [{ ms, answer }, mine] = [await timePeer(sites, job, table.path), own.at(-1)[at]];
        if (answer !== mine.answer) throw new Error(`${title}: DuckDB-Wasm gave ${answer}, and Lacuna ${mine.answer}.`);
        peer[at].push(ms);
        progress(`${title}, ${table.name}: ${milliseconds(mine.ms)} beside ${milliseconds(ms)}`);
      }
    }
    return ACTIONS.map(([title], at) => {
      const all = (figure) => own.map((run) => run[at][figure]);
      return {
        Table: describeTable(table),
        Action: title,
        "First matches": at === 0 ? milliseconds(median(all("firstMs"))) : "",
        Lacuna: milliseconds(median(all("ms"))),
        "DuckDB-Wasm": milliseconds(median(peer[at])),
        "DuckDB ÷ Lacuna": ratio(median(peer[at]) / median(all("ms"))),
        "Memory peak": megabytes(Math.max(...all("peakBytes"))),
      };
    });
  },
};
