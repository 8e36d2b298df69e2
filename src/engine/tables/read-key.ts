import type { Recipe } from "../../core/recipe/schema.ts";

/** The parts of a recipe that decide how the file is read and which of its cells are missing. */
export function readKey({ read = {}, missing, columns = [] }: Recipe): string {
  const rules = columns.flatMap(({ name, missing: own, appliesWhen, aliases }) =>
    own || appliesWhen || aliases ? [[name, own, appliesWhen, ...(aliases ? [aliases] : [])]] : [],
  );
  return JSON.stringify([
    Object.entries(read)
      .filter(([key]) => key !== "detected")
      .toSorted(),
    missing,
    rules,
  ]);
}
