import { readdir, realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { LacunaError } from "../../core/errors.ts";
import { escapedPattern } from "../../core/recipe/pattern.ts";
import { explained } from "../file-errors.ts";
import { partBeside } from "../part-files.ts";
import { rename } from "../rename.ts";
import { fileUri, localPath } from "./files.ts";

/** Where Spark writes a folder, and how that then takes its name. */
export interface OutputFolder {
  location: string;
  overwrite: boolean;
  /** Throws if the name has been taken meanwhile. */
  check(): Promise<unknown>;
  commit(): Promise<void>;
}

/** Resolves symbolic links in the part of a path that exists. */
const realPath = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPath(dirname(path)), basename(path)),
  );

/** One name of a Hadoop pattern. It errs towards a match, by taking a list or a class for anything. */
const mayMatch = (pattern: string, name: string): boolean =>
  new RegExp(
    `^${pattern
      .split(/\{.*\}?|\[.*?\]|[*?]/)
      .map(escapedPattern)
      .join(".*")}$`,
    "s",
  ).test(name);

/** `other` says what `input` is, as in "the input". With `replaces`, `out` must also be apart from all that a pattern may match. */
export async function checkApart(
  input: string,
  other: string,
  out: string,
  flag: string,
  replaces = false,
): Promise<void> {
  // hdfs:///sales may be the same as hdfs://cluster/sales.
  const lacksHost = [input, out].some((location) => /^[^/]+:\/(?!\/[^/])/.test(location));
  const namesOf = async (location: string): Promise<string[]> => {
    const path = localPath(location);
    const place = path ? await realPath(path) : lacksHost ? location.replace(/:(\/\/[^/]*)?/, ":") : location;
    return place.replace(/[/\\]+$/, "").split(path ? sep : "/");
  };
  const [from, to] = [await namesOf(input), await namesOf(out)];
  if (from.slice(0, to.length).every((name, at) => name === to[at] || (replaces && mayMatch(name, to[at]!))))
    throw new LacunaError(
      "same-file",
      `${flag} must be neither ${other}, nor inside it, nor around it. Choose another place than ${out}.`,
    );
}

/** Whether a folder holds only what Spark writes, with or without partitions such as `day=2024-03-01`. */
async function holdsOnlyParts(path: string): Promise<boolean> {
  for (const entry of await readdir(path, { withFileTypes: true })) {
    const isSparks = entry.isDirectory()
      ? /^[^=]+=/.test(entry.name) && (await holdsOnlyParts(join(path, entry.name)))
      : /^\.?(part-|_SUCCESS)/.test(entry.name);
    if (!isSparks) return false;
  }
  return true;
}

/** Gives whether a folder is there to be replaced. */
async function checkFree(path: string, overwrite: boolean): Promise<boolean> {
  await explained("write", path, () => stat(dirname(path)));
  const found = await stat(path).catch(() => undefined);
  if (!found) return false;
  if (!overwrite)
    throw new LacunaError(
      "cannot-write",
      `${path} exists, and is left as it is. Choose another name, or give --overwrite.`,
    );
  if (!found.isDirectory() || !(await holdsOnlyParts(path)))
    throw new LacunaError(
      "cannot-write",
      `${path} is not just a folder of part files, so even --overwrite leaves it alone.`,
    );
  return true;
}

/** Spark writes straight to the place, under its own commit. */
export async function folderInPlace(out: string, overwrite: boolean): Promise<OutputFolder> {
  const path = localPath(out);
  const location = path ? fileUri(await realPath(path)) : out;
  return { location, overwrite, check: async () => {}, commit: async () => {} };
}

/** A folder on this machine is written beside its place, so that it appears whole or not at all. */
export async function stageFolder(out: string, overwrite: boolean): Promise<OutputFolder> {
  const given = localPath(out);
  if (!given) return folderInPlace(out, overwrite);
  const path = await realPath(given);
  const check = (): Promise<boolean> => checkFree(path, overwrite);
  await check();
  const staging = await partBeside(path);
  return {
    location: fileUri(staging),
    // Nothing is there, and this way Spark needs no table in the user's catalogue.
    overwrite: true,
    check,
    async commit() {
      const replaced = (await check()) && `${staging}.old`;
      await explained("write", path, async () => {
        if (replaced) await rename(path, replaced);
        await rename(staging, path).catch(async (error: unknown) => {
          if (replaced) await rename(replaced, path);
          throw error;
        });
        if (replaced) await rm(replaced, { recursive: true });
      });
    },
  };
}
