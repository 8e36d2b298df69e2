import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { formatCount, formatScore } from "../../core/wording.ts";
import type { CellState, RowView } from "../../engine/types.ts";
import { classes } from "../ui/classes.ts";
import type { ColumnLayout } from "./column-widths.ts";
import cellStyles from "../ui/cell.module.css";
import styles from "./rows.module.css";

/** What a cell shows when it has no text of its own. */
export const STATE_LABELS: Record<CellState, string> = {
  present: "",
  filled: "filled",
  changed: "changed",
  nan: "a number, not missing",
  empty: "empty",
  marker: "marker",
  null: "null",
  absent: "absent",
  "not-applicable": "not applicable",
};

export const cellId = (position: number, column: number): string => `cell-${position}-${column}`;

function RowHeading({ row }: { row: RowView }): ReactNode {
  return (
    <div className={styles.pinned} role="presentation">
      <div role="rowheader" className={styles.rowNumber} aria-colindex={1}>
        {!row.kept && <X size={12} role="img" aria-label="dropped" />}
        {formatCount(row.row + 1)}
      </div>
      <div role="gridcell" className={row.score < 1 ? styles.incomplete : undefined} aria-colindex={2}>
        {formatScore(row.score)}
      </div>
      <div role="gridcell" aria-colindex={3}>
        {row.presentCells}/{row.applicableCells}
      </div>
    </div>
  );
}

interface Props {
  row: RowView;
  position: number;
  top: number;
  /** One for each of the row's cells. */
  cells: readonly ColumnLayout[];
  cursorColumn: number | undefined;
}

function Row({ row, position, top, cells, cursorColumn }: Props): ReactNode {
  return (
    <div
      className={classes(styles.gridRow, !row.kept && styles.rejected)}
      role="row"
      aria-rowindex={position + 2}
      style={{ top }}
    >
      <RowHeading row={row} />
      {cells.map(({ place, column, left, width, isDropped }, at) => {
        const [cell, state] = [row.cells[at], row.states[at]!];
        const isNumber = column.type === "integer" || column.type === "number";
        return (
          <div
            key={place}
            id={cellId(position, place)}
            role="gridcell"
            className={classes(
              cellStyles.cell,
              styles.gridCell,
              isNumber && styles.number,
              isDropped && styles.leaving,
            )}
            aria-colindex={place + 4}
            aria-selected={cursorColumn === place}
            data-state={state}
            data-position={position}
            data-column-place={place}
            style={{ left, width }}
          >
            {cell?.trim() ? cell : STATE_LABELS[state]}
          </div>
        );
      })}
    </div>
  );
}

/** Each reply brings new objects, and during a drag most of them hold the same row as before. */
export const GridRow = memo(
  Row,
  ({ row: before, ...old }, { row, ...next }) =>
    shallow(old, next) && (before === row || JSON.stringify(before) === JSON.stringify(row)),
);
