import type { ReactNode } from "react";
import { isSlow } from "../../core/steps/registry.ts";
import { formatCount, formatPercent, formatScore, plural } from "../../core/wording.ts";
import type { Scores } from "../../engine/types.ts";
import { useDescription, useFile, useScores } from "../../state/hooks.ts";
import { type OpenFile, useStore } from "../../state/store.ts";
import { ProblemNote } from "../problems/TopProblems.tsx";
import { classes } from "../ui/classes.ts";
import { RuleNotes } from "./RuleNotes.tsx";
import styles from "./overview.module.css";

function sentenceFor({ weighted, invalid, score: { rows, histogram } }: Scores, hasGaps: boolean): string {
  if (rows === 0) return "The file has a header and no rows, so there is nothing to score.";
  if (!weighted) return "Every weight is 0. Give at least one column a weight.";
  const lacking = rows - histogram.at(-1)!;
  if (lacking === 0) return "Every row has all the fields that matter here.";
  if (invalid?.some(Boolean)) {
    const fault = `${hasGaps ? "a missing or invalid" : "an invalid"} value in a field that matters here.`;
    if (lacking === rows) return `Every row has ${fault}`;
    return `${formatCount(lacking)} of ${plural(rows, "row")} ${lacking === 1 ? "has" : "have"} ${fault}`;
  }
  if (lacking === rows) return "Every row lacks a field that matters here.";
  return `${formatCount(lacking)} of ${plural(rows, "row")} ${lacking === 1 ? "lacks" : "lack"} a field that matters here.`;
}

function Statistics(): ReactNode {
  const { completeCells, completeRows } = useDescription();
  const { weighted, score } = useScores();
  const spread = useFile((file) => file.details?.values.spread);
  const isStale = useFile((file) => file.details?.revision !== file.result.revision);
  const shown = (value: number | null | undefined): string =>
    weighted && typeof value === "number" ? formatScore(value) : "–";
  const late = isStale ? styles.stale : undefined;
  return (
    <dl className={classes(styles.statistics, "digits")}>
      <dt>Complete cells</dt>
      <dd>{formatPercent(completeCells)}</dd>
      <dt>Complete rows</dt>
      <dd>{formatPercent(completeRows)}</dd>
      <dt>Rows that score 1</dt>
      <dd>{formatPercent(weighted ? score.perfect : null)}</dd>
      <dt>Lowest · std. dev.</dt>
      <dd className={late}>
        {shown(spread?.min)} · {shown(spread?.stdDev)}
      </dd>
      <dt>Quartiles</dt>
      <dd className={late}>{[spread?.q1, spread?.median, spread?.q3].map(shown).join(" · ")}</dd>
    </dl>
  );
}

/** The score on screen does not yet count every rule of the recipe. */
const areRulesPending = ({ status, result, history, isReadingLists }: OpenFile): boolean =>
  isReadingLists === true ||
  (status === "computing" &&
    (result.scores.areRulesStale || result.request.recipe.rules !== history.current.request.recipe.rules));

export function DataSetScore(): ReactNode {
  const { weighted, score } = useScores();
  const isWaiting = useFile((file) => file.progress !== undefined || areRulesPending(file));
  const hasFailed = useFile((file) => file.status === "failed");
  const isLoading = useStore((state) => state.loading !== null);
  const mean = weighted ? score.mean : null;
  return (
    <output
      className={classes(styles.score, "digits", hasFailed && "muted")}
      aria-label="Data set score"
      aria-busy={isWaiting || isLoading}
      data-mean={mean}
    >
      {formatPercent(mean)}
    </output>
  );
}

/** Some step does more than the two thresholds, which say beside their sliders what they keep. */
export const useHasRepairs = (): boolean =>
  useFile(({ result: { request, scores } }) =>
    scores.steps.some(({ error, needsRows }, at) => !error && !needsRows && isSlow(request.recipe.steps![at]!)),
  );

/** Always beside the score of the source and never in its place: a repair does not make the source any better. */
export function ScoreAfterSteps({ className }: { className?: string }): ReactNode {
  const { score, result } = useScores();
  const isStale = useFile(({ result }) => result.isPartial);
  // Only a difference that shows in the figures gets a colour.
  const isSame = isStale || formatPercent(result.mean) === formatPercent(score.mean);
  const change = isSame ? undefined : (result.mean ?? 0) > (score.mean ?? 0) ? "higher" : "lower";
  return (
    useHasRepairs() && (
      <span
        className={classes(styles.filledScore, "digits", className)}
        data-change={change}
        data-testid="filled-score"
      >
        <strong>{isStale ? "…" : formatPercent(result.mean)}</strong> after steps
      </span>
    )
  );
}

export function ScoreCard(): ReactNode {
  const hasGaps = useDescription().completeCells !== 1;
  return (
    <section className={styles.scoreCard}>
      <h2 className="muted">Data set score{useHasRepairs() && ", before steps"}</h2>
      <div className={styles.scores}>
        <DataSetScore /> <ScoreAfterSteps />
      </div>
      <p className={styles.scoreSentence}>
        {sentenceFor(useScores(), hasGaps)} <RuleNotes /> <ProblemNote />
      </p>
      <Statistics />
    </section>
  );
}
