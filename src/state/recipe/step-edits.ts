import type { Step } from "../../core/steps/registry.ts";
import { setStepForm, showSteps, showTab } from "../store.ts";

let lastId = 0;

/**
 * Shows the Steps tab with this draft in its editor, beside a preview. The recipe changes only when the user applies it.
 * `FIRST_STEPS` has a draft of each kind. `edited` is the step of the recipe that it replaces.
 */
export function openStepEditor(draft: Step, edited?: Step): void {
  setStepForm({ id: ++lastId, draft, edited, otherColumns: [] });
  showSteps(undefined);
  showTab("steps");
}
