import type { Recipe, Step } from "../recipe/schema.ts";
import { withEnabled } from "./thresholds.ts";

export const withSteps = (recipe: Recipe, change: (steps: Step[]) => Step[]): Recipe => ({
  ...recipe,
  steps: change(recipe.steps ?? []),
});

/** After the other fills, and so before the thresholds unless the user has put those first: a fill can then save a row. */
export const newFillPosition = (steps: readonly Step[]): number => steps.findLastIndex(({ op }) => op === "fill") + 1;

export const moved = (steps: readonly Step[], from: number, to: number): Step[] =>
  steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]!);

export const withFillsOff = (recipe: Recipe): Recipe =>
  withSteps(recipe, (steps) => steps.map((step) => (step.op === "fill" ? withEnabled(step, false) : step)));
