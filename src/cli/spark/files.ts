import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { refuseLoggedTable } from "../../core/combine/paths.ts";
import { LacunaError } from "../../core/errors.ts";
import { refusal } from "../../spark/sql.ts";
import { explained } from "../file-errors.ts";
import { withSlashes } from "../table-paths.ts";

const isUri = (location: string): boolean => /^[a-z][a-z\d+.-]+:\//i.test(location);

/** Undefined for a URI that only the cluster can read. */
export function localPath(location: string): string | undefined {
  if (!isUri(location)) return resolve(location);
  return /^file:\/(?!\/[^/])/i.test(location)
    ? fileURLToPath(location.replace(/^file:\/+/i, "file:///").replace(/[?#]/g, encodeURIComponent))
    : undefined;
}

/** An absolute path as Hadoop takes it, also on Windows. */
export const fileUri = (path: string): string => `file:${withSlashes(path).replace(/^(?!\/)/, "/")}`;

const isHidden = (name: string): boolean => /^\.|^_[^=]*$/.test(name);
const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

async function refuseLogIn(folder: string): Promise<void> {
  const metadata = (await namesIn(join(folder, "metadata"))).map((name) => `metadata/${name}`);
  refuseLoggedTable(folder, [...(await namesIn(folder)), ...metadata]);
}

/** Refuses a Delta, Hudi or Iceberg table, one partition of it, or the `data` folder of an Iceberg table. */
export async function refuseLogAbove(folder: string): Promise<void> {
  await refuseLogIn(folder);
  if (/=|^data$/.test(basename(folder))) await refuseLogAbove(dirname(folder));
}

async function filesUnder(path: string): Promise<string[]> {
  const found = await stat(path);
  if (!found.isDirectory()) return found.size > 0 ? [path] : [];
  await refuseLogIn(path);
  const files: string[][] = [];
  for (const name of (await readdir(path)).toSorted())
    if (!isHidden(name)) files.push(await filesUnder(join(path, name)));
  return files.flat();
}

/** The files that Spark will read at this path, and what the table calls each. */
export async function dataFiles(path: string): Promise<{ files: string[]; names: string[] }> {
  if (isHidden(basename(path)))
    throw refusal(`the name ${basename(path)}`, "It skips what starts with a dot or an underscore. Rename it.");
  const files = await explained("read", path, () => filesUnder(path));
  if (files[0] !== path) await refuseLogAbove(path);
  if (files.length === 0) throw new LacunaError("empty-file", `${path} is empty.`);
  return { files, names: files.map((file) => withSlashes(relative(path, file) || basename(file))) };
}
