import type { Recipe } from "./schema.ts";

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

/** The keys that mean something else in one kind of step. */
const STEP_KEYS: Record<string, Record<string, string>> = {
  replace: { values: "replaced values" },
  replaceText: { find: "replaced values" },
  set: { value: "written values" },
  edit: { cells: "edited rows" },
};

const MARKERS = "missing-value markers";

/** The kinds of value that a summary gives away by holding this recipe. Its markers are always among them. */
export function valuesInRecipe({ columns, rules, steps }: Partial<Recipe>): string[] {
  const kinds = new Set([MARKERS]);
  JSON.stringify([columns, rules, steps], function (this: { op?: string }, key, value: unknown) {
    const kind = { ...VALUE_KEYS, ...STEP_KEYS[this.op ?? ""] }[key];
    if (typeof kind === "string" && (value ?? undefined) !== undefined) kinds.add(kind);
    return value;
  });
  return [...kinds];
}

/** The kinds of value in a recipe that quote the contents of cells. */
export const cellValuesIn = (recipe: Partial<Recipe>): string[] =>
  valuesInRecipe(recipe).filter((kind) => ![MARKERS, "limits", "patterns"].includes(kind));

/**
 * The recipe as a summary holds it: without the repair steps that quote the data, which a summary cannot run anyway.
 * Fills have always been kept, and weights may name the parts of a split.
 */
export function withoutQuotingSteps(recipe: Recipe): Recipe {
  const steps = recipe.steps?.filter(
    (step) =>
      step.op === "fill" || step.op === "split" || valuesInRecipe({ steps: [step] }).every((kind) => kind === MARKERS),
  );
  return steps ? { ...recipe, steps } : recipe;
}
