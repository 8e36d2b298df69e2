import type { CSSProperties, ReactNode } from "react";
import type { Focus } from "../../core/rows/focus.ts";
import { focusOn, useIsFocused } from "../../state/focus.ts";
import { classes } from "./classes.ts";
import { Name } from "./Name.tsx";
import styles from "./bar-list.module.css";

interface BarItem {
  label: string;
  note?: string;
  /** From 0 to 1. */
  length: number;
  figure: string;
  /** The rows behind the bar, and what the grid calls them. */
  focus: Focus | undefined;
  focusLabel: string;
}

function Bar({ label, note, length, figure, focus, focusLabel }: BarItem): ReactNode {
  return (
    <li>
      <button
        type="button"
        title={focusLabel}
        aria-pressed={useIsFocused(focus)}
        disabled={!focus}
        onClick={() => focusOn(focus, focusLabel)}
      >
        <span className="inline">
          <Name text={label} className="spacer" />{" "}
          <span className={classes("muted", styles.figure, "digits")}>{note}</span>
        </span>
        <span className={styles.bar} aria-hidden>
          {length > 0 && <span style={{ width: `${100 * length}%` }} />}
        </span>
        <span className={classes(styles.figure, "digits")}>{figure}</span>
      </button>
    </li>
  );
}

interface Props {
  label: string;
  items: readonly BarItem[];
  isMissing?: boolean;
  figureWidth?: number;
}

/** A ranking whose bars show their rows in the grid. */
export function BarList({ label, items, isMissing, figureWidth = 56 }: Props): ReactNode {
  return (
    <ol
      className={classes(styles.barList, isMissing && styles.missing)}
      aria-label={label}
      style={{ "--figure-width": `${figureWidth}px` } as CSSProperties}
    >
      {items.map((item, at) => (
        // Two long values can be listed by the same first characters.
        <Bar key={at} {...item} />
      ))}
    </ol>
  );
}
