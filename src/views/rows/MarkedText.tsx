import type { ReactNode } from "react";
import { matchRanges } from "../../core/rows/match-ranges.ts";
import { useStore } from "../../state/store.ts";
import styles from "./search.module.css";

/** A cell's text, with what the search finds in it marked. */
export function MarkedText({ text, column }: { text: string; column: number }): ReactNode {
  const sought = useStore(({ rowOrder: { search } }) => ((search?.column ?? column) === column ? search?.text : ""));
  const ranges = sought ? matchRanges(text, sought) : [];
  if (ranges.length === 0) return text;
  return [
    ...ranges.flatMap(([start, end], at) => [
      text.slice(ranges[at - 1]?.[1] ?? 0, start),
      <mark key={start} className={styles.match}>
        {text.slice(start, end)}
      </mark>,
    ]),
    text.slice(ranges.at(-1)![1]),
  ];
}
