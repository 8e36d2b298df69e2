import { basename, dirname, join } from "node:path";
import type { Recipe } from "../core/recipe/schema.ts";
import { referenceReader } from "./references.ts";

type ReadReference = ReturnType<typeof referenceReader>;

/**
 * Reads the tables that a package's foreign keys point to: the input of that name, or else the file at its path from
 * the package. The files of the recipe's own rules are left to `readOwn`.
 */
export function packageReader(
  packagePath: string,
  inputs: readonly string[],
  recipe: Recipe,
  readOwn: ReadReference,
): ReadReference {
  const read = referenceReader(".");
  return (file, key) => {
    if (recipe.rules?.some((rule) => rule.check === "reference" && rule.file === file)) return readOwn(file, key);
    const named = inputs.filter((input) => basename(input) === basename(file));
    return read(named.length === 1 ? named[0]! : join(dirname(packagePath), file), key);
  };
}
