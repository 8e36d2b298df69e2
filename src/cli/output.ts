import { randomUUID } from "node:crypto";
import { fstatSync, type Stats } from "node:fs";
import { open, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { LacunaError } from "../core/errors.ts";
import { quoted } from "../core/wording.ts";
import type { ByteSink } from "../io/source.ts";
import { explained } from "./file-errors.ts";
import { partBeside } from "./part-files.ts";
import { rename } from "./rename.ts";
import { filesIn, isFolder } from "./table-paths.ts";

/** A file that appears whole, on `commit`, or not at all. */
export interface StagedFile extends ByteSink {
  writeText(text: string): Promise<void>;
  commit(): Promise<void>;
}

const statIfThere = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** The same for every path to one file, through links and redirected standard input too. */
async function identityOf(path: string): Promise<string> {
  const found =
    path === "-" ? fstatSync(0, { bigint: true }) : await stat(path, { bigint: true }).catch(() => undefined);
  if (found) return found.isFile() ? `${found.dev}:${found.ino}` : randomUUID();
  const whole = join(await realpath(dirname(path)).catch(() => resolve(dirname(path))), basename(path));
  // The usual file systems of Windows and macOS take Out.csv and out.csv for one file.
  return ["win32", "darwin"].includes(process.platform) ? whole.toLowerCase() : whole;
}

export const isSameFile = async (one: string, other: string): Promise<boolean> =>
  (await identityOf(one)) === (await identityOf(other));

/** Refuses outputs that would replace an input or each other. The keys say what each file is. */
export async function checkDistinct(
  inputs: Record<string, string | readonly string[] | undefined>,
  outputs: Record<string, string | undefined>,
): Promise<void> {
  const taken = new Map<string, string>();
  if (Object.values(outputs).every((path) => path === undefined)) return;
  for (const [role, paths = []] of Object.entries(inputs))
    for (const path of [paths].flat())
      for (const file of (await isFolder(path)) ? await filesIn(path) : [path]) taken.set(await identityOf(file), role);
  for (const [role, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    // Such a name would fail only at the rename, when another output may have appeared already.
    if (path === "" || path === "-" || path.endsWith("/") || path.endsWith(sep)) {
      throw new LacunaError("cannot-write", `${role} needs a file name, and ${quoted(path)} is none.`);
    }
    const identity = await identityOf(path);
    if (taken.has(identity)) {
      throw new LacunaError(
        "same-file",
        `${role} is the same file as ${taken.get(identity)}. Choose another name than ${path}.`,
      );
    }
    taken.set(identity, role);
  }
}

export function stageFile(path: string): Promise<StagedFile> {
  return explained("write", path, async () => {
    const existing = await statIfThere(path);
    // A device or a pipe cannot be replaced, only written to.
    const direct = existing !== undefined && !existing.isFile();
    const target = existing && !direct ? await realpath(path) : path;
    const staging = direct ? target : await partBeside(target);
    const handle = await open(staging, direct ? "w" : "wx", existing?.mode);
    // The umask has narrowed the mode. Some file systems have no modes to set.
    if (existing && !direct) await handle.chmod(existing.mode).catch(() => undefined);
    const write = (content: Uint8Array | string): Promise<void> =>
      explained("write", path, () => handle.writeFile(content));
    return {
      write,
      writeText: write,
      commit: () =>
        explained("write", path, async () => {
          if (!direct) await handle.sync();
          await handle.close();
          if (!direct) await rename(staging, target);
        }),
    };
  });
}

/** For an output that is written only if its option is given. */
export const stageIfAsked = async (path: string | undefined): Promise<StagedFile | undefined> =>
  path === undefined ? undefined : stageFile(path);
