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

/** What the recipe says of every file, and on top of that what it says of this one. */
export function readSettingsOf({ read = {} }: Recipe, name: string): FileOverrides {
  const { files = {}, sourceColumn: _, ...common } = read;
  const key = Object.hasOwn(files, name) ? name : Object.keys(files).find((each) => namesFile(each, name));
  return key === undefined ? common : { ...common, ...files[key] };
}

/** A remedy for one file must leave the others alone. */
const remedyFor = (name: string, { read: { files = {} } = {} }: Recipe, remedy: Remedy): Remedy => ({
  label: remedy.label,
  read: { files: { ...files, [name]: { ...files[name], ...remedy.read } } },
});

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
    if (!(error instanceof LacunaError) || isCancelled(error)) throw error;
    const { code, message, remedy } = error;
    const named = new LacunaError(code, `${name}: ${message}`, remedy && remedyFor(name, recipe, remedy));
    throw Object.assign(named, { file: name });
  }
}
