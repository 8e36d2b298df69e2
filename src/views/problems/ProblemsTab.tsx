import { type ReactNode, useEffect, useRef, useState } from "react";
import { isLikelyFix } from "../../core/problems/fixes.ts";
import { KIND_LABELS } from "../../core/problems/labels.ts";
import type { Problem } from "../../core/problems/problem.ts";
import { extentOf, relatedProblems } from "../../core/problems/related.ts";
import { formatCount, plural, quoted } from "../../core/wording.ts";
import { resumeAnalysis, stopAnalysis } from "../../state/focus.ts";
import { useAnalysis, useFile, useRecipe } from "../../state/hooks.ts";
import { bringBack, useAreProblemsCurrent, useProblems } from "../../state/problems.ts";
import { Cause } from "../gaps/Findings.tsx";
import { classes } from "../ui/classes.ts";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import { FixDialog, type Fixing } from "./FixDialog.tsx";
import { ProblemGroup } from "./ProblemGroup.tsx";
import styles from "./problems.module.css";

function summaryOf(problems: readonly Problem[]): string {
  const likely = problems.filter(({ confidence }) => confidence === "likely");
  const possible = problems.length - likely.length;
  if (likely.length === 0) return possible > 0 ? `No likely problems, and ${formatCount(possible)} possible.` : "";
  const rest = possible > 0 ? `, and ${formatCount(possible)} possible` : "";
  return `${plural(likely.length, "likely problem")} in ${extentOf(likely)}${rest}.`;
}

function SearchProgress(): ReactNode {
  const progress = useFile((file) => file.backgroundProgress);
  if (!useFile((file) => file.isStopped))
    return progress && <TaskProgress progress={progress} onCancel={stopAnalysis} />;
  return (
    <p className="muted">
      The search is stopped.{" "}
      <button type="button" className="link" onClick={resumeAnalysis}>
        Resume the search
      </button>
    </p>
  );
}

function Dismissed({ onAct }: { onAct(): void }): ReactNode {
  const dismissed = useRecipe((recipe) => recipe.notProblems) ?? [];
  if (dismissed.length === 0) return null;
  return (
    <details className={styles.dismissed}>
      <summary>{formatCount(dismissed.length)} marked as not a problem</summary>
      <ul>
        {dismissed.map(({ kind, column, confidence }, at) => {
          const where = column === undefined ? "of whole rows" : `in ${quoted(column)}`;
          const label = `${KIND_LABELS[kind].title} ${where}${confidence ? ` (${confidence})` : ""}`;
          return (
            <li key={`${label} ${at}`} className="inline">
              <span className="clipped">{label}</span>
              <button
                type="button"
                className="link"
                aria-label={`Bring back: ${label}`}
                onClick={() => (onAct(), bringBack(at))}
              >
                Bring back
              </button>
            </li>
          );
        })}
      </ul>
    </details>
  );
}

export function ProblemsTab(): ReactNode {
  const { data, error, result } = useProblems();
  const isCurrent = useAreProblemsCurrent();
  const causes = useAnalysis()?.explanations ?? [];
  const [fixing, setFixing] = useState<Fixing>();
  const problems = data?.problems ?? [];
  const likely = problems.filter(isLikelyFix);
  const isDone = isCurrent && !data?.isPartial;
  const fix = (chosen: Problem[], title: string): void =>
    setFixing({ title, problems: chosen, recipe: result!.request.recipe, columns: data!.columns });
  if (fixing && fixing.recipe !== result?.request.recipe) setFixing(undefined);

  // The button that was pressed goes away with its problem, and the keyboard must not lose its place.
  const summary = useRef<HTMLParagraphElement>(null);
  const keepFocus = (): void => summary.current?.focus();
  const hasFixed = useRef(false);
  useEffect(() => {
    if (hasFixed.current && isDone) keepFocus();
    if (isDone) hasFixed.current = false;
  }, [isDone]);

  return (
    <div className="panes">
      <div className={classes("pane", styles.list)}>
        <header className="inline">
          <p ref={summary} tabIndex={-1} role="status" data-testid="problem-summary" aria-busy={!isDone}>
            {error ? (
              <span className="danger-text">The search failed. {error}</span>
            ) : (
              <strong>{summaryOf(problems) || (isDone ? "No problems found." : "Looking for problems…")}</strong>
            )}
          </p>
          <div className="spacer">{!isDone && <SearchProgress />}</div>
          {likely.length > 0 && (
            <button
              type="button"
              className="button small primary"
              aria-haspopup="dialog"
              aria-disabled={!isDone}
              onClick={() => isDone && fix(likely, "Fix all likely problems")}
            >
              Fix all likely problems
            </button>
          )}
        </header>
        <ul aria-label="Problems">
          {relatedProblems(problems).map(({ key, ...group }) => (
            <ProblemGroup key={key} {...group} onFix={fix} onDismiss={keepFocus} />
          ))}
          {causes.map((explanation) => (
            <Cause
              key={explanation.column}
              explanation={explanation}
              className={styles.problem}
              mark={<span className={classes("tag", styles.mark)}>gaps</span>}
            />
          ))}
        </ul>
        {data?.warnings.map(({ code, message }) => (
          <p key={code} className="muted hint">
            {message}
          </p>
        ))}
        <Dismissed onAct={keepFocus} />
      </div>
      {fixing && (
        <FixDialog {...fixing} onApplied={() => (hasFixed.current = true)} onClose={() => setFixing(undefined)} />
      )}
    </div>
  );
}
