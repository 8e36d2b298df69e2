import { Fragment, type ReactNode } from "react";
import { matchRanges } from "../../core/rows/match-ranges.ts";
import type { Cell } from "../../core/table/table.ts";
import { trimBlanks } from "../../core/values/white-space.ts";
import type { CellState } from "../../engine/types.ts";
import { useStore } from "../../state/store.ts";
import { STATE_LABELS } from "./state-labels.ts";
import { codeOf, strayMarks } from "./stray-characters.ts";
import styles from "./cell-text.module.css";

/** A cell's text, with its stray characters and the search's matches marked. A cell without text names its state. */
export function CellText({ cell, state, column }: { cell: Cell; state: CellState; column: number }): ReactNode {
  const sought = useStore(({ rowOrder: { search } }) => ((search?.column ?? column) === column ? search?.text : ""));
  if (!cell) return STATE_LABELS[state];
  const [strays, matches] = [new Map(strayMarks(cell)), sought ? matchRanges(cell, sought) : []];
  if (strays.size === 0 && matches.length === 0) return cell;

  const edges = [0, cell.length, ...matches.flat(), ...[...strays.keys()].flatMap((at) => [at, at + 1])];
  const cuts = [...new Set(edges)].toSorted((a, b) => a - b);
  const pieces = cuts.slice(0, -1).map((start, at) => {
    const text = cell.slice(start, cuts[at + 1]);
    const Piece = matches.some(([from, to]) => start >= from && start < to) ? Match : Fragment;
    return (
      <Piece key={start}>
        {strays.has(start) ? (
          <span className={styles.stray} data-mark={strays.get(start)} title={codeOf(text)}>
            {text}
          </span>
        ) : (
          text
        )}
      </Piece>
    );
  });
  return trimBlanks(cell) === "" ? [STATE_LABELS[state], ...pieces] : pieces;
}

function Match({ children }: { children: ReactNode }): ReactNode {
  return <mark className={styles.match}>{children}</mark>;
}
