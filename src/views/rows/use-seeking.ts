import { useEffect, useEffectEvent, useRef } from "react";
import { focusedColumn } from "../../core/rows/chips.ts";
import type { Focus } from "../../core/rows/focus.ts";
import type { RowOrder } from "../../engine/types.ts";
import { arriveAtColumn, useGridView } from "../../state/grid-view.ts";
import { placeNamed, useGridTable } from "../../state/grid-columns.ts";
import { useDescription } from "../../state/hooks.ts";
import { findRow } from "../../state/query/rows.ts";
import { showAmongAllRows } from "../../state/search.ts";
import { setState, useStore } from "../../state/store.ts";

interface Grid {
  order: RowOrder;
  /** The rows on screen are those that were last asked for. */
  isCurrent: boolean;
  loadedColumns: readonly number[];
  reveal(place: number): void;
  goToColumn(place: number): void;
  goToPosition(position: number): void;
}

/** Moves the grid to what the rest of the page points at: a row, a column, or the column of the newest filter. */
export function useSeeking({ order, isCurrent, loadedColumns, reveal, goToColumn, goToPosition }: Grid): void {
  const { rows } = useDescription();
  const table = useGridTable();
  const { firstNames } = table;
  const hidden = useGridView((view) => view.hidden);

  // The columns on the way change their widths as their cells come, so it takes more than one move.
  const hasArrived = (place: number): boolean =>
    !table.order.includes(place) || hidden.includes(firstNames[place]!) || (isCurrent && loadedColumns.includes(place));
  const focus = order.chips?.at(-1)?.focus;
  const revealed = useRef<Focus>(undefined);
  const revealFocused = useEffectEvent(() => {
    const place = focus && revealed.current !== focus ? focusedColumn(focus, firstNames) : undefined;
    if (place === undefined) return;
    reveal(place);
    if (hasArrived(place)) revealed.current = focus;
  });
  useEffect(() => revealFocused(), [focus, isCurrent, loadedColumns]);

  const soughtColumn = useGridView((view) => view.sought);
  const seekColumn = useEffectEvent((name: string) => {
    const place = placeNamed(table, firstNames, name);
    if (place >= 0) goToColumn(place);
    if (hasArrived(place)) arriveAtColumn();
  });
  useEffect(
    () => void (soughtColumn !== undefined && seekColumn(soughtColumn)),
    [soughtColumn, isCurrent, loadedColumns],
  );

  const seekRow = useEffectEvent(async (row: number) => {
    setState({ soughtRow: null });
    const position = await findRow(order, row);
    // The filter hides that row, so it is sought again among all rows.
    if (position === null && row < rows) showAmongAllRows(row);
    if (typeof position === "number") goToPosition(position);
  });
  const soughtRow = useStore((state) => state.soughtRow);
  // Until the rows have come, the grid does not know how far it can scroll.
  useEffect(() => void (soughtRow && isCurrent && seekRow(soughtRow.row)), [soughtRow, isCurrent]);
}
