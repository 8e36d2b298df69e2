import { distance } from "fastest-levenshtein";
import type { Recipe } from "../../core/recipe/schema.ts";

// Listed here because the schema is too large for the first page.
const RECIPE_KEYS = Object.keys({
  $schema: 0,
  version: 0,
  read: 0,
  missing: 0,
  columns: 0,
  key: 0,
  rules: 0,
  contexts: 0,
  steps: 0,
  notProblems: 0,
  audit: 0,
  output: 0,
} satisfies Record<keyof Recipe, 0>);

const RECIPE_START = /^\s*\{\s*(?:"\$schema"\s*:\s*"[^"]*"\s*,\s*)?"version"\s*:\s*\d+\s*(?:\}|,\s*"(\w+)"\s*:(.*))/s;

/** For a file of any name. Data may have a version and `columns` too, but not as a recipe lists them. */
export function startsAsRecipe(text: string): boolean {
  const [start, key, rest] = RECIPE_START.exec(text) ?? [];
  if (key === undefined) return start !== undefined;
  return key === "columns" ? /^\s*\[\s*\{\s*"name"/.test(rest!) : RECIPE_KEYS.includes(key);
}

/** Allows for a slip of the fingers, which a short word has no room for. */
const isRecipeKey = (key: string): boolean =>
  RECIPE_KEYS.some((each) => distance(key, each) <= (each.length > 4 ? 2 : 0));

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** For a file that is named like a recipe. What is too broken to tell stays a recipe, whose fault is then named. */
export function holdsData(text: string): boolean {
  const value = parsed(text);
  if (value === undefined) {
    const firstKey = /^\s*\{\s*"([^"]*)"/.exec(text)?.[1];
    const isJsonLines = /^\s*\{.*\}\s*\n\s*\{/.test(text);
    return isJsonLines || /^\s*\[/.test(text) || (firstKey !== undefined && !isRecipeKey(firstKey));
  }
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return true;
  const foreign = Object.entries(value).filter(([key]) => !isRecipeKey(key));
  const own = Object.keys(value).length - foreign.length;
  if (foreign.length !== own) return foreign.length > own;
  return own > 0 && (!("version" in value) || foreign.some(([, each]) => Array.isArray(each) && each.length > 0));
}
