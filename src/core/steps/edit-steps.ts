import type { Recipe } from "../recipe/schema.ts";
import { kindOf, type Step } from "./registry.ts";

export const withSteps = (recipe: Recipe, change: (steps: Step[]) => Step[]): Recipe => ({
  ...recipe,
  steps: change(recipe.steps ?? []),
});

/**
 * Where a new step goes. One that reads values goes after the others that do, and so before the thresholds unless the
 * user has put those first: a fill can then save a row.
 */
export function newStepPosition(steps: readonly Step[], step: Step): number {
  const readsValues = (each: Step): boolean => kindOf(each).dependsOn(each).values;
  return readsValues(step) ? steps.findLastIndex(readsValues) + 1 : steps.length;
}

export const moved = (steps: readonly Step[], from: number, to: number): Step[] =>
  steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]!);

export function withEnabled<S extends Step>(step: S, isEnabled: boolean): S {
  const changed: S = { ...step, enabled: false };
  if (isEnabled) delete changed.enabled;
  return changed;
}
