import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { inPathOrder, isSkippedName, partitionsOf, refuseLoggedTable, sortOut } from "../core/combine/paths.ts";
import { LacunaError, type Warning } from "../core/errors.ts";
import { explained } from "./file-errors.ts";

/** A file of a table: where it is, and what the table calls it. */
interface TablePath {
  path: string;
  name: string;
}

export const isFolder = async (path: string): Promise<boolean> =>
  path !== "-" && ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);

export const withSlashes = (path: string): string => path.split(sep).join("/");

/** The files in a folder and in those under it, in the order of their names. */
export async function filesIn(folder: string): Promise<string[]> {
  const [files, seen, visited] = [[] as string[], [] as string[], new Set<string>()];
  async function walk(path: string): Promise<void> {
    const entries = await explained("read", path, () => readdir(path, { withFileTypes: true }));
    // A link may lead back to a folder above it.
    if (visited.size === visited.add(await realpath(path)).size) return;
    for (const entry of entries) {
      const inner = join(path, entry.name);
      seen.push(withSlashes(relative(folder, inner)));
      if (isSkippedName(entry.name)) continue;
      if (entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(inner)))) await walk(inner);
      else files.push(inner);
    }
  }
  await walk(folder);
  refuseLoggedTable(folder, seen);
  return inPathOrder(files, withSlashes);
}

/** The files that one argument stands for, and what was left out of a folder. */
export interface FoundPaths {
  files: TablePath[];
  warnings: Warning[];
}

async function dataIn(folder: string, files: readonly TablePath[]): Promise<FoundPaths> {
  const sizes = new Map<TablePath, number | undefined>();
  // A file that cannot be looked at is named when it is opened.
  await Promise.all(files.map(async (file) => sizes.set(file, (await stat(file.path).catch(() => undefined))?.size)));
  const { data, warnings } = sortOut(files, (file) => sizes.get(file));
  if (data.length > 0) return { files: data, warnings };
  const message = `Cannot read ${folder}: it is a folder with no data file.`;
  throw new LacunaError("no-files", [message, ...warnings.map((each) => each.message)].join(" "));
}

function commonFolder(folders: readonly string[]): string {
  let common = folders[0]!;
  for (const folder of folders)
    while (relative(common, folder).split(sep)[0] === ".." && dirname(common) !== common) common = dirname(common);
  return common;
}

/**
 * The files that each argument stands for. They are named from the folder that holds them all, or by their own names
 * alone where that loses nothing. `except` are files that are known to hold no data, such as the recipe.
 */
export async function tablePaths(given: readonly string[], except: readonly string[] = []): Promise<FoundPaths[]> {
  const areFolders = await Promise.all(given.map(isFolder));
  const common = commonFolder(given.map((path, at) => (areFolders[at] ? resolve(path) : dirname(resolve(path)))));
  const left = new Set(except.map((path) => resolve(path)));
  const found: FoundPaths[] = [];
  for (const [at, each] of given.entries()) {
    const paths = areFolders[at] ? (await filesIn(each)).filter((path) => !left.has(resolve(path))) : [each];
    const files = paths.map((path) => ({ path, name: withSlashes(relative(common, resolve(path))) }));
    found.push(areFolders[at] ? await dataIn(each, files) : { files, warnings: [] });
  }
  const names = [...new Set(found.flatMap(({ files }) => files.map(({ name }) => name)))];
  const needsFolders =
    areFolders.includes(true) ||
    new Set(names.map((name) => basename(name))).size < names.length ||
    names.some((name) => partitionsOf(name).size > 0);
  if (!needsFolders) for (const { files } of found) for (const file of files) file.name = basename(file.path);
  return found;
}

/** For scoring side by side: a folder stands for each of its files, unless they are the parts of one data set. */
export async function dataSetPaths(given: readonly string[]): Promise<{ paths: string[]; warnings: Warning[] }> {
  const [found, leftOut] = [[] as string[][], [] as Warning[]];
  for (const path of given) {
    const { files = [], warnings = [] } = (await isFolder(path)) ? (await tablePaths([path]))[0]! : {};
    const isOne = files.every(({ name }) => partitionsOf(name).size > 0 || name.startsWith("part-"));
    found.push(isOne ? [path] : files.map((file) => file.path));
    if (!isOne) leftOut.push(...warnings);
  }
  return { paths: found.flat(), warnings: leftOut };
}
