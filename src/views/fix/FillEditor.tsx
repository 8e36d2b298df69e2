import { type ReactNode, useEffect, useState } from "react";
import { isModelled } from "../../core/fill/method-names.ts";
import { columnFinder } from "../../core/names.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { newFillPosition, withSteps } from "../../core/steps/edit-steps.ts";
import { editRecipe } from "../../state/editing.ts";
import { useFillPreview } from "../../state/filling.ts";
import { useColumnNames, useFile, useRecipe } from "../../state/hooks.ts";
import { activeFile, changeRowOrder, draftOf, setState } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { ProgressBar } from "../ui/ProgressBar.tsx";
import { BacktestList } from "./BacktestList.tsx";
import { stepOf } from "./fill-draft.ts";
import { FillDistributionChart } from "./FillDistributionChart.tsx";
import { FillForm } from "./FillForm.tsx";
import { describeFilled } from "./StepList.tsx";
import styles from "./fix.module.css";

/** The step being edited, or a new one for the column that no step fills yet and whose gaps cost most. */
function firstDraft(editedPosition: number): Fill {
  const file = activeFile()!;
  const { steps = [] } = draftOf(file).question.recipe;
  const edited = steps[editedPosition];
  if (edited?.op === "fill") return edited;
  const open = file.answer.description.columns
    .map(({ name, missing, completeness, vanished }, column) => ({
      name,
      vanished,
      // A column without values has nothing to fill from.
      rank: completeness === 0 ? 0.75 : (file.details?.values.gains[column] ?? 0) + Number(missing > 0),
    }))
    .filter(({ vanished }) => !vanished)
    .map((column) =>
      steps.some((step) => step.op === "fill" && step.column === column.name) ? { ...column, rank: 0.5 } : column,
    );
  return { op: "fill", column: open.toSorted((a, b) => b.rank - a.rank)[0]!.name, method: "auto" };
}

function Outcome({ step, position }: { step: Fill | undefined; position: number }): ReactNode {
  const preview = useFillPreview(step, position);
  const progress = useFile((file) => file.preview?.progress);
  if (!step) return <p className="muted">Complete the step to see what it does.</p>;
  if (!preview) {
    return (
      <>
        <p className="muted">{progress?.task ?? "Computing"}…</p>
        <ProgressBar label="Preview" done={progress?.done ?? 0} />
      </>
    );
  }
  if ("fault" in preview)
    return (
      <p className="missing-text" role="alert">
        {preview.fault}
      </p>
    );
  const { effect, distribution } = preview;
  return (
    <>
      <p role="status" className="digits">
        This {describeFilled(effect)}
        {step.method === "auto" && effect.methods.length > 0 && ` by ${effect.methods.join(", then ")}`}.
      </p>
      <FillDistributionChart distribution={distribution} />
      {effect.methods.some(isModelled) && !step.match && (
        <p className="muted hint">
          Modelled values sit closer together than real ones, so they understate the spread. Regression can use observed
          values instead.
        </p>
      )}
    </>
  );
}

export function FillEditor({ editedPosition, onClose }: { editedPosition: number; onClose(): void }): ReactNode {
  const names = useColumnNames();
  const isNew = editedPosition < 0;
  const position = useRecipe(({ steps = [] }) => (isNew ? newFillPosition(steps) : editedPosition));
  const [draft, setDraft] = useState(() => firstDraft(editedPosition));
  const [others, setOthers] = useState<string[]>([]);
  const step = stepOf(draft);

  const column = columnFinder(names)(draft.column);
  useEffect(() => {
    if (column === undefined) return;
    setState({ focusLabel: `Gaps of ${draft.column}` });
    changeRowOrder({ focus: { missing: [column] }, bin: undefined, show: "all" });
  }, [column, draft.column]);

  const apply = (): void => {
    const added = [
      step!,
      ...others.filter((name) => name !== draft.column).flatMap((name) => stepOf(draft, name) ?? []),
    ];
    editRecipe((recipe) => withSteps(recipe, (steps) => steps.toSpliced(position, isNew ? 0 : 1, ...added)));
    onClose();
  };

  return (
    <>
      <div className={classes("pane", styles.fillForm)}>
        <FillForm
          draft={draft}
          others={others}
          onChange={(change) => setDraft({ ...draft, ...change })}
          onOthers={setOthers}
        />
        <div className={classes("inline", styles.fillActions)}>
          <button type="button" className="button primary" disabled={!step} onClick={apply}>
            Apply
          </button>
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
      <div className="pane" tabIndex={0} role="group" aria-label="What the fill would do">
        <Outcome step={step} position={position} />
        {column !== undefined && (
          <BacktestList draft={draft} position={position} onChoose={(change) => setDraft({ ...draft, ...change })} />
        )}
      </div>
    </>
  );
}
