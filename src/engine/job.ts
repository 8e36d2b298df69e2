import { cancelled } from "../core/errors.ts";
import type { Job, Progress } from "../core/job.ts";

/** Long work gives way this often, so that a slider's request waits less than a frame. */
const SLICE_MS = 8;
const REPORT_MS = 60;

const { setImmediate } = globalThis as { setImmediate?: (resume: () => void) => void };
const waiting: (() => void)[] = [];
/** One serves all jobs, since opening a channel takes far longer than a message does. */
let channel: MessageChannel | undefined;

/** Waits until queued messages have been handled. A timer would be held back for 4 ms, or longer in a hidden tab. */
function giveWay(): Promise<void> {
  return new Promise((resume) => {
    // In Node, an open channel would keep the process alive.
    if (setImmediate) return setImmediate(resume);
    if (!channel) {
      channel = new MessageChannel();
      channel.port1.addEventListener("message", () => waiting.shift()!());
      channel.port1.start();
    }
    waiting.push(resume);
    channel.port2.postMessage(null);
  });
}

const sleep = (ms: number): Promise<void> => new Promise((wake) => setTimeout(wake, ms));

/** `heldUntil` gives a time on the performance clock before which the job stands still. */
export function startJob(
  signal?: AbortSignal,
  onProgress?: (progress: Progress) => void,
  heldUntil = (): number => 0,
): Job {
  let lastPause = performance.now();
  let lastReport = lastPause;
  return {
    async checkpoint(progress) {
      const now = performance.now();
      if (now - lastReport > REPORT_MS) {
        lastReport = now;
        onProgress?.(progress);
      }
      if (now - lastPause > SLICE_MS) {
        await giveWay();
        while (heldUntil() > performance.now()) await sleep(heldUntil() - performance.now());
        lastPause = performance.now();
      }
      if (signal?.aborted) throw cancelled();
    },
  };
}
