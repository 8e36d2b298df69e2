import { readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { DAY_MS } from "../core/values/time-units.ts";
import { isRunning, ownedName, ownerOf } from "./processes.ts";
import { removeOnExit } from "./scratch.ts";

const PART = /^\.lacuna-([\da-f_-]{36,})\.part$/;

/** Whether a run on another machine is alive cannot be asked, so its file gets a day of silence. */
async function removeIfAbandoned(folder: string, name: string): Promise<void> {
  const owned = PART.exec(name)?.[1];
  if (owned === undefined) return;
  const [path, pid] = [join(folder, name), ownerOf(owned)];
  if (pid === undefined ? Date.now() - (await stat(path)).mtimeMs > DAY_MS : !isRunning(pid))
    await rm(path, { recursive: true });
}

/** A path beside `target` at which to write until the output is whole. Clears away those that killed runs left there. */
export async function partBeside(target: string): Promise<string> {
  const folder = dirname(target);
  const names = await readdir(folder).catch(() => []);
  // Another user's leftovers may not be ours to remove.
  await Promise.allSettled(names.map((name) => removeIfAbandoned(folder, name)));
  const path = join(folder, `.lacuna-${ownedName()}.part`);
  removeOnExit(path);
  return path;
}
