import { afterEach, expect, test, vi } from "vitest";
import { startJob } from "./job.ts";

afterEach(() => vi.useRealTimers());

test("a held job stands still until its hold ends, however often that is put off", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  let [heldUntil, passed] = [250, false];
  const job = startJob(undefined, undefined, () => heldUntil);
  vi.advanceTimersByTime(10);
  const checkpoint = job.checkpoint({ task: "Profiling", done: 0 }).then(() => (passed = true));
  while (vi.getTimerCount() === 0) await new Promise(setImmediate);
  heldUntil = 500;
  await vi.advanceTimersByTimeAsync(400);
  expect(passed).toBe(false);
  await vi.advanceTimersByTimeAsync(100);
  await expect(checkpoint).resolves.toBe(true);
});
