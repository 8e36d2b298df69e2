import { LacunaError } from "../core/errors.ts";
import { quoted } from "../core/wording.ts";

/**
 * The key under which a column with a new name stays beside the field at `path`: `home.town` is `town` beside `home.city`.
 * Undefined when it must move to the top level to be read back under that name.
 */
export function keyBeside(path: readonly string[], name: string): string | undefined {
  const prefix = [...path.slice(0, -1), ""].join(".");
  return name.startsWith(prefix) ? name.slice(prefix.length) : undefined;
}

export const nameOfGroup = (name: string): LacunaError =>
  new LacunaError(
    "unwritable-name",
    `A column cannot be named ${quoted(name)} in this file, which has a group of nested fields of that name. Choose another name, or export to another format.`,
  );
