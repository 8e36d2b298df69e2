import { looseName } from "../core/names.ts";
import type { Request } from "../engine/types.ts";
import { type KeptFor, keptList } from "./kept-list.ts";

/** The recipes that the browser keeps, each for a file. They hold no cell of the file. */
export const keptRecipes = keptList<Request>("recipes");

/** The same for the same columns in any order or letter case. A hash, since 20,000 names would crowd the storage. */
export function columnsKeyOf(names: readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const character of names.map(looseName).toSorted().join("\n"))
    hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return `${names.length}:${(hash >>> 0).toString(36)}`;
}

/** The recipe last used on this file, else the newest for its columns. One that no longer checks out is passed over. */
export async function findKeptRecipe(
  fileName: string,
  names: readonly string[],
): Promise<(KeptFor & Request) | undefined> {
  const columnsKey = columnsKeyOf(names);
  const matching = keptRecipes.all().filter((kept) => kept.columnsKey === columnsKey);
  const kept = matching.find((each) => each.fileName === fileName) ?? (names.length > 0 ? matching[0] : undefined);
  if (!kept) return undefined;
  const { checkRecipe } = await import("../core/recipe/parse.ts");
  try {
    const { contexts } = checkRecipe(kept.recipe);
    return { ...kept, context: contexts?.find(({ name }) => name === kept.context)?.name };
  } catch {
    return undefined;
  }
}
