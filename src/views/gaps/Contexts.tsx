import type { ReactNode } from "react";
import { BIN_COUNT } from "../../core/score/statistics.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import type { Scores } from "../../engine/types.ts";
import { useScores } from "../../state/hooks.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { switchContext } from "../../state/recipe/edits.ts";
import { addChip } from "../../state/focus.ts";
import { changeRowOrder } from "../../state/store.ts";
import { binLabel } from "../overview/Histogram.tsx";
import { classes } from "../ui/classes.ts";
import { logHeight } from "../ui/log-scale.ts";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

function Distribution({ scores: { context, score, threshold } }: { scores: Scores }): ReactNode {
  const show = (bin: number): void => {
    switchContext(context);
    addChip({ bin }, `Score ${binLabel(bin)}`);
    changeRowOrder({ show: "all" });
  };
  return (
    <div className={styles.contextBars} role="group" aria-label={`Rows by score in ${context}`}>
      {threshold.histogram.map((count, bin) => {
        const label = `Score ${binLabel(bin)}: ${plural(count, "row")}`;
        return (
          count > 0 && (
            <button
              key={bin}
              type="button"
              title={label}
              aria-label={label}
              style={{ gridColumn: bin + 1 }}
              onClick={() => show(bin)}
            >
              <span
                className={threshold.passing[bin] ? undefined : styles.droppedBar}
                style={{ height: `${(100 * logHeight(count)) / logHeight(score.rows)}%` }}
              />
            </button>
          )
        );
      })}
    </div>
  );
}

export function Contexts(): ReactNode {
  const current = useScores().context;
  const contexts = useQuery("compareContexts", {}).data;
  if (!contexts) return <Waiting />;
  return (
    <div className="pane">
      <table
        className={classes(styles.contextTable, "digits")}
        aria-label="Contexts side by side"
        style={{ ["--bins" as string]: BIN_COUNT }}
      >
        <thead>
          <tr>
            {["Context", "Score", "Rows by score, 0 to 1 (log scale)", "Rows kept"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {contexts.map((scores) => (
            <tr key={scores.context}>
              <th scope="row">
                <button type="button" className="link" onClick={() => switchContext(scores.context)}>
                  {scores.context}
                </button>{" "}
                {scores.context === current && <span className="tag">in use</span>}
              </th>
              <td className={styles.contextScore}>{formatPercent(scores.weighted ? scores.score.mean : null)}</td>
              <td>{scores.weighted && <Distribution scores={scores} />}</td>
              <td>
                {formatCount(scores.result.rows)}{" "}
                <span className="muted">({formatPercent(scores.result.rows / scores.score.rows)})</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {contexts.length === 1 && (
        <p className="muted">Add a context in the top bar to compare another use of this data.</p>
      )}
    </div>
  );
}
