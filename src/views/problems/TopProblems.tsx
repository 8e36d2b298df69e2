import type { ReactNode } from "react";
import { describeExplanation } from "../../core/groups/wording.ts";
import { extentOf, relatedProblems } from "../../core/problems/related.ts";
import { useAnalysis, useColumnNames } from "../../state/hooks.ts";
import { showProblems, useProblems } from "../../state/problems.ts";
import { classes } from "../ui/classes.ts";
import { ConfidenceTag } from "./ProblemGroup.tsx";
import styles from "./problems.module.css";

const MOST_SHOWN = 3;

/** Beside a score, which counts no wrong value that no rule names. */
export function ProblemNote({ before = "" }: { before?: string }): ReactNode {
  const likely = useProblems().data?.problems.filter(({ confidence }) => confidence === "likely") ?? [];
  if (likely.length === 0) return null;
  return (
    <span className="muted">
      {before}
      <button type="button" className="link" title="Show the problems" onClick={showProblems}>
        Likely problems in {extentOf(likely)}
      </button>
    </span>
  );
}

/** The start of the Problems tab's list. */
export function TopProblems(): ReactNode {
  const names = useColumnNames();
  const groups = relatedProblems(useProblems().data?.problems ?? []);
  const lines = [
    ...groups.map(({ message, problems }) => ({
      message,
      mark: <ConfidenceTag confidence={problems[0]!.confidence} />,
    })),
    ...(useAnalysis()?.explanations ?? []).map((cause) => ({
      message: `${describeExplanation(cause, names)}.`,
      mark: <span className={classes("tag", styles.mark)}>gaps</span>,
    })),
  ];
  if (lines.length === 0) return null;
  return (
    <div className={styles.top}>
      <ul className="spacer" aria-label="Largest problems">
        {lines.slice(0, MOST_SHOWN).map(({ message, mark }) => (
          <li key={message} className="inline">
            {mark}
            <span className="clipped" title={message}>
              {message}
            </span>
          </li>
        ))}
      </ul>
      <button type="button" className="button small" onClick={showProblems}>
        See all problems
      </button>
    </div>
  );
}
