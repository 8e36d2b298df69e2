import type { ReactNode } from "react";
import type { Step } from "../../core/steps/registry.ts";
import { useRecipe, useScores } from "../../state/hooks.ts";
import { setStepForm, useStore } from "../../state/store.ts";
import { WarningList } from "../notes/WarningList.tsx";
import { classes } from "../ui/classes.ts";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { AddStep } from "./AddStep.tsx";
import { HeldValuesNote } from "./HeldValuesNote.tsx";
import { StepEditor } from "./StepEditor.tsx";
import { StepList, thenFocus } from "./StepList.tsx";
import styles from "./steps.module.css";

const NO_STEPS: Step[] = [];

export function StepsTab(): ReactNode {
  const steps = useRecipe((recipe) => recipe.steps ?? NO_STEPS);
  const { warnings } = useScores();
  // A failed step shows its error in the list.
  const notes = warnings.filter(({ code }) => code !== "step-failed");
  const stored = useStore(({ stepForms, activeId }) => stepForms[activeId!]);
  // The editor closes when an undo or a removal takes its step away.
  const form = stored?.edited && !steps.includes(stored.edited) ? undefined : stored;
  const editedPosition = form?.edited ? steps.indexOf(form.edited) : -1;
  const close = (): void => thenFocus(() => setStepForm(undefined), `Edit step ${editedPosition + 1}`);
  return (
    <div className={classes("panes", styles.stepsTab, form && styles.editing)}>
      <div className={classes("pane", styles.stepPane)}>
        <div className="inline">
          <h3 className="spacer">Steps, in the order in which they run</h3>
          <AddStep />
        </div>
        <StepList steps={steps} editedPosition={editedPosition} isLocked={form !== undefined} />
      </div>
      {form ? (
        <StepEditor key={form.id} form={form} steps={steps} onClose={close} />
      ) : (
        <div className="pane" tabIndex={0} role="group" aria-label="Notes on the steps">
          {notes.length > 0 ? (
            <WarningList warnings={notes} />
          ) : (
            <NeedsRows what="Steps that change values need">
              <p className="pane-note">
                You see what a step would change before you apply it. Select a step to see the table at that point. The
                file itself never changes.
              </p>
            </NeedsRows>
          )}
          <HeldValuesNote />
        </div>
      )}
    </div>
  );
}
