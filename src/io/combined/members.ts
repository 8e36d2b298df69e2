import { namesFile } from "../../core/combine/paths.ts";
import { isCancelled, LacunaError, type Remedy, type Warning } from "../../core/errors.ts";
import type { FileOverrides } from "../../core/read-settings.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { AnyFile } from "../open.ts";
import type { HoldingSource } from "./read-ahead.ts";

/** One of the files of a table. */
export interface Member {
  name: string;
  source: HoldingSource;
  file: AnyFile;
}

/** The key of `read.files` that is, or would be, this file's. */
const keyOf = (files: object, name: string): string =>
  Object.hasOwn(files, name) ? name : (Object.keys(files).find((each) => namesFile(each, name)) ?? name);

/** The recipe's read settings for all files, overridden by those for this one. */
export function readSettingsOf({ read = {} }: Recipe, name: string): FileOverrides {
  const { files = {}, sourceColumn: _, detected: __, ...common } = read;
  return { ...common, ...files[keyOf(files, name)] };
}

/** A remedy for one file must leave the others alone. */
function remedyFor(name: string, { read: { files = {} } = {} }: Recipe, { label, read }: Remedy): Remedy {
  const own = files[keyOf(files, name)];
  return { label, read: { files: { ...files, [name]: { ...own, ...read } } } };
}

export const namedWarning = (file: string, recipe: Recipe, { message, remedy, ...warning }: Warning): Warning => ({
  ...warning,
  file,
  message: `${file}: ${message}`,
  ...(remedy && { remedy: remedyFor(file, recipe, remedy) }),
});

/** Says in which file any fault of the input lies. */
export async function inFile<T>(name: string, recipe: Recipe, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof LacunaError) || isCancelled(error) || error.file === name) throw error;
    const { code, message, remedy } = error;
    const named = new LacunaError(code, `${name}: ${message}`, remedy && remedyFor(name, recipe, remedy));
    throw Object.assign(named, { file: name });
  }
}
