import { type ReactNode, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { isUnder } from "../../core/score/row-scores.ts";
import { describeDifferences, namesOf, type Scorecard, scorecardOf } from "../../core/scorecard/card.ts";
import { metricLines, type Metrics } from "../../core/scorecard/metrics.ts";
import { formatCount, formatPercent } from "../../core/wording.ts";
import { showFile } from "../../state/open-files.ts";
import { useCards } from "../../state/query/cards.ts";
import { setState, useStore } from "../../state/store.ts";
import { chooseDataFile } from "../start/FileIntake.tsx";
import { askForLinks } from "../start/LinkDialog.tsx";
import { classes } from "../ui/classes.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { Waiting } from "../ui/Waiting.tsx";
import { Share } from "./MetricList.tsx";
import styles from "./scorecard.module.css";

function Figures({ rows, metrics, minimum }: { rows: number; metrics: Metrics; minimum: number }): ReactNode {
  const isShort = metrics.overall === null || isUnder(metrics.overall, minimum / 100);
  return (
    <>
      <td className={styles.number}>{formatCount(rows)}</td>
      {metricLines(metrics).map(({ metric, value, parts }) => (
        <td key={metric} className={styles.number}>
          <Share value={value} />
          {value !== null && (
            <small className="muted">{parts.map((part) => formatPercent(part.value)).join(" · ")}</small>
          )}
        </td>
      ))}
      <td className={styles.number}>
        <strong>{formatPercent(metrics.overall)}</strong>
        {minimum > 0 && (
          <small className={isShort ? "danger-text" : "good-text"}>{isShort ? "Below minimum" : "Meets minimum"}</small>
        )}
      </td>
    </>
  );
}

function DifferingColumns({ scorecard }: { scorecard: Scorecard }): ReactNode {
  if (scorecard.differingColumns.length === 0) return <p className="muted">All have the same columns.</p>;
  return (
    <section className={styles.differing} aria-label="Columns that differ">
      <h3>Columns that differ</h3>
      {describeDifferences(scorecard).map(([heading, columns]) => (
        <p key={heading}>
          <span className="muted">{heading}:</span> {columns}
        </p>
      ))}
    </section>
  );
}

export function Comparison(): ReactNode {
  const ids = useStore(useShallow(({ files }) => files.map(({ id }) => id)));
  const { cards, isBusy } = useCards(ids);
  const [minimum, setMinimum] = useState(0);
  const judgedIds = ids.filter((_, at) => cards[at]);
  const scorecard = scorecardOf(cards.filter((card) => card !== undefined));
  const names = namesOf(scorecard.datasets);
  const show = (id: number): void => {
    showFile(id);
    setState({ isComparing: false });
  };
  return (
    <div className="panes" aria-busy={isBusy}>
      {judgedIds.length === 0 ? (
        <Waiting />
      ) : (
        <div className="pane">
          <table className={classes(styles.figures, styles.comparison, "digits")} aria-label="Data sets side by side">
            <thead>
              <tr>
                <th>Data set</th>
                <th className={styles.number}>Rows</th>
                {metricLines(scorecard).map(({ label, parts }) => (
                  <th key={label} className={styles.number}>
                    {label}
                    <small>{parts.map(({ short }) => short).join(" · ")}</small>
                  </th>
                ))}
                <th className={styles.number}>Overall</th>
              </tr>
            </thead>
            <tbody>
              {scorecard.datasets.map((card, at) => (
                <tr key={judgedIds[at]}>
                  <th scope="row" className={styles.wrapped}>
                    <button
                      type="button"
                      className="link"
                      title="Show its details"
                      onClick={() => show(judgedIds[at]!)}
                    >
                      {names[at]}
                    </button>
                    {card.rows === 0 && <small className="missing-text">No rows</small>}
                    {card.warnings.some(({ code }) => code === "cut-short") && (
                      <small className="missing-text">Probably cut short</small>
                    )}
                  </th>
                  <Figures rows={card.rows} metrics={card} minimum={minimum} />
                </tr>
              ))}
            </tbody>
            {ids.length > 1 && judgedIds.length === ids.length && (
              <tfoot>
                <tr>
                  <th scope="row">Pooled</th>
                  <Figures
                    rows={scorecard.datasets.reduce((sum, { rows }) => sum + rows, 0)}
                    metrics={scorecard}
                    minimum={minimum}
                  />
                </tr>
              </tfoot>
            )}
          </table>
          <div className="inline">
            <button type="button" className="button small" onClick={() => askForLinks()}>
              Add from a link…
            </button>
            <button type="button" className="button small" onClick={chooseDataFile}>
              Add a file…
            </button>
            <span className="muted spacer">
              {judgedIds.length < ids.length &&
                `${formatCount(ids.length - judgedIds.length)} not scored${isBusy ? " yet" : ": stopped, unreadable or a summary"}.`}
            </span>
            <span className="muted">Minimum overall</span>
            <NumberField label="Minimum overall, in percent" value={minimum} max={100} percent onChange={setMinimum} />%
          </div>
          {judgedIds.length > 1 && <DifferingColumns scorecard={scorecard} />}
        </div>
      )}
    </div>
  );
}
