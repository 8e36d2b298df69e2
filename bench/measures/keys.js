import { setTimeout as sleep } from "node:timers/promises";
import { milliseconds } from "../harness/markdown.js";
import { progress } from "../harness/progress.js";
import { median, percentile } from "../harness/statistics.js";
import { inputLatencies, recordInputs } from "../workbench/latency.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

const TWO_FRAMES_MS = 33;
/** A pause that is no multiple of a frame, so that presses meet every part of one. */
const BETWEEN_PRESSES_MS = 187;
const KEY_DOWN_MS = 70;
const REPEATS_PER_SECOND = 30;

// The threshold starts at 0 and is left high, so that the weight then moves the kept count too.
const SLIDERS = [
  { label: "threshold", sliderName: () => "Minimum row score", away: "ArrowRight", back: "ArrowLeft", page: "PageUp" },
  {
    label: "weight",
    sliderName: (table) => `Weight of ${table.columns[0]}`,
    away: "ArrowLeft",
    back: "ArrowRight",
    page: "PageDown",
  },
];

async function pressSingly({ keyboard }, { away, back, page }) {
  for (const key of [...Array(10).fill(away), page, page, ...Array(8).fill(back)]) {
    await keyboard.press(key, { delay: KEY_DOWN_MS });
    await sleep(BETWEEN_PRESSES_MS);
  }
}

async function hold({ keyboard }, { away }) {
  // A keyboard does not wait for the page, so each repeat leaves on time.
  await Promise.all(
    Array.from({ length: 60 }, (_, at) => sleep((at * 1000) / REPEATS_PER_SECOND).then(() => keyboard.down(away))),
  );
  await keyboard.up(away);
}

const PRESSES = { single: pressSingly, held: hold };

export const keys = {
  title: "Keys",
  legend:
    "From each key press on a slider, with the rows worst first, to the painted frame that shows it: " +
    "median / 95th percentile of the presses of all runs. The time starts when the browser gets the key. " +
    "The summary is the score, histogram and kept count. Single presses are arrows and page keys, about four a " +
    `second, and a held arrow repeats ${REPEATS_PER_SECOND} times a second.`,
  defaultTables: ["retail-10m", "wide"],

  async take({ sites, table, runs }) {
    const latencies = {};
    for (let run = 1; run <= runs; run++) {
      progress(`keys, ${table.name}, run ${run} of ${runs}`);
      await withOpenFile(sites, table.path, async (page) => {
        await page.getByRole("radio", { name: "Worst first" }).check();
        for (const slider of SLIDERS) {
          await waitUntilSettled(page);
          await page.getByRole("slider", { name: slider.sliderName(table), exact: true }).focus();
          await sleep(BETWEEN_PRESSES_MS);
          for (const [how, press] of Object.entries(PRESSES)) {
            const recording = await recordInputs(page, () => press(page, slider));
            (latencies[`${slider.label}, ${how}`] ??= []).push(...inputLatencies(recording));
          }
        }
      });
    }
    return Object.entries(latencies).map(([label, presses]) => {
      const spread = (times) => `${Math.round(median(times))} / ${milliseconds(percentile(times, 95))}`;
      const summary = presses.map(({ summaryFromDeviceMs }) => summaryFromDeviceMs);
      return {
        Table: table.name,
        Slider: label,
        Presses: presses.length,
        Summary: spread(summary),
        [`Within ${TWO_FRAMES_MS} ms`]: `${Math.floor((100 * summary.filter((ms) => ms <= TWO_FRAMES_MS).length) / summary.length)}%`,
        Rows: spread(presses.map(({ rowsMs }) => rowsMs)),
      };
    });
  },
};
