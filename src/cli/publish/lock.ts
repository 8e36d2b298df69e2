import { randomInt } from "node:crypto";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LacunaError } from "../../core/errors.ts";
import { isRunning, ownedName, ownerOf } from "../processes.ts";
import { removeOnExit } from "../scratch.ts";

const HEARTBEAT_MS = 5000;
/** A claim from another machine, or from a process id that has been used again, lapses after this silence. */
const SILENCE_MS = 120_000;
const LONGEST_WAIT_MS = 30 * 60_000;

async function isLive(folder: string, claim: string): Promise<boolean> {
  const pid = ownerOf(claim);
  const touched = (await stat(join(folder, claim)).catch(() => undefined))?.mtimeMs ?? 0;
  if (Date.now() - touched < SILENCE_MS && (pid === undefined || (pid !== process.pid && isRunning(pid)))) return true;
  await rm(join(folder, claim), { force: true });
  return false;
}

/**
 * Runs `work` while no other run does. Each run leaves a claim and then looks for others, so two can never both miss
 * each other. No claim is ever taken over, which is where a single lock file has its race.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const own = ownedName();
  const path = join(folder, own);
  await mkdir(folder, { recursive: true });
  removeOnExit(path);
  for (const giveUp = Date.now() + LONGEST_WAIT_MS; ; await sleep(randomInt(20, 250))) {
    await writeFile(path, "");
    const others = (await readdir(folder)).filter((claim) => claim !== own);
    if (!(await Promise.all(others.map((claim) => isLive(folder, claim)))).includes(true)) break;
    await rm(path);
    if (Date.now() > giveUp)
      throw new LacunaError(
        "locked",
        `Another publish has held ${folder} for half an hour. Try again when it is done.`,
      );
  }
  const heartbeat = setInterval(() => void utimes(path, new Date(), new Date()).catch(() => undefined), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await rm(path, { force: true });
  }
}
