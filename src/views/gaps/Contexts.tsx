import type { ReactNode } from "react";
import { BIN_COUNT } from "../../core/score/statistics.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import type { Scores } from "../../engine/types.ts";
import { askWorker } from "../../state/ask-worker.ts";
import { switchContext } from "../../state/editing.ts";
import { useSummary } from "../../state/hooks.ts";
import { useReply } from "../../state/insight.ts";
import { changeRowOrder } from "../../state/store.ts";
import { binLabel } from "../overview/Histogram.tsx";
import { classes } from "../ui/classes.ts";
import { logHeight } from "../ui/log-scale.ts";
import { Waiting } from "../ui/Waiting.tsx";
import styles from "./gaps.module.css";

function Distribution({ summary: { context, score, threshold } }: { summary: Scores }): ReactNode {
  const show = (bin: number): void => {
    switchContext(context);
    changeRowOrder({ bin, focus: undefined, show: "all" });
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
  const current = useSummary().context;
  const summaries = useReply(
    "contexts",
    (file) => askWorker(file, (service) => service.compareContexts(file.answer.question)),
    true,
  );
  if (!summaries) return <Waiting />;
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
          {summaries.map((summary) => (
            <tr key={summary.context}>
              <th scope="row">
                <button type="button" className="link" onClick={() => switchContext(summary.context)}>
                  {summary.context}
                </button>{" "}
                {summary.context === current && <span className="tag">in use</span>}
              </th>
              <td className={styles.contextScore}>{formatPercent(summary.weighted ? summary.score.mean : null)}</td>
              <td>{summary.weighted && <Distribution summary={summary} />}</td>
              <td>
                {formatCount(summary.result.rows)}{" "}
                <span className="muted">({formatPercent(summary.result.rows / summary.score.rows)})</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {summaries.length === 1 && (
        <p className="muted">Add a context in the top bar to compare another use of this data.</p>
      )}
    </div>
  );
}
