import type { ReactNode } from "react";
import { formatCount, plural } from "../../core/wording.ts";
import { ProblemNote } from "../problems/TopProblems.tsx";
import { useScores } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { RuleNotes } from "./RuleNotes.tsx";
import { DataSetScore, ScoreAfterSteps, useHasRepairs } from "./ScoreCard.tsx";
import styles from "./overview.module.css";

/** Keeps the score in sight while the Overview is not. */
export function Headline(): ReactNode {
  const { score, result } = useScores();
  const hasRepairs = useHasRepairs();
  return (
    <p className={classes(styles.headline, "clipped digits")}>
      <span className="muted">{hasRepairs ? "Source" : "Score"}</span> <DataSetScore />{" "}
      <ScoreAfterSteps className={styles.afterSteps} />
      <RuleNotes before=" · " />
      <ProblemNote before=" · " />
      {result.rows < score.rows && (
        <span className="muted">
          {" "}
          · keeps {formatCount(result.rows)} of {plural(score.rows, "row")}
        </span>
      )}
    </p>
  );
}
