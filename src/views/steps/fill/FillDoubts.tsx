import type { ReactNode } from "react";
import { plural, quoted } from "../../../core/wording.ts";
import type { StepEffect } from "../../../engine/types.ts";
import { addMarker } from "../../../state/recipe/column-edits.ts";
import styles from "./fill.module.css";

/** The next ones move up as these are dealt with. */
const MOST_LISTED = 4;

/** What to look at before applying these fills: a constant that does not fit, and gaps in disguise that they learn from. */
export function FillDoubts({ effects }: { effects: readonly StepEffect[] }): ReactNode {
  const doubts = new Set(effects.flatMap(({ doubt }) => doubt ?? []));
  const suspects = new Map(
    effects.flatMap((effect) => effect.suspects ?? []).map((each) => [`${each.source} ${each.value}`, each]),
  );
  if (doubts.size + suspects.size === 0) return null;
  return (
    <ul className={styles.doubts} aria-label="Check before applying">
      {[...doubts].map((doubt) => (
        <li key={doubt}>This {doubt}. Is that meant?</li>
      ))}
      {[...suspects].slice(0, MOST_LISTED).map(([key, { name, source, value, count }]) => (
        <li key={key}>
          <span>
            This learns from {quoted(value)} in {plural(count, "cell")} of {name}, which may stand for a missing value.
          </span>
          <button
            type="button"
            className="button small"
            aria-label={`Count as missing: ${value} in ${name}`}
            onClick={() => addMarker(source, value)}
          >
            Count as missing
          </button>
        </li>
      ))}
      {suspects.size > MOST_LISTED && <li>And {plural(suspects.size - MOST_LISTED, "more value")} like these.</li>}
    </ul>
  );
}
