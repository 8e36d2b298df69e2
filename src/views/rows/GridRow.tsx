import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import { formatCount, formatScore } from "../../core/wording.ts";
import type { RowView } from "../../engine/types.ts";
import { classes } from "../ui/classes.ts";
import { CellText } from "./CellText.tsx";
import type { ColumnLayout } from "./column-layout.ts";
import cellStyles from "../ui/cell.module.css";
import styles from "./rows.module.css";

export const cellId = (position: number, column: number): string => `cell-${position}-${column}`;

interface Props {
  row: RowView;
  position: number;
  top: number;
  cells: readonly ColumnLayout[];
  cursorSlot: number | undefined;
  /** The selected slots of this row, from the first up to the end. */
  firstSelected: number;
  endSelected: number;
}

function noteOf({ reasons, suspicions, olds }: RowView, at: number): string | undefined {
  if (reasons?.[at]) return `Invalid: ${reasons[at]}`;
  return suspicions?.[at] ? `Suspected: ${suspicions[at]}` : olds?.[at] && `Was: ${olds[at]}`;
}

function Row({ row, position, top, cells, cursorSlot, firstSelected, endSelected }: Props): ReactNode {
  const cellAt = ({ at, place, slot, column, left, width, isDropped }: ColumnLayout): ReactNode => (
    <div
      key={place}
      id={cellId(position, place)}
      role="gridcell"
      className={classes(
        cellStyles.cell,
        styles.gridCell,
        (column.type === "integer" || column.type === "number") && styles.number,
        isDropped && styles.leaving,
        slot === cursorSlot && styles.cursor,
      )}
      aria-colindex={slot + 4}
      aria-selected={slot >= firstSelected && slot < endSelected}
      data-state={row.states[at]}
      data-invalid={row.reasons?.[at] && ""}
      data-changed={row.olds?.[at] === undefined ? undefined : ""}
      data-suspected={row.suspicions?.[at] && ""}
      title={noteOf(row, at)}
      data-position={position}
      data-slot={slot}
      style={{ left, width }}
    >
      <CellText cell={row.cells[at]} state={row.states[at]!} column={place} />
    </div>
  );
  return (
    <div
      className={classes(styles.gridRow, !row.kept && styles.rejected)}
      role="row"
      aria-rowindex={position + 2}
      style={{ top }}
    >
      <div className={styles.pinned} role="presentation">
        <div role="rowheader" className={styles.rowNumber} aria-colindex={1}>
          {!row.kept && <X size={12} role="img" aria-label="dropped" />}
          {formatCount(row.row + 1)}
        </div>
        <div role="gridcell" className={row.score < 1 ? styles.incomplete : "muted"} aria-colindex={2}>
          {formatScore(row.score)}
        </div>
        <div role="gridcell" className="muted" aria-colindex={3}>
          {row.presentCells}/{row.applicableCells}
        </div>
        {cells.filter(({ isFrozen }) => isFrozen).map(cellAt)}
      </div>
      {cells.filter(({ isFrozen }) => !isFrozen).map(cellAt)}
    </div>
  );
}

/** Each reply brings new objects, and during a drag most of them hold the same row as before. */
export const GridRow = memo(
  Row,
  ({ row: before, ...old }, { row, ...next }) =>
    shallow(old, next) && (before === row || JSON.stringify(before) === JSON.stringify(row)),
);
