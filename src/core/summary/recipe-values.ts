import type { Recipe } from "../recipe/schema.ts";

/** The keys under which a recipe holds values that may come from the data, wherever they stand. */
const VALUE_KEYS: Record<string, string> = {
  allowed: "allowed values",
  values: "allowed values",
  min: "limits",
  max: "limits",
  pattern: "patterns",
  matches: "patterns",
  in: "filter values",
  notIn: "filter values",
  contains: "filter values",
  value: "fill values",
};

/** The kinds of value that a summary gives away by holding this recipe. Its markers are always among them. */
export function valuesInRecipe({ columns, rules, steps }: Recipe): string[] {
  const kinds = new Set(["missing-value markers"]);
  JSON.stringify([columns, rules, steps], (key, value: unknown) => {
    if (value !== undefined && Object.hasOwn(VALUE_KEYS, key)) kinds.add(VALUE_KEYS[key]!);
    return value;
  });
  return [...kinds];
}
