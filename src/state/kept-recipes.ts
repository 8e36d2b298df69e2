import { looseName } from "../core/names.ts";
import type { Question } from "../engine/types.ts";

const STORAGE_KEY = "lacuna.recipes";
const STORAGE_VERSION = 1;
const MOST_KEPT = 30;

/** A recipe that the browser keeps for a file. It holds no cell of the file. */
export interface KeptRecipe extends Question {
  fileName: string;
  columnsKey: string;
}

/** The same for the same columns in any order or letter case. A hash, since 20,000 names would crowd the storage. */
export function columnsKeyOf(names: readonly string[]): string {
  let hash = 0x811c9dc5;
  for (const character of names.map(looseName).toSorted().join("\n"))
    hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return `${names.length}:${(hash >>> 0).toString(36)}`;
}

function readStored(): { version?: unknown; recipes?: unknown } {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Newest first. Their recipes have not been checked. */
export function keptRecipes(): KeptRecipe[] {
  const { version, recipes } = readStored();
  if (version !== STORAGE_VERSION || !Array.isArray(recipes)) return [];
  return recipes.filter((kept: Partial<KeptRecipe> | null) => typeof kept?.fileName === "string");
}

/** Keeps a file's recipe, or forgets it when there is none. False when the browser's storage is blocked or full. */
export function keepRecipe(fileName: string, columnsKey: string, question: Question | null): boolean {
  // What a later release stored is not this one's to overwrite.
  if (Number(readStored().version) > STORAGE_VERSION) return false;
  const others = keptRecipes().filter((kept) => kept.fileName !== fileName || kept.columnsKey !== columnsKey);
  const recipes = question ? [{ fileName, columnsKey, ...question }, ...others].slice(0, MOST_KEPT) : others;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, recipes }));
    return true;
  } catch {
    return false;
  }
}

/** The recipe last used on this file, else the newest for its columns. One that no longer checks out is passed over. */
export async function findKeptRecipe(fileName: string, names: readonly string[]): Promise<KeptRecipe | undefined> {
  const columnsKey = columnsKeyOf(names);
  const matching = keptRecipes().filter((kept) => kept.columnsKey === columnsKey);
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
