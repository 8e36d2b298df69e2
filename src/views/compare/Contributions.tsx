import { type ReactNode, useState } from "react";
import type { Contribution } from "../../core/compare/types.ts";
import { formatPoints, isVisible } from "../../core/compare/verdict.ts";
import { plural } from "../../core/wording.ts";
import { classes } from "../ui/classes.ts";
import { Name } from "../ui/Name.tsx";
import styles from "./compare.module.css";

const FIRST_SHOWN = 6;
/** The axis spans at least half a point, so that a trifle does not fill it. */
const LEAST_SPAN = 0.005;

/** Bars to the left of a common axis for the columns that lowered the score, and to the right for those that raised it. */
export function Contributions({ contributions: all }: { contributions: readonly Contribution[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const contributions = all.filter(({ change }) => isVisible(change));
  if (contributions.length === 0) return null;
  const shown =
    showsAll || contributions.length <= FIRST_SHOWN + 1 ? contributions : contributions.slice(0, FIRST_SHOWN);
  const rest = contributions.slice(shown.length);
  const [loss, gain] = [-1, 1].map((sign) => shown.reduce((most, { change }) => Math.max(most, sign * change), 0));
  const percent = (change: number): string => `${(100 * change) / Math.max(loss! + gain!, LEAST_SPAN)}%`;
  return (
    <section>
      <h3>Each column’s part in the change of score, in points</h3>
      <ol className={styles.parts} aria-label="Parts in the change of score">
        {shown.map(({ column, change }) => (
          <li key={column}>
            <Name text={column} />
            <span className={styles.track} aria-hidden>
              <span
                className={change < 0 ? styles.loss : styles.gain}
                style={{ marginLeft: percent(loss! + Math.min(0, change)), width: percent(Math.abs(change)) }}
              />
              <i style={{ left: percent(loss!) }} />
            </span>
            <span className={classes("digits", change < 0 ? "missing-text" : "good-text")}>{formatPoints(change)}</span>
          </li>
        ))}
        {rest.length > 0 && (
          <li>
            <button type="button" className="link" onClick={() => setShowsAll(true)}>
              {plural(rest.length, "more column")}
            </button>
            <span />
            <span className="digits muted">{formatPoints(rest.reduce((sum, { change }) => sum + change, 0))}</span>
          </li>
        )}
      </ol>
    </section>
  );
}
