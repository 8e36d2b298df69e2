import { type ReactNode, useEffect, useRef } from "react";
import { newStepPosition, withEnabled } from "../../core/steps/edit-steps.ts";
import { isOn, type Step } from "../../core/steps/registry.ts";
import { useFileColumns } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { editSteps } from "../../state/recipe/edits.ts";
import { setStepForm, type StepForm } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { tidied } from "../ui/tidied.ts";
import { viewOf } from "./registry.ts";
import type { EditorProps } from "./step-view.ts";
import { StepsPreview } from "./StepsPreview.tsx";
import styles from "./steps.module.css";

/** A form takes the keyboard when it is opened, and not each time that its tab shows again. */
let focusedId: number | undefined;

interface Props {
  form: StepForm;
  steps: readonly Step[];
  onClose(): void;
}

/** The form of any kind of step, beside what the step would do. */
export function StepEditor({ form, steps, onClose }: Props): ReactNode {
  const { id, edited, draft } = form;
  const { label, editor } = viewOf(draft.op);
  const { Form, Advice, Remedy, help, unfinished, stepsOf = () => [draft] } = editor;
  const position = edited ? steps.indexOf(edited) : newStepPosition(steps, draft);
  const [before, after] = [steps.slice(0, position), steps.slice(edited ? position + 1 : position)];
  const lacking = unfinished?.(draft);
  const added = lacking ? [] : stepsOf(form).map((step) => withEnabled(step, true));
  const staysOff = edited !== undefined && !isOn(edited);
  const fileNames = useFileColumns();
  const { data: names = fileNames } = useQuery("namesAfterSteps", { steps: before }, { isLive: true, keepsLast: true });
  const props: EditorProps<Step> = {
    form,
    before,
    names,
    onChange: (change) => setStepForm({ ...form, ...change }),
    setKeys: (keys) => setStepForm({ ...form, draft: tidied({ ...draft, ...keys }) }),
  };

  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    // A menu that opened the editor gives up the keyboard only after this render.
    const timer = setTimeout(() => {
      if (focusedId !== id) element.current!.querySelector<HTMLElement>(".field")?.focus();
      focusedId = id;
    });
    return () => clearTimeout(timer);
  }, [id]);

  return (
    <form
      ref={element}
      className={styles.editor}
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        editSteps(() => [...before, ...added.map((step) => withEnabled(step, !staysOff)), ...after]);
        onClose();
      }}
    >
      <div className={classes("pane", styles.stepForm)}>
        <h3>
          Step {position + 1}: {label}
        </h3>
        <div className={classes("pane", styles.formFields)}>
          <Form {...props} />
          {staysOff && <p className="muted hint">This step is switched off, and stays so when you apply the change.</p>}
        </div>
        <div className={classes("inline", styles.formActions)}>
          <button type="submit" className="button primary" disabled={added.length === 0}>
            Apply
          </button>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
      <div className="pane" tabIndex={0} role="group" aria-label="What the step would do">
        {added[0] ? (
          <StepsPreview
            added={added}
            before={before}
            after={after}
            remedy={Remedy && ((error) => <Remedy {...props}>{error}</Remedy>)}
          />
        ) : (
          <>
            <p role="status">{lacking || "Complete the step to see what it does."}</p>
            {help && <p className="muted hint">{help}</p>}
          </>
        )}
        {Advice && <Advice {...props} />}
      </div>
    </form>
  );
}
