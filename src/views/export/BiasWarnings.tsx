import type { ReactNode } from "react";
import { rateOf } from "../../core/groups/evidence.ts";
import { describeGroups } from "../../core/groups/wording.ts";
import { formatPercent } from "../../core/wording.ts";
import { useColumnNames, useFile, useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { WarningList } from "../notes/WarningList.tsx";
import styles from "./export.module.css";

/** Says when the steps remove far more of some group than of the rest. */
export function BiasWarnings(): ReactNode {
  const names = useColumnNames();
  const { score, result } = useScores();
  const isStopped = useFile((file) => file.isStopped);
  const biases = useQuery("biases", {}).data;
  if (result.rows === score.rows || biases?.length === 0) return null;
  if (!biases)
    return (
      <p className="muted hint">
        {isStopped ? "Not checked" : "Checking"} whether the dropped rows fall unevenly on some group
        {isStopped ? ": the analysis is stopped." : "…"}
      </p>
    );
  const warnings = biases.map(({ by, value, inside, outside }) => ({
    code: "bias",
    message: `This drops ${formatPercent(rateOf(inside))} of the rows where ${describeGroups(names[by]!, [value], false)}, and ${formatPercent(rateOf(outside))} of the others.`,
  }));
  return (
    <section className={styles.bias} aria-label="Bias in the dropped rows">
      <WarningList warnings={warnings} />
    </section>
  );
}
