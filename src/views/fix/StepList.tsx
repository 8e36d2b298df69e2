import { ArrowDown, ArrowUp, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import type { DropRows } from "../../core/steps/drop-rows.ts";
import type { Step } from "../../core/steps/registry.ts";
import { moved, withSteps } from "../../core/steps/edit-steps.ts";
import { withEnabled } from "../../core/steps/edit-steps.ts";
import { isOn } from "../../core/steps/registry.ts";
import { formatCount, plural } from "../../core/wording.ts";
import type { StepEffect } from "../../engine/types.ts";
import { editRecipe } from "../../state/editing.ts";
import { useFile } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { describeMethod } from "./method-labels.ts";
import styles from "./fix.module.css";

const editSteps = (change: (steps: Step[]) => Step[], gesture?: string): void =>
  editRecipe((recipe) => withSteps(recipe, change), gesture);

export function describeFilled({ filled, unfilled }: StepEffect): string {
  return `fills ${plural(filled, "cell")}${unfilled > 0 ? `, leaves ${formatCount(unfilled)}` : ""}`;
}

function describeEffect(step: Step, effect: StepEffect | undefined): string {
  if (!isOn(step)) return "switched off";
  if (!effect) return "working…";
  if (step.op !== "fill")
    return `drops ${step.op === "dropRows" ? plural(effect.rows, "row") : plural(effect.columns, "column")}`;
  if (effect.needsRows) return "needs the rows";
  if (effect.isStale) return "updates when you release the slider";
  return (
    describeFilled(effect) +
    (step.method === "auto" && effect.methods.length > 0 ? ` by ${effect.methods.join(", then ")}` : "")
  );
}

function Title({ step, position }: { step: Step; position: number }): ReactNode {
  const limit = (key: "below" | "maxMissing", label: string, value: number): ReactNode => (
    <NumberField
      label={`Step ${position + 1}: ${label}`}
      value={value}
      {...(key === "below" ? { max: 1 } : { whole: true })}
      onChange={(next) =>
        editSteps((steps) => steps.with(position, { ...step, [key]: next } as DropRows), `step ${position} ${key}`)
      }
    />
  );
  if (step.op === "fill") {
    return (
      <>
        Fill <Name text={step.column} className={styles.stepColumn} />{" "}
        <span className="muted">{describeMethod(step)}</span>
      </>
    );
  }
  if (step.op === "dropColumns")
    return <>Drop columns with completeness under {limit("below", "minimum completeness", step.below)}</>;
  return (
    <>
      Drop rows {step.below !== undefined && <>scoring under {limit("below", "minimum score", step.below)}</>}
      {step.maxMissing !== undefined && (
        <>with missing cells over {limit("maxMissing", "maximum missing cells", step.maxMissing)}</>
      )}
    </>
  );
}

interface Props {
  steps: readonly Step[];
  editedPosition: number;
  onEdit(step: Step): void;
}

export function StepList({ steps, editedPosition, onEdit }: Props): ReactNode {
  const { question, summary } = useFile((file) => file.answer);
  if (steps.length === 0) return <p className="muted">No steps yet. An export would contain the data unchanged.</p>;
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, position) => {
        const answered = question.recipe.steps?.[position];
        const effect =
          answered === step || (answered?.op === step.op && step.op !== "fill") ? summary.steps[position] : undefined;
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
            <span className={classes(styles.stepEffect, "muted digits")}>{describeEffect(step, effect)}</span>
            <span className={styles.stepActions}>
              {step.op === "fill" && (
                <IconButton icon={Pencil} label={`Edit ${name}`} small onClick={() => onEdit(step)} />
              )}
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
          </li>
        );
      })}
    </ol>
  );
}
