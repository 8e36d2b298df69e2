import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Step } from "../../core/steps/registry.ts";
import { withSteps } from "../../core/steps/edit-steps.ts";
import { editRecipe } from "../../state/editing.ts";
import { useDescription, useIsSummary, useRecipe, useSummary } from "../../state/hooks.ts";
import { WarningList } from "../notes/WarningList.tsx";
import { classes } from "../ui/classes.ts";
import { NeedsRows } from "../ui/NeedsRows.tsx";
import { FillEditor } from "./FillEditor.tsx";
import { StepList } from "./StepList.tsx";
import styles from "./fix.module.css";

const NO_STEPS: Step[] = [];

const append = (step: Step): void => editRecipe((recipe) => withSteps(recipe, (steps) => [...steps, step]));

export function FixTab(): ReactNode {
  const steps = useRecipe((recipe) => recipe.steps ?? NO_STEPS);
  const { missingCells } = useDescription();
  const isSummary = useIsSummary();
  const { warnings } = useSummary();
  // The step itself, so that the editor closes when an undo or a removal takes it away.
  const [editing, setEditing] = useState<Step | "new">();
  const position = editing && editing !== "new" ? steps.indexOf(editing) : -1;
  const isEditing = editing === "new" || position >= 0;
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const edit = (step: Step | "new"): void => {
    setOpener(document.activeElement as HTMLElement | null);
    setEditing(step);
  };
  const close = (): void => {
    setEditing(undefined);
    opener?.focus();
  };
  const add = (label: string, onClick: () => void): ReactNode => (
    <button type="button" className="button small" onClick={onClick}>
      <Plus size={13} aria-hidden /> {label}
    </button>
  );
  return (
    <div className={classes("panes", styles.fixTab, isEditing && !isSummary && styles.editing)}>
      <div className={classes("pane", styles.stepPane)}>
        <h3>Steps, in the order in which they run</h3>
        <StepList steps={steps} editedPosition={position} onEdit={edit} />
        <div className={styles.addSteps}>
          {add("Fill gaps", () => edit("new"))}
          {add("Drop rows", () => append({ op: "dropRows", below: 0.8 }))}
          {add("Drop columns", () => append({ op: "dropColumns", below: 0.5 }))}
        </div>
      </div>
      {isEditing ? (
        <NeedsRows what="A fill needs">
          <FillEditor key={position} editedPosition={position} onClose={close} />
        </NeedsRows>
      ) : (
        <div className="pane" tabIndex={0} role="group" aria-label="Notes on the steps">
          {warnings.length > 0 ? (
            <WarningList warnings={warnings} />
          ) : (
            <NeedsRows what="A fill needs">
              <p className="pane-note">
                {missingCells === 0
                  ? "No cell is missing."
                  : "Before a fill is applied, you see its cells in the grid, and how far off each method is on values that are known. The file itself never changes."}
              </p>
            </NeedsRows>
          )}
        </div>
      )}
    </div>
  );
}
