import type { Recipe } from "./schema.ts";

/** A recipe as text to keep under version control: one line for each column, context and step. */
export function printRecipe(recipe: Recipe): string {
  const inline = (value: unknown): string => JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const entries = Object.entries(recipe)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const isListOfObjects = Array.isArray(value) && typeof value[0] === "object";
      const text = isListOfObjects
        ? `[\n${value.map((item) => `    ${inline(item)}`).join(",\n")}\n  ]`
        : inline(value);
      return `  ${JSON.stringify(key)}: ${text}`;
    });
  return `{\n${entries.join(",\n")}\n}\n`;
}
