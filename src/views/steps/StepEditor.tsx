import { type ReactNode, useEffect } from "react";
import { newStepPosition, withEnabled } from "../../core/steps/edit-steps.ts";
import { isOn, isSlow, type Step } from "../../core/steps/registry.ts";
import { useFile } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { setState, setStepForm, type StepForm } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { ProgressBar } from "../ui/ProgressBar.tsx";
import { viewOf } from "./registry.ts";
import type { EditorProps } from "./step-view.ts";
import styles from "./steps.module.css";

/** Lets typing pause before a preview starts. */
const PREVIEW_DELAY_MS = 150;

/** Works the form's steps out without adding them to the recipe, and has the grid show their cells. */
function Preview({ added, before, after }: Record<"added" | "before" | "after", Step[]>): ReactNode {
  const [step, ...others] = added as [Step, ...Step[]];
  const { describeEffect, editor, Title } = viewOf(step.op);
  const steps = [...before, ...added];
  const { data, error, progress } = useQuery(
    "previewStep",
    { steps, position: before.length },
    { delayMs: PREVIEW_DELAY_MS, showsError: true },
  );
  const isStopped = useFile((file) => file.isStopped);
  const fault = error ?? data?.effect.error;
  // The later steps that are quick still decide which rows are kept.
  const shown = data && !fault ? JSON.stringify([...steps, ...after.filter((each) => !isSlow(each))]) : undefined;
  useEffect(() => {
    setState({ previewSteps: shown && JSON.parse(shown) });
    return () => setState({ previewSteps: undefined });
  }, [shown]);

  if (fault)
    return (
      <p className="missing-text" role="alert">
        {fault}
      </p>
    );
  if (!data && isStopped) return <p className="muted">The preview waits until you resume the analysis.</p>;
  if (!data)
    return (
      <>
        <p className="muted">{progress?.task ?? "Computing"}…</p>
        <ProgressBar label="Preview" done={progress?.done ?? 0} />
      </>
    );
  const { Outcome } = editor!;
  return (
    <>
      <p role="status" className="digits">
        This {describeEffect(data.effect, step)}.
      </p>
      {others.map((other, at) => {
        const effect = data.laterEffects[at];
        return (
          effect && (
            <p key={at} className={classes(styles.stepTitle, "digits", effect.error && "missing-text")}>
              {effect.error ?? (
                <>
                  <Title step={other} position={before.length + 1 + at} /> {describeEffect(effect, other)}
                </>
              )}
            </p>
          )
        );
      })}
      {Outcome && <Outcome step={step} preview={data} />}
    </>
  );
}

interface Props {
  form: StepForm;
  steps: readonly Step[];
  onClose(): void;
}

/** The form of any kind of step, beside what the step would do. */
export function StepEditor({ form, steps, onClose }: Props): ReactNode {
  const { edited, draft } = form;
  const { Form, Advice, stepsOf } = viewOf(draft.op).editor!;
  const position = edited ? steps.indexOf(edited) : newStepPosition(steps, draft);
  const [before, after] = [steps.slice(0, position), steps.slice(edited ? position + 1 : position)];
  const added = stepsOf(form).map((step) => withEnabled(step, true));
  const staysOff = edited !== undefined && !isOn(edited);
  const apply = (): void => {
    editSteps(() => [...before, ...added.map((step) => withEnabled(step, !staysOff)), ...after]);
    onClose();
  };
  const props: EditorProps<Step> = { form, before, onChange: (change) => setStepForm({ ...form, ...change }) };
  return (
    <>
      <div className={classes("pane", styles.stepForm)} data-step-form>
        <Form {...props} />
        {staysOff && <p className="muted hint">This step is switched off, and stays so when you apply the change.</p>}
        <div className={classes("inline", styles.formActions)}>
          <button type="button" className="button primary" disabled={added.length === 0} onClick={apply}>
            Apply
          </button>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
      <div className="pane" tabIndex={0} role="group" aria-label="What the step would do">
        {added[0] ? (
          <Preview added={added} before={before} after={after} />
        ) : (
          <p className="muted">Complete the step to see what it does.</p>
        )}
        {Advice && <Advice {...props} />}
      </div>
    </>
  );
}
