// oxlint-disable-next-line no-restricted-imports -- Every other file renames through this one.
import { rename as renameOnce } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** What Windows reports while a reader, a virus scanner or an indexer has either file open. */
const IN_USE = new Set(["EPERM", "EBUSY", "EACCES"]);
/** The waits between attempts, about five seconds in all. */
const WAITS_MS = [10, 20, 50, 100, 200, 400, 800, 1600, 1600];

/** Moves a file or folder, over any file of that name. On Windows it waits a while for other programs to close them. */
export async function rename(from: string, to: string, platform = process.platform): Promise<void> {
  for (const wait of platform === "win32" ? WAITS_MS : []) {
    try {
      return await renameOnce(from, to);
    } catch (error) {
      if (!IN_USE.has((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await sleep(wait);
    }
  }
  await renameOnce(from, to);
}
