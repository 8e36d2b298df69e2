import { ArrowDown, ArrowUp, Pencil, X } from "lucide-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { moved, withEnabled } from "../../core/steps/edit-steps.ts";
import { isOn, isSlow, type Step } from "../../core/steps/registry.ts";
import { formatPercent, plural } from "../../core/wording.ts";
import type { StepEffect } from "../../engine/types.ts";
import { useFile } from "../../state/hooks.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { openStepEditor } from "../../state/recipe/step-edits.ts";
import { showSteps, shownStepCount, useStore } from "../../state/store.ts";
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

/** Makes a change that moves or takes away the control in use, and gives the keyboard to the first of these buttons that works. */
export function thenFocus(change: () => void, ...labels: string[]): void {
  flushSync(change);
  [...labels.map((label) => `[aria-label="${label}"]:enabled`), "[data-add-step]"]
    .map((selector) => document.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

function move(from: number, to: number): void {
  const labels = [`Move step ${to + 1} ${to < from ? "up" : "down"}`, `Edit step ${to + 1}`];
  thenFocus(() => editSteps((all) => moved(all, from, to)), ...labels);
}

const remove = (position: number): void =>
  thenFocus(() => editSteps((all) => all.toSpliced(position, 1)), `Edit step ${position + 1}`, `Edit step ${position}`);

interface StageProps {
  /** How many steps lead to it. Undefined stands for all. */
  count: number | undefined;
  isLocked: boolean;
  children: ReactNode;
}

/** Has the grid show the table at one point of the list. A second press shows the result again. */
function Stage({ count, isLocked, children }: StageProps): ReactNode {
  const isShown = useStore(
    (state) => (count === undefined ? shownStepCount(state) : state.shownSteps[state.activeId!]) === count,
  );
  return (
    <button
      type="button"
      className={classes("plain", styles.stage)}
      title={isLocked ? undefined : "Show the table at this point"}
      aria-pressed={isShown && !isLocked}
      disabled={isLocked}
      onClick={() => showSteps(isShown ? undefined : count)}
    >
      {children}
    </button>
  );
}

function End({
  title,
  rows,
  mean,
  ...stage
}: Omit<StageProps, "children"> & { title: string; rows: number; mean: number | null }): ReactNode {
  const isWaiting = useFile(({ result }) => result.isPartial) && stage.count !== 0;
  return (
    <div className={styles.end}>
      <Stage {...stage}>
        <b>{title}</b>{" "}
        <span className="muted digits hint">
          {isWaiting ? "working…" : `${plural(rows, "row")} · score ${formatPercent(mean)}`}
        </span>
      </Stage>
    </div>
  );
}

interface Props {
  steps: readonly Step[];
  editedPosition: number;
  /** The editor is open, and the grid shows its preview. */
  isLocked: boolean;
}

export function StepList({ steps, editedPosition, isLocked }: Props): ReactNode {
  const { request, scores } = useFile((file) => file.result);
  const isDragging = useFile((file) => file.isDragging);
  if (steps.length === 0) return <p className="muted">No steps yet. An export would contain the data unchanged.</p>;
  return (
    <div>
      <End
        title="Source"
        count={0}
        isLocked={isLocked}
        rows={scores.score.rows}
        mean={scores.weighted ? scores.score.mean : null}
      />
      <ol className={styles.steps} aria-label="Steps">
        {steps.map((step, position) => {
          const { Title } = viewOf(step.op);
          const scored = request.recipe.steps?.[position];
          // A quick step keeps its last figure while it is edited, since the new one is a frame away.
          const effect =
            scored === step || (scored?.op === step.op && !isSlow(step)) ? scores.steps[position] : undefined;
          const name = `step ${position + 1}`;
          return (
            // A step has no identity but its place.
            <li
              key={position}
              className={isOn(step) ? undefined : styles.off}
              aria-current={position === editedPosition}
            >
              <input
                type="checkbox"
                aria-label={`Run ${name}`}
                checked={isOn(step)}
                onChange={({ target }) => editSteps((all) => all.with(position, withEnabled(step, target.checked)))}
              />
              <Stage count={position + 1} isLocked={isLocked}>
                <span className={styles.stepTitle}>
                  <span className="muted digits">{position + 1}.</span> <Title step={step} />
                </span>{" "}
                <span className="muted digits hint">{describeState(step, effect, isDragging)}</span>
              </Stage>
              <span className={styles.stepActions}>
                <IconButton icon={Pencil} label={`Edit ${name}`} small onClick={() => openStepEditor(step, step)} />
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${name} up`}
                  small
                  disabled={position === 0}
                  onClick={() => move(position, position - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${name} down`}
                  small
                  disabled={position === steps.length - 1}
                  onClick={() => move(position, position + 1)}
                />
                <IconButton icon={X} label={`Remove ${name}`} small onClick={() => remove(position)} />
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
      <End
        title="After steps"
        count={undefined}
        isLocked={isLocked}
        rows={scores.result.rows}
        mean={scores.result.mean}
      />
    </div>
  );
}
