import { type ReactNode, useEffect, useState } from "react";
import { isSlow, type Step } from "../../core/steps/registry.ts";
import { formatPercent, listed, plural, quoted } from "../../core/wording.ts";
import type { StepsPreview as Preview } from "../../engine/queries/step-preview.ts";
import { useFile } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { setState } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { ProgressBar } from "../ui/ProgressBar.tsx";
import { ChangeTable } from "./ChangeTable.tsx";
import { viewOf } from "./registry.ts";
import styles from "./steps.module.css";

/** Lets typing pause before a preview starts. */
const PREVIEW_DELAY_MS = 150;

/** A longer list would push the changes out of sight. */
const MOST_UNFOLDED = 6;

function Folded({ effects, children }: { effects: Preview["effect"][]; children: ReactNode }): ReactNode {
  if (effects.length <= MOST_UNFOLDED || effects.some(({ error }) => error)) return children;
  return (
    <details>
      <summary>What each of the {plural(effects.length, "step")} does</summary>
      {children}
    </details>
  );
}

function ScoreChange({ before, after, hidesScore }: Preview & { hidesScore: boolean }): ReactNode {
  const [from, to] = [formatPercent(before.mean), formatPercent(after.mean)];
  return (
    <>
      {after.rows < before.rows && `That leaves ${plural(after.rows, "row")}. `}
      {!hidesScore &&
        after.mean !== null &&
        (from === to ? (
          <span className="muted">The score stays at {to}.</span>
        ) : (
          <>
            The score goes from {from} to <strong>{to}</strong>.
          </>
        ))}
    </>
  );
}

function Outcome({ added, preview, hidesScore }: { added: Step[]; preview: Preview; hidesScore: boolean }): ReactNode {
  const effects = [preview.effect, ...preview.laterEffects];
  const { describeEffect, editor } = viewOf(added[0]!.op);
  return (
    <>
      <div role="status" className="digits">
        {added.length === 1 ? (
          `This ${describeEffect(preview.effect, added[0]!)}. `
        ) : (
          <Folded effects={effects}>
            {added.map((step, at) => {
              const [view, effect] = [viewOf(step.op), effects[at]!];
              return (
                <p key={at} className={classes(styles.stepTitle, effect.error && "danger-text")}>
                  {effect.error ?? (
                    <>
                      <view.Title step={step} />: {view.describeEffect(effect, step)}
                    </>
                  )}
                </p>
              );
            })}
          </Folded>
        )}
        <ScoreChange {...preview} hidesScore={hidesScore} />
      </div>
      {editor.Doubts && <editor.Doubts effects={effects} />}
      {effects.map(({ skipped }, at) => {
        if (!skipped?.count) return null;
        const isEdit = added[at]!.op === "edit";
        const examples = listed(isEdit ? skipped.examples : skipped.examples.map(quoted), skipped.examples.length, 10);
        return (
          <p key={at} className={classes(styles.stepTitle, "missing-text hint")}>
            {isEdit ? "No single row fits" : "Left as they are"}: {examples}
          </p>
        );
      })}
      <ChangeTable changes={preview.changes} />
      {editor.Outcome && !preview.effect.error && <editor.Outcome step={added[0]!} preview={preview} />}
    </>
  );
}

interface Props {
  /** At least one step. */
  added: Step[];
  /** The recipe's steps on either side of them. */
  before: Step[];
  after: Step[];
  /** The steps come with another edit that moves the score, so their own figure would mislead. */
  hidesScore?: boolean;
  /** Shows something better than the error of steps that cannot run. */
  remedy?: ((error: ReactNode) => ReactNode) | undefined;
}

/**
 * Works steps out without adding them to the recipe, and has the grid show their cells. The last outcome stays, dimmed,
 * while a newer one is on its way.
 */
export function StepsPreview({
  added,
  before,
  after,
  hidesScore = false,
  remedy = (error) => error,
}: Props): ReactNode {
  const asked = { steps: [...before, ...added], position: before.length };
  const [stopped, setStopped] = useState<string>();
  const isStopped = stopped === JSON.stringify(asked);
  const { data, args, error, progress, isBusy } = useQuery("previewSteps", isStopped ? undefined : asked, {
    delayMs: PREVIEW_DELAY_MS,
    showsError: true,
    keepsLast: true,
  });
  const isAnalysisStopped = useFile((file) => file.isStopped);
  const fault = error ?? (data?.laterEffects.every((effect) => effect.error) ? data.effect.error : undefined);
  // The later steps that are quick still decide which rows are kept.
  const shown =
    data && !fault ? JSON.stringify([...args!.steps!, ...after.filter((each) => !isSlow(each))]) : undefined;
  useEffect(() => {
    setState({ previewSteps: shown && JSON.parse(shown) });
    return () => setState({ previewSteps: undefined });
  }, [shown]);

  if (isAnalysisStopped) return <p className="muted">The preview waits until you resume the analysis.</p>;
  const isWaiting = isBusy || !(data ?? fault);
  return (
    <>
      {(isStopped || (isWaiting && (progress || !data))) && (
        <div className="inline">
          <span className="muted clipped">
            {isStopped ? "The preview was stopped." : `${progress?.task ?? "Computing"}…`}
          </span>
          <div className={styles.previewProgress}>
            {!isStopped && <ProgressBar label="Preview" done={progress?.done ?? 0} />}
          </div>
          <button
            type="button"
            className="button small"
            onClick={() => setStopped(isStopped ? undefined : JSON.stringify(asked))}
          >
            {isStopped ? "Run the preview" : "Stop the preview"}
          </button>
        </div>
      )}
      <div className={styles.outcome} aria-busy={isBusy}>
        {fault
          ? !isBusy &&
            remedy(
              <p className="danger-text" role="alert">
                {fault}
              </p>,
            )
          : data && <Outcome added={args!.steps!.slice(args!.position)} preview={data} hidesScore={hidesScore} />}
      </div>
    </>
  );
}
