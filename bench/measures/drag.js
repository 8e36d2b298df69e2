import { megabytes, milliseconds } from "../harness/markdown.js";
import { residentBytes, withPeakMemory } from "../harness/memory.js";

import { progress } from "../harness/progress.js";
import { median, percentile } from "../harness/statistics.js";
import { dragSlider } from "../workbench/drag-slider.js";
import { inputLatencies, recordInputs, summaryChanges } from "../workbench/latency.js";
import { waitUntilSettled, withOpenFile } from "../workbench/open.js";

// The first drag meets the background profile. The threshold is left high, so that the weight then moves the kept count too.
const DRAGS = [
  { label: "weight, at once", sliderName: (table) => `Weight of ${table.columns[1]}`, stops: [0.05, 0.95, 0.6] },
  { label: "threshold", sliderName: () => "Minimum row score", stops: [0.95, 0.5, 0.85] },
  { label: "weight", sliderName: (table) => `Weight of ${table.columns[0]}`, stops: [0.05, 0.95, 0.3] },
];

export const drag = {
  title: "Drag",
  legend:
    "From each input event of a mouse drag, with the rows worst first, to the painted frame that shows it: " +
    "median / 95th percentile of the inputs of all runs. The summary is the score, histogram and kept count; " +
    "“from mouse” adds the time that the move waited to be handled, and “apart” counts frames in which one of " +
    "the three changed out of step. Memory is the tab's renderer process, resident, workers included: " +
    "the median after loading, and the highest seen in a drag.",
  defaultTables: ["retail-10m", "wide"],

  async take({ sites, table, runs }) {
    const visits = [];
    for (let run = 1; run <= runs; run++) {
      progress(`drag, ${table.name}, run ${run} of ${runs}`);
      visits.push(
        await withOpenFile(sites, table.path, (page, _ms, _peakBytes, pid) => dragEachSlider(page, pid, table)),
      );
    }
    const loadedBytes = median(visits.map((visit) => visit.loadedBytes));
    return DRAGS.map(({ label }) => {
      const drags = visits.map((visit) => visit.drags[label]);
      const latencies = drags.flatMap((each) => each.latencies);
      const spread = (key) => {
        const times = latencies.map((latency) => latency[key]);
        return `${Math.round(median(times))} / ${milliseconds(percentile(times, 95))}`;
      };
      const frames = (key) => drags.reduce((sum, { changes }) => sum + changes[key], 0);
      return {
        Table: table.name,
        Slider: label,
        Inputs: latencies.length,
        Summary: spread("summaryMs"),
        "From mouse": spread("summaryFromDeviceMs"),
        Apart: `${frames("apart")} of ${frames("all")}`,
        Rows: spread("rowsMs"),
        "Memory loaded": megabytes(loadedBytes),
        "Memory peak": megabytes(Math.max(...drags.map((each) => each.peakBytes))),
      };
    });
  },
};

async function dragEachSlider(page, pid, table) {
  await page.getByRole("grid", { name: "Rows", exact: true }).waitFor();
  await page.getByRole("radio", { name: "Worst first" }).check();
  await page.waitForFunction(() => window.probe.isSettled());
  const loadedBytes = await residentBytes(pid);

  const drags = {};
  for (const { label, sliderName, stops } of DRAGS) {
    const slider = page.getByRole("slider", { name: sliderName(table), exact: true });
    const { result: recording, peakBytes } = await withPeakMemory(pid, () => recordDrag(page, slider, stops));
    const changes = summaryChanges(recording);
    if (changes.all === 0) throw new Error(`Dragging "${sliderName(table)}" changed nothing on the screen.`);
    drags[label] = { latencies: inputLatencies(recording), changes, peakBytes };
    await waitUntilSettled(page);
  }
  return { loadedBytes, drags };
}

export const recordDrag = (page, slider, stops) => recordInputs(page, () => dragSlider(page, slider, stops));
