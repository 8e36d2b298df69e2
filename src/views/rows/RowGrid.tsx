import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { formatCount } from "../../core/wording.ts";
import type { RowView, RowWindow } from "../../engine/types.ts";
import { useColumnNames, useDescription } from "../../state/hooks.ts";
import { findRow, gridSteps, wholeCell } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { focusedColumn } from "../../core/rows/chips.ts";
import type { Focus } from "../../core/rows/focus.ts";
import { columnNames } from "../../core/table/table.ts";
import { activeFile, ALL_ROWS, setState, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { useSize } from "../ui/use-size.ts";
import { useStable } from "../ui/use-stable.ts";
import { CellBar, type ChosenCell } from "./CellBar.tsx";
import {
  columnsInView,
  columnStarts,
  layOut,
  NARROWEST_PX,
  WIDEST_PX,
  widthForName,
  widthKey,
  type Widths,
  withFittedWidths,
  withinLimits,
} from "./column-widths.ts";
import { GridHeader } from "./GridHeader.tsx";
import { cellId, GridRow } from "./GridRow.tsx";
import { type Cursor, cursorAfterKey } from "./keys.ts";
import { offsetRevealing, ROW_HEIGHT_PX, rowsToFetch, scrollScale } from "./scroll.ts";
import { useScroll } from "./use-scroll.ts";
import styles from "./rows.module.css";

const HEADER_HEIGHT_PX = 52;
const KEY_RESIZE_PX = 24;
const NO_ROWS: RowView[] = [];

const features = tableFeatures({ columnSizingFeature, columnResizingFeature });
const helper = createColumnHelper<typeof features, RowView>();

/** Room for the row's number, its score and its count of fields. */
const pinnedWidth = (rows: number, columns: number): number =>
  136 + 7.5 * Math.max(4, formatCount(rows).length) + 16 * Math.max(0, String(columns).length - 2);

function chosenCell(loaded: RowWindow | undefined, cursor: Cursor | undefined): ChosenCell | undefined {
  const row = cursor && loaded?.rows[cursor.position - loaded.start];
  const at = cursor && loaded ? loaded.columns.indexOf(cursor.column) : -1;
  return row && at >= 0
    ? { row: row.row, column: cursor.column, cell: row.cells[at], state: row.states[at]! }
    : undefined;
}

/** Shows one window of rows and columns, and moves it. The worker has the rest. */
export function RowGrid(): ReactNode {
  const { columns, rows: rowCount } = useDescription();
  const names = useColumnNames();
  const order = useStore((state) => state.rowOrder);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const pinned = pinnedWidth(rowCount, names.length);
  const view = { width: size.width - pinned, height: Math.max(0, size.height - HEADER_HEIGHT_PX) };

  const [total, setTotal] = useState(rowCount);
  const scale = scrollScale(total, view.height);
  const { offset, left, setOffset } = useScroll(scroller, scale);
  const [widths, setWidths] = useState<Widths>({});
  const starts = useMemo(() => columnStarts(names, widths), [names, widths]);
  const [cursor, setCursor] = useState<Cursor>();
  const [isCellOpen, setCellOpen] = useState(false);

  const [shownOrder, setShownOrder] = useState(order);
  if (shownOrder !== order) {
    setShownOrder(order);
    setOffset(0);
    setCursor(undefined);
  }
  // A change of settings or of a threshold can take the cursor's row or column away.
  if (cursor && (cursor.column >= names.length || cursor.position >= total)) setCursor(undefined);
  if (isCellOpen && !cursor) setCellOpen(false);

  const { first, end: endColumn } = columnsInView(starts, left, view.width);
  const { start, end } = rowsToFetch(offset, view.height);
  const shownColumns = useMemo(
    () => Array.from({ length: endColumn - first }, (_, at) => first + at),
    [first, endColumn],
  );
  const range = { ...order, start, end, columns: shownColumns, steps: useStore(gridSteps) };
  const { data: loaded, args, result, isBusy } = useQuery("rows", range, { isLive: true, keepsLast: true });
  if (loaded && loaded.total !== total) setTotal(loaded.total);
  const fitted = loaded ? withFittedWidths(widths, names, loaded) : widths;
  if (fitted !== widths) setWidths(fitted);

  const definitions = useMemo(
    () =>
      helper.columns(
        shownColumns.map((column) =>
          helper.display({
            id: widthKey(names[column]!),
            size: widthForName(names[column]!),
            minSize: NARROWEST_PX,
            maxSize: WIDEST_PX,
          }),
        ),
      ),
    [shownColumns, names],
  );
  const table = useTable({
    features,
    columns: definitions,
    data: loaded?.rows ?? NO_ROWS,
    columnResizeMode: "onChange",
    state: { columnSizing: widths },
    onColumnSizingChange: (change) =>
      setWidths((old) => withinLimits(typeof change === "function" ? change(old) : change)),
  });

  const reveal = (column: number): void =>
    scroller.current!.scrollTo({
      left: offsetRevealing(left, view.width, starts[column]!, starts[column + 1]! - starts[column]!),
    });
  // The columns on the way change their widths as their cells come, so it takes more than one move.
  const revealed = useRef<Focus>(undefined);
  const revealFocused = useEffectEvent(() => {
    const focus = order.chips?.at(-1)?.focus;
    const column = focus && focusedColumn(focus, columnNames(activeFile()!.result.description));
    if (column === undefined || revealed.current === focus) return;
    reveal(column);
    if (JSON.stringify(args?.chips) === JSON.stringify(order.chips) && loaded?.columns.includes(column))
      revealed.current = focus;
  });
  useEffect(() => revealFocused(), [order.chips, loaded]);

  const moveTo = (next: Cursor): void => {
    setCursor(next);
    setOffset(offsetRevealing(offset, view.height, next.position * ROW_HEIGHT_PX, ROW_HEIGHT_PX));
    reveal(next.column);
  };
  const chosen = chosenCell(loaded, cursor);

  const seek = useEffectEvent(async (row: number) => {
    setState({ soughtRow: null });
    const position = await findRow(order, row);
    // The filter hides that row, so it is sought again among all rows.
    if (position === null && row < rowCount)
      setState({ rowOrder: { ...ALL_ROWS, worstFirst: order.worstFirst }, soughtRow: { row } });
    if (typeof position !== "number") return;
    setOffset((position + 0.5) * ROW_HEIGHT_PX - view.height / 2);
    setCursor({ position, column: cursor?.column ?? 0 });
    scroller.current?.focus();
  });
  const soughtRow = useStore((state) => state.soughtRow);
  // Until the rows have come, the grid does not know how far it can scroll.
  const canSeek = JSON.stringify(args) === JSON.stringify(range);
  // oxlint-disable-next-line react/set-state-in-effect -- It sets the cursor only after the worker's reply.
  useEffect(() => void (soughtRow && canSeek && seek(soughtRow.row)), [soughtRow, canSeek]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const from = cursor ?? { position: Math.ceil(offset / ROW_HEIGHT_PX), column: first };
    if (from.column >= names.length) return;
    const next = cursorAfterKey(from, event, {
      rows: total,
      columns: names.length,
      pageRows: Math.floor(view.height / ROW_HEIGHT_PX),
    });
    if (event.shiftKey && /^Arrow(Left|Right)$/.test(event.key)) {
      const width =
        starts[from.column + 1]! - starts[from.column]! + (event.key === "ArrowLeft" ? -KEY_RESIZE_PX : KEY_RESIZE_PX);
      setWidths(withinLimits({ ...widths, [widthKey(names[from.column]!)]: width }));
    } else if (next) moveTo(cursor || !event.key.startsWith("Arrow") ? next : from);
    else if (event.key === "Enter" && chosen) setCellOpen(true);
    else if (event.key === "c" && (event.ctrlKey || event.metaKey) && chosen) {
      void wholeCell(chosen.row, chosen.column).then((text) => navigator.clipboard?.writeText(text ?? ""));
    } else return;
    event.preventDefault();
  };
  const onMouseDown = ({ target }: MouseEvent): void => {
    const { position, columnPlace } = (target as HTMLElement).dataset;
    if (position) setCursor({ position: Number(position), column: Number(columnPlace) });
  };

  const dropped = useStable(result?.scores.result.droppedColumns);
  const loadedColumns = useStable(loaded?.columns);
  const [headerLayout, cellLayout] = useMemo(
    () => [
      layOut(shownColumns, columns, starts, pinned, dropped),
      layOut(loadedColumns, columns, starts, pinned, dropped),
    ],
    [shownColumns, loadedColumns, columns, starts, pinned, dropped],
  );
  const headers = table.getFlatHeaders();
  const width = pinned + starts.at(-1)!;
  return (
    <>
      <div
        ref={scroller}
        className={styles.grid}
        role="grid"
        tabIndex={0}
        aria-label="Rows"
        aria-rowcount={total + 1}
        aria-colcount={names.length + 3}
        aria-busy={isBusy}
        aria-activedescendant={chosen && cursor && cellId(cursor.position, cursor.column)}
        data-revision={result?.revision}
        onKeyDown={onKeyDown}
        onMouseDown={onMouseDown}
        onDoubleClick={({ target }) => setCellOpen((target as HTMLElement).matches("[data-position]"))}
      >
        <div
          className={styles.canvas}
          role="presentation"
          style={{ width, height: scale.canvasHeight + HEADER_HEIGHT_PX, ["--pinned" as string]: `${pinned}px` }}
        >
          <div className={styles.gridView} role="presentation" style={{ height: size.height }}>
            <GridHeader headers={headers} layout={headerLayout} />
            {table.getRowModel().rows.map(({ index, original: row }) => {
              const position = loaded!.start + index;
              const top = HEADER_HEIGHT_PX + position * ROW_HEIGHT_PX - offset;
              if (top < 0 || top > size.height) return null;
              return (
                <GridRow
                  key={position}
                  row={row}
                  position={position}
                  top={top}
                  cells={cellLayout}
                  cursorColumn={cursor?.position === position ? cursor.column : undefined}
                />
              );
            })}
          </div>
        </div>
      </div>
      {loaded?.total === 0 && (
        <p className={classes(styles.noRows, "muted")}>
          {rowCount === 0 ? "This file has no rows." : "No rows match."}
        </p>
      )}
      <CellBar chosen={chosen} shownRows={total} isOpen={isCellOpen} onOpenChange={setCellOpen} />
    </>
  );
}
