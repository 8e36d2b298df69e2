import type { Recipe } from "../recipe/schema.ts";
import { withEnabled } from "./edit-steps.ts";
import { isOn, type Step } from "./registry.ts";

/** The two steps that have a slider of their own. */
export type Threshold = "dropRows" | "dropColumns";

const belowOf = (step: Step | undefined): number | undefined => (step && "below" in step ? step.below : undefined);

const ownedStep = (steps: readonly Step[], op: Threshold): number =>
  steps.findIndex((step) => step.op === op && belowOf(step) !== undefined);

/** Where a slider's step stands, or would stand: rows go before columns are judged. */
export function thresholdPosition(steps: readonly Step[], op: Threshold): number {
  const candidates = [ownedStep(steps, op), op === "dropRows" ? ownedStep(steps, "dropColumns") : -1];
  return candidates.find((position) => position >= 0) ?? steps.length;
}

export const thresholdOf = ({ steps = [] }: Recipe, op: Threshold): number => {
  const owned = steps[ownedStep(steps, op)];
  return owned && isOn(owned) ? belowOf(owned)! : 0;
};

export function withThreshold(recipe: Recipe, op: Threshold, below: number): Recipe {
  const steps = recipe.steps ?? [];
  const owned = steps[ownedStep(steps, op)];
  const position = thresholdPosition(steps, op);
  if (!owned) return below === 0 ? recipe : { ...recipe, steps: steps.toSpliced(position, 0, { op, below }) };
  // At 0 the step does nothing. It stays only if it does more, or if it would come back in another place.
  const others = steps.toSpliced(position, 1);
  const idle =
    below === 0 && !("maxMissing" in owned) && ownedStep(others, op) < 0 && thresholdPosition(others, op) === position;
  return { ...recipe, steps: idle ? others : steps.with(position, { ...withEnabled(owned, true), below } as Step) };
}
