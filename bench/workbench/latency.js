const SUMMARY_PARTS = ["score", "histogram", "kept"];

/** The inputs and frames from the start of `act` until the page has caught up with it. */
export async function recordInputs(page, act) {
  const stopRecording = await page.evaluateHandle(() => window.probe.record());
  await act();
  await page.waitForFunction(() => window.probe.isSettled());
  // A part of the summary that lags behind the rest must still get into the recording.
  await page.waitForTimeout(500);
  return stopRecording.evaluate((stop) => stop());
}

/**
 * How long each input of a recording waited for the summary and for the rows. An edit that the page skipped for a
 * newer one waits for the frame that shows the newer one.
 */
export function inputLatencies({ inputs, frames }) {
  return inputs.map(({ at, deviceAt, editsBefore }) => {
    const firstFrame = (shows, what) => {
      const frame = frames.find((candidate) => candidate.paintedAt > at && shows(candidate));
      if (!frame) throw new Error(`No frame showed ${what} for edit ${editsBefore + 1}.`);
      return frame;
    };
    const edit = firstFrame(({ edits }) => edits > editsBefore, "a change").edits;
    const summaryAt = firstFrame(({ summaryRevision }) => summaryRevision >= edit, "the summary").paintedAt;
    const rowsAt = firstFrame(({ rowsRevision }) => rowsRevision >= edit, "the rows").paintedAt;
    return { summaryMs: summaryAt - at, summaryFromDeviceMs: summaryAt - deviceAt, rowsMs: rowsAt - at };
  });
}

/** Frames in which the score, histogram or kept count changed: all, and those apart from the summary's revision. */
export function summaryChanges({ frames }) {
  const changes = frames
    .slice(1)
    .map((frame, index) => ({ frame, before: frames[index] }))
    .filter(({ frame, before }) => SUMMARY_PARTS.some((part) => frame[part] !== before[part]));
  const apart = changes.filter(({ frame, before }) => frame.summaryRevision === before.summaryRevision);
  return { all: changes.length, apart: apart.length };
}
