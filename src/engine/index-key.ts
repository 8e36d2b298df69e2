import type { Recipe } from "../core/recipe/schema.ts";

/** The parts of a recipe that the gap index depends on. */
export function indexKey({ read = {}, missing, columns = [] }: Recipe): string {
  const rules = columns.flatMap(({ name, missing: own, appliesWhen }) =>
    own || appliesWhen ? [[name, own, appliesWhen]] : [],
  );
  return JSON.stringify([Object.entries(read).toSorted(), missing, rules]);
}
