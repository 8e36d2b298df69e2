import { memo, type ReactNode, useState } from "react";
import type { Finding, FindingChart, OldAndNew } from "../../core/compare/types.ts";
import { formatCount, formatPercent, plural } from "../../core/wording.ts";
import { rowsOfFinding, showRowsOf } from "../../state/compare/actions.ts";
import { fileLabel, getState } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import styles from "./compare.module.css";

const FIRST_SHOWN = 8;

function Chart({ unit, bars }: FindingChart): ReactNode {
  const longest = Math.max(...bars.flatMap((bar) => [bar.old, bar.new]));
  const format = unit === "share" ? formatPercent : formatCount;
  return (
    <ul className={classes(styles.chart, "digits")}>
      {bars.map((bar, at) => (
        <li key={at}>
          <span className="clipped" title={bar.label}>
            {bar.label}
          </span>
          <span aria-hidden>
            {(["old", "new"] as const).map((side) => (
              <span
                key={side}
                className={side === "old" ? styles.old : styles.new}
                style={{ width: `${(100 * bar[side]) / longest || 0}%` }}
              />
            ))}
          </span>
          <span>
            <span className="muted">{format(bar.old)} →</span> {format(bar.new)}
          </span>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  ids: OldAndNew<number>;
  findings: readonly Finding[];
}

export const Findings = memo(function Findings({ ids, findings }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (findings.length === 0) return null;
  return (
    <section>
      <h3>What stands out</h3>
      <ol className={styles.findings} aria-label="Findings">
        {(showsAll ? findings : findings.slice(0, FIRST_SHOWN)).map((finding) => {
          const rows = rowsOfFinding(ids, finding);
          return (
            <li key={finding.message}>
              <p>
                {finding.message}{" "}
                {rows && (
                  <button type="button" className="link" onClick={() => showRowsOf(ids, rows)}>
                    {rows.id === getState().activeId ? "Show the rows" : `Show the rows in ${fileLabel(rows.id)}`}
                  </button>
                )}
              </p>
              <Chart {...finding.chart} />
            </li>
          );
        })}
      </ol>
      {!showsAll && findings.length > FIRST_SHOWN && (
        <button type="button" className="link" onClick={() => setShowsAll(true)}>
          Show {plural(findings.length - FIRST_SHOWN, "more finding")}
        </button>
      )}
    </section>
  );
});
