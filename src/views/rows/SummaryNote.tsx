import type { ReactNode } from "react";
import { plural } from "../../core/wording.ts";
import { useDescription, useScores } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import styles from "./rows.module.css";

/** Stands in the grid's place. */
export function SummaryNote(): ReactNode {
  const { rows } = useDescription();
  const { invalid } = useScores();
  return (
    <section className={classes(styles.summaryNote, "card")} aria-label="Row viewer">
      <p className="pane-note">
        <strong>This is a summary of {plural(rows, "row")}.</strong> It holds their gaps
        {invalid && " and invalid cells"} and none of their values, so there are no rows to show. Tune the weights and
        thresholds here, then save the recipe from Export and run it on the data.
      </p>
    </section>
  );
}
