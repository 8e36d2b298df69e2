import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

// Starting `ps` costs enough to disturb what is being timed, so it is asked less often.
const SAMPLE_EVERY_MS = process.platform === "linux" ? 20 : 200;

/** A process's resident memory in bytes; NaN on Windows, which has neither /proc nor ps. */
export async function residentBytes(pid) {
  if (process.platform === "win32") return NaN;
  const kibibytes =
    process.platform === "linux"
      ? /^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, "utf8"))[1]
      : (await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)])).stdout;
  return Number(kibibytes) * 1024;
}

/** Runs `work`, and returns its result with the most resident memory seen meanwhile. */
export async function withPeakMemory(pid, work) {
  let working = true;
  const watch = async () => {
    let peak = 0;
    do {
      await sleep(SAMPLE_EVERY_MS);
      peak = Math.max(peak, await residentBytes(pid));
    } while (working);
    return peak;
  };
  const [result, peakBytes] = await Promise.all([work().finally(() => (working = false)), watch()]);
  return { result, peakBytes };
}
