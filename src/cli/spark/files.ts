import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { LacunaError } from "../../core/errors.ts";
import { refusal } from "../../spark/sql.ts";
import { explained } from "../file-errors.ts";

export interface DataFiles {
  files: string[];
  /** The names of folders such as `day=2024-03-01`, which Spark reads as columns. */
  partitions: string[];
  isRecursive: boolean;
}

const isHidden = (name: string): boolean => /^\.|^_[^=]*$/.test(name);

async function filesUnder(path: string): Promise<string[]> {
  const found = await stat(path);
  if (!found.isDirectory()) return found.size > 0 ? [path] : [];
  const files: string[][] = [];
  for (const name of (await readdir(path)).toSorted())
    if (!isHidden(name)) files.push(await filesUnder(join(path, name)));
  return files.flat();
}

/** The files that Spark will read at this path. */
export async function dataFiles(path: string): Promise<DataFiles> {
  if (isHidden(basename(path)))
    throw refusal(`the name ${basename(path)}`, "It skips what starts with a dot or an underscore. Rename it.");
  const files = await explained("read", path, () => filesUnder(path));
  if (files.length === 0) throw new LacunaError("empty-file", `${path} is empty.`);
  const folders = files.map((file) => (file === path ? [] : relative(path, dirname(file)).split(sep).filter(Boolean)));
  const isPartitioned = folders.every((names) => names.length > 0 && names.every((name) => /^[^=]+=/.test(name)));
  return {
    files,
    partitions: isPartitioned ? folders[0]!.map((name) => name.split("=")[0]!) : [],
    isRecursive: !isPartitioned && folders.some((names) => names.length > 0),
  };
}
