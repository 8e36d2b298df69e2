import type { Job } from "../job.ts";

const SLICE_ITEMS = 2 ** 15;

/** Does a long loop in slices, between which the job can give way or stop. */
export async function inSlices(job: Job, count: number, work: (start: number, end: number) => void): Promise<void> {
  for (let start = 0; start < count; start += SLICE_ITEMS) {
    work(start, Math.min(count, start + SLICE_ITEMS));
    await job.checkpoint({ task: "Sorting", done: start / count });
  }
}

/** A job for a part of some work, which reports its progress as that of the whole. */
export const partOf = (job: Job, from: number, to: number): Job => ({
  checkpoint: ({ task, done }) => job.checkpoint({ task, done: from + (to - from) * (done ?? 0) }),
});
