import type { ReactNode } from "react";
import { isError, type Rule } from "../../core/rules/registry.ts";
import { formatPercent, quoted } from "../../core/wording.ts";
import type { RulePreview as Preview } from "../../engine/queries/rule-preview.ts";
import { useFile, useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { classes } from "../ui/classes.ts";
import { ProgressBar } from "../ui/ProgressBar.tsx";
import { BrokenRows, Status } from "./Verdict.tsx";
import styles from "./rules.module.css";

/** Lets typing pause before the rule is checked. */
const PREVIEW_DELAY_MS = 200;

function Outcome({ rule, preview }: { rule: Rule; preview: Preview }): ReactNode {
  const now = useScores().score.mean;
  const { status, broken, examples, score } = preview;
  return (
    <>
      <p className="inline">
        <Status status={status} />
        <BrokenRows rule={rule} verdict={preview} />
      </p>
      {examples.length > 0 && (
        <p className={classes(styles.examples, "muted")}>Such as {examples.map(quoted).join(", ")}</p>
      )}
      {score !== null && score !== now ? (
        <p className="digits">
          The score would go from {formatPercent(now)} to <strong>{formatPercent(score)}</strong>.
        </p>
      ) : (
        <p className="muted">{broken > 0 && !isError(rule) ? "A warning leaves" : "This leaves"} the score as it is.</p>
      )}
    </>
  );
}

/** What the rule in the editor would do. The last counts stay, dimmed, while newer ones are on their way. */
export function RulePreview({ rule, position }: { rule: Rule; position: number }): ReactNode {
  const { data, args, error, progress, isBusy } = useQuery(
    "previewRule",
    { rule, position },
    { delayMs: PREVIEW_DELAY_MS, showsError: true, keepsLast: true },
  );
  const isStopped = useFile((file) => file.isStopped);
  const isReadingList = useFile((file) => file.isReadingLists === true);
  if (isStopped) return <p className="muted">The counts wait until you resume the analysis.</p>;
  const fault = error ?? data?.fault?.cause;
  const isWaiting = isBusy || isReadingList;
  return (
    <>
      <div className={styles.outcome} role="status" aria-label="Counts" aria-busy={isWaiting}>
        {fault && !isWaiting ? (
          <p className="danger-text">{fault}</p>
        ) : data && !fault ? (
          <Outcome rule={args!.rule} preview={data} />
        ) : (
          <p className="muted">Checking…</p>
        )}
      </div>
      {progress && <ProgressBar label="Checking the rule" done={progress.done} />}
    </>
  );
}
