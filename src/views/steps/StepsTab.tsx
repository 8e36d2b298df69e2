import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import { newStepPosition } from "../../core/steps/edit-steps.ts";
import type { Op, Step } from "../../core/steps/registry.ts";
import { useIsSummary, useRecipe, useScores } from "../../state/hooks.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { activeFile, setStepForm, useStore } from "../../state/store.ts";
import { WarningList } from "../notes/WarningList.tsx";
import { classes } from "../ui/classes.ts";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { STEP_VIEWS, viewOf } from "./registry.ts";
import { StepEditor } from "./StepEditor.tsx";
import { StepList } from "./StepList.tsx";
import styles from "./steps.module.css";

const NO_STEPS: Step[] = [];

export function StepsTab(): ReactNode {
  const steps = useRecipe((recipe) => recipe.steps ?? NO_STEPS);
  const isSummary = useIsSummary();
  const { warnings } = useScores();
  // A failed step shows its error in the list.
  const notes = warnings.filter(({ code }) => code !== "step-failed");
  const stored = useStore(({ stepForms, activeId }) => stepForms[activeId!]);
  // The editor closes when an undo or a removal takes its step away.
  const form = stored?.edited && !steps.includes(stored.edited) ? undefined : stored;
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const open = (draft: Step, edited?: Step): void => {
    setOpener(document.activeElement as HTMLElement | null);
    flushSync(() => setStepForm({ draft, edited, otherColumns: [] }));
    document.querySelector<HTMLElement>("[data-step-form] .field")?.focus();
  };
  const close = (): void => {
    flushSync(() => setStepForm(undefined));
    opener?.focus();
  };
  const add = (op: Op): void => {
    const step = viewOf(op).create(activeFile()!);
    if (viewOf(op).editor) open(step);
    else editSteps((all) => all.toSpliced(newStepPosition(all, step), 0, step));
  };
  const editedPosition = form?.edited ? steps.indexOf(form.edited) : -1;
  return (
    <div className={classes("panes", styles.stepsTab, form && !isSummary && styles.editing)}>
      <div className={classes("pane", styles.stepPane)}>
        <h3>Steps, in the order in which they run</h3>
        <StepList steps={steps} editedPosition={editedPosition} onEdit={(step) => open(step, step)} />
        <div className={styles.addSteps}>
          {Object.entries(STEP_VIEWS).map(([op, { label }]) => (
            <button key={op} type="button" className="button small" onClick={() => add(op as Op)}>
              <Plus size={13} aria-hidden /> {label}
            </button>
          ))}
        </div>
      </div>
      {form ? (
        <NeedsRows what="This step needs">
          <StepEditor key={`${form.draft.op} ${editedPosition}`} form={form} steps={steps} onClose={close} />
        </NeedsRows>
      ) : (
        <div className="pane" tabIndex={0} role="group" aria-label="Notes on the steps">
          {notes.length > 0 ? (
            <WarningList warnings={notes} />
          ) : (
            <NeedsRows what="Filling and trimming need">
              <p className="pane-note">
                Before a fill or a trim is applied, you see its cells in the grid. For a fill, you also see how far off
                each method is on values that are known. The file itself never changes.
              </p>
            </NeedsRows>
          )}
        </div>
      )}
    </div>
  );
}
