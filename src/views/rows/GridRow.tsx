import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Cell } from "../../core/table.ts";
import { formatCount, formatScore } from "../../core/wording.ts";
import type { CellState, RowView } from "../../engine/types.ts";

/** What a cell shows when it has no text of its own. */
export const STATE_LABELS: Record<CellState, string> = {
  present: "",
  empty: "empty",
  marker: "marker",
  null: "null",
  absent: "absent",
  "not-applicable": "not applicable",
};

export const cellId = (position: number, column: number): string => `cell-${position}-${column}`;

export function RowHeading({ row }: { row: RowView }): ReactNode {
  return (
    <div className="pinned" role="presentation">
      <div role="rowheader" className="row-number" aria-colindex={1}>
        {!row.kept && <X size={12} role="img" aria-label="dropped" />}
        {formatCount(row.row + 1)}
      </div>
      <div role="gridcell" className={row.score < 1 ? "row-score" : "row-score whole"} aria-colindex={2}>
        {formatScore(row.score)}
      </div>
      <div role="gridcell" className="row-fields" aria-colindex={3}>
        {row.presentCells}/{row.applicableCells}
      </div>
    </div>
  );
}

interface CellProps {
  position: number;
  column: number;
  cell: Cell;
  state: CellState;
  left: number;
  width: number;
  isNumber: boolean;
  isDropped: boolean;
  hasCursor: boolean;
}

export function GridCell({
  position,
  column,
  cell,
  state,
  left,
  width,
  isNumber,
  isDropped,
  hasCursor,
}: CellProps): ReactNode {
  return (
    <div
      id={cellId(position, column)}
      role="gridcell"
      className={`cell ${state}${isNumber ? " number" : ""}${isDropped ? " leaving" : ""}`}
      aria-colindex={column + 4}
      aria-selected={hasCursor}
      data-position={position}
      data-column-place={column}
      style={{ left, width }}
    >
      {cell?.trim() ? cell : STATE_LABELS[state]}
    </div>
  );
}
