import { ArrowDown, ArrowUp, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { moved, withEnabled } from "../../core/steps/edit-steps.ts";
import { isOn, isSlow, type Step } from "../../core/steps/registry.ts";
import type { StepEffect } from "../../engine/types.ts";
import { useFile } from "../../state/hooks.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { viewOf } from "./registry.ts";
import styles from "./steps.module.css";

function describeState(step: Step, effect: StepEffect | undefined, isDragging: boolean): string {
  if (!isOn(step)) return "switched off";
  if (effect?.isStale && isDragging) return "updates when you release the slider";
  if (!effect || effect.isStale) return "working…";
  if (effect.needsRows) return "needs the rows";
  return effect.error ? "left out" : viewOf(step.op).describeEffect(effect, step);
}

interface Props {
  steps: readonly Step[];
  editedPosition: number;
  onEdit(step: Step): void;
}

export function StepList({ steps, editedPosition, onEdit }: Props): ReactNode {
  const { request, scores } = useFile((file) => file.result);
  const isDragging = useFile((file) => file.isDragging);
  if (steps.length === 0) return <p className="muted">No steps yet. An export would contain the data unchanged.</p>;
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, position) => {
        const { Title, editor } = viewOf(step.op);
        const scored = request.recipe.steps?.[position];
        // A quick step keeps its last figure while it is edited, since the new one is a frame away.
        const effect =
          scored === step || (scored?.op === step.op && !isSlow(step)) ? scores.steps[position] : undefined;
        const name = `step ${position + 1}`;
        return (
          // A step has no identity but its place.
          <li key={position} className={isOn(step) ? undefined : styles.off} aria-current={position === editedPosition}>
            <input
              type="checkbox"
              aria-label={`Run ${name}`}
              checked={isOn(step)}
              onChange={({ target }) => editSteps((all) => all.with(position, withEnabled(step, target.checked)))}
            />
            <div className={styles.stepTitle}>
              <Title step={step} position={position} />
            </div>
            <span className={classes(styles.stepEffect, "muted digits")}>
              {describeState(step, effect, isDragging)}
            </span>
            <span className={styles.stepActions}>
              {editor && <IconButton icon={Pencil} label={`Edit ${name}`} small onClick={() => onEdit(step)} />}
              <IconButton
                icon={ArrowUp}
                label={`Move ${name} up`}
                small
                disabled={position === 0}
                onClick={() => editSteps((all) => moved(all, position, position - 1))}
              />
              <IconButton
                icon={ArrowDown}
                label={`Move ${name} down`}
                small
                disabled={position === steps.length - 1}
                onClick={() => editSteps((all) => moved(all, position, position + 1))}
              />
              <IconButton
                icon={X}
                label={`Remove ${name}`}
                small
                onClick={() => editSteps((all) => all.toSpliced(position, 1))}
              />
            </span>
            {isOn(step) && effect?.error && (
              <p className={classes(styles.stepError, "danger-text")} role="alert">
                {effect.error}
              </p>
            )}
          </li>
        );
      })}
    </ol>
  );
}
