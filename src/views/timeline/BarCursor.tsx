import type { KeyboardEvent, ReactNode } from "react";
import { cursorAfterKey } from "../rows/keys.ts";
import { classes } from "../ui/classes.ts";
import chart from "../ui/chart.module.css";
import styles from "./timeline.module.css";

interface Props {
  label: string;
  /** What each bar of both charts shows. */
  texts: readonly string[];
  cursor: number | undefined;
  onMove(cursor: number | undefined): void;
  onChoose(bar: number): void;
  children: ReactNode;
}

/** The chart of rows as one tab stop that is read bar by bar, and as a list for screen readers. */
export function BarCursor({ label, texts, cursor, onMove, onChoose, children }: Props): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const extent = { rows: 1, columns: texts.length, pageRows: 1 };
    const next = cursorAfterKey({ position: 0, column: cursor ?? -1 }, event, extent);
    if (next) onMove(next.column);
    else if (event.key === "Enter" && cursor !== undefined) onChoose(cursor);
    else return;
    event.preventDefault();
  };
  return (
    <>
      <div
        className={classes(chart.chart, styles.rowsChart)}
        role="application"
        tabIndex={0}
        aria-label={`${label}. Arrow keys move, and Enter shows the rows.`}
        onKeyDown={onKeyDown}
        onBlur={() => onMove(undefined)}
      >
        {children}
      </div>
      <ul className="visually-hidden" aria-label="Every bar">
        {texts.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ul>
    </>
  );
}
