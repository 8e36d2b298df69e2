import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useRef, useState } from "react";
import type { RowWindow } from "../../engine/types.ts";
import { useGridView } from "../../state/grid-view.ts";
import { useColumnNames, useDescription } from "../../state/hooks.ts";
import { gridSteps } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { useStore } from "../../state/store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { useSize } from "../ui/use-size.ts";
import { useStable } from "../ui/use-stable.ts";
import { CellBar, type ChosenCell } from "./CellBar.tsx";
import { layOut } from "./column-layout.ts";
import { widthKey, withFittedWidths, withinLimits } from "./column-widths.ts";
import { GridHeader, HEADER_HEIGHT_PX, headingId } from "./GridHeader.tsx";
import { GridMenus, type OpenMenu, under } from "./GridMenus.tsx";
import { cellId, GridRow } from "./GridRow.tsx";
import { commandOf, type Cursor, cursorAfterKey, type GridCommand, within } from "./keys.ts";
import { RecordForm } from "./RecordForm.tsx";
import { offsetRevealing, ROW_HEIGHT_PX, rowsToFetch, scrollScale } from "./scroll.ts";
import { useColumns } from "./use-columns.ts";
import { useCopy } from "./use-copy.ts";
import { useDrag } from "./use-drag.ts";
import { useScroll } from "./use-scroll.ts";
import { useSeeking } from "./use-seeking.ts";
import { isInRange, useSelection } from "./use-selection.ts";
import styles from "./rows.module.css";

const KEY_RESIZE_PX = 24;

function chosenCell(loaded: RowWindow, position: number, column: number): ChosenCell | undefined {
  const [row, at] = [loaded.rows[position - loaded.start], loaded.columns.indexOf(column)];
  return row && at >= 0
    ? { row: row.row, column, cell: row.cells[at], state: row.states[at]!, reason: row.reasons?.[at] }
    : undefined;
}

function cellUnder({ target }: MouseEvent): Cursor | undefined {
  const cell = (target as Element).closest<HTMLElement>("[data-position]");
  return cell ? { position: Number(cell.dataset.position), column: Number(cell.dataset.slot) } : undefined;
}

/** Shows one window of rows and columns, and moves it. The worker has the rest. */
export function RowGrid(): ReactNode {
  const { columns, rows: rowCount } = useDescription();
  const names = useColumnNames();
  const order = useStore((state) => state.rowOrder);
  const showsRecord = useGridView((view) => view.showsRecord);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(scroller);
  const height = Math.max(0, size.height - HEADER_HEIGHT_PX);

  const [total, setTotal] = useState(rowCount);
  const scale = scrollScale(total, height);
  const { offset, left, setOffset } = useScroll(scroller, scale);
  const { arrangement, inView, isCompact, widths, setWidths } = useColumns(size.width, left);
  const { places, starts, frozen, indent } = arrangement;
  const frozenWidth = starts[frozen]!;
  const { cursor, anchor, range: selected, select } = useSelection(total, places);
  const { status, copy } = useCopy(order, places, selected);
  const [isCellOpen, setCellOpen] = useState(false);
  const [menu, setMenu] = useState<OpenMenu>();

  const [shownOrder, setShownOrder] = useState(order);
  if (shownOrder !== order) {
    setShownOrder(order);
    setOffset(0);
    select(cursor && { position: 0, column: cursor.column });
  }
  if (isCellOpen && !cursor) setCellOpen(false);

  const range = {
    ...order,
    ...rowsToFetch(offset, height),
    columns: inView,
    steps: useStore(gridSteps),
    mayBePartial: true,
  };
  const { data: loaded, args, result, isBusy } = useQuery("rows", range, { isLive: true, keepsLast: true });
  if (loaded && loaded.total !== total) setTotal(loaded.total);
  const fitted = loaded ? withFittedWidths(widths, names, loaded) : widths;
  if (fitted !== widths) setWidths(fitted);
  const loadedColumns = useStable(loaded?.columns);
  const chosen = loaded && cursor && chosenCell(loaded, cursor.position, places[cursor.column]!);

  const widthOf = (slot: number): number => starts[slot + 1]! - starts[slot]!;
  const slotAt = (x: number): number =>
    within(
      starts.findLastIndex((start) => start <= x),
      places.length,
    );
  const here = cursor ?? {
    position: within(Math.ceil(offset / ROW_HEIGHT_PX), total),
    column: slotAt(left + frozenWidth),
  };
  const focusGrid = (): void => scroller.current?.focus();
  const reveal = (slot: number): void => {
    if (slot < frozen) return;
    const room = size.width - indent - frozenWidth;
    scroller.current!.scrollTo({ left: offsetRevealing(left, room, starts[slot]! - frozenWidth, widthOf(slot)) });
  };
  const moveTo = (next: Cursor, from?: Cursor): void => {
    select(next, from);
    setOffset(offsetRevealing(offset, height, next.position * ROW_HEIGHT_PX, ROW_HEIGHT_PX));
    reveal(next.column);
  };
  useSeeking({
    order,
    isCurrent: JSON.stringify(args) === JSON.stringify(range),
    loadedColumns,
    reveal: (place) => reveal(places.indexOf(place)),
    goToColumn(place) {
      moveTo({ ...here, column: places.indexOf(place) });
      // After the popup that asked has closed and given the keyboard back to its button.
      setTimeout(() => setTimeout(focusGrid));
    },
    goToPosition(position) {
      setOffset((position + 0.5) * ROW_HEIGHT_PX - height / 2);
      select({ ...here, position });
      focusGrid();
    },
  });

  const place = places[here.column]!;
  const openMenu = (kind: OpenMenu["kind"], id: string): void => {
    moveTo(here, anchor);
    setMenu({
      kind,
      place,
      ...under(document.getElementById(id) ?? document.getElementById(headingId(place)) ?? scroller.current!),
    });
  };
  const resize = (change: number): void =>
    setWidths(withinLimits({ ...widths, [widthKey(names[place]!)]: widthOf(here.column) + change }));
  const commands: Record<GridCommand, () => void> = {
    narrow: () => resize(-KEY_RESIZE_PX),
    widen: () => resize(KEY_RESIZE_PX),
    open: () => setCellOpen(chosen !== undefined),
    copy: () => void copy(false),
    selectAll: () => select({ position: 0, column: 0 }, { position: total - 1, column: places.length - 1 }),
    selectOne: () => select(cursor),
    columnMenu: () => openMenu("column", headingId(place)),
    cellMenu: () => openMenu(total > 0 ? "cell" : "column", cellId(here.position, place)),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // A heading's button that was clicked keeps Enter for itself.
    if (places.length === 0 || (event.key === "Enter" && event.target !== event.currentTarget)) return;
    const command = commandOf(event);
    const next = cursorAfterKey(here, event, {
      rows: total,
      columns: places.length,
      pageRows: Math.floor(height / ROW_HEIGHT_PX),
    });
    if (command) commands[command]();
    else if (!next) return;
    else if (event.shiftKey) moveTo(next, anchor ?? here);
    else moveTo(cursor || !event.key.startsWith("Arrow") ? next : here);
    focusGrid();
    event.preventDefault();
  };

  const startDrag = useDrag(({ x, y }) => {
    const box = scroller.current!.getBoundingClientRect();
    const position = within(Math.floor((y - box.top - HEADER_HEIGHT_PX + offset) / ROW_HEIGHT_PX), total);
    const across = x - box.left - indent;
    const column = slotAt(across >= 0 && across < frozenWidth ? across : across + left);
    if (position !== here.position || column !== here.column) moveTo({ position, column }, anchor);
  });
  const onMouseDown = (event: MouseEvent): void => {
    const cell = cellUnder(event);
    if (!cell || event.button !== 0) return;
    select(cell, event.shiftKey ? anchor : undefined);
    startDrag({ x: event.clientX, y: event.clientY });
  };
  const onContextMenu = (event: MouseEvent): void => {
    const cell = cellUnder(event);
    if (!cell) return;
    event.preventDefault();
    if (!isInRange(cell, selected)) select(cell);
    const pointed = loaded && chosenCell(loaded, cell.position, places[cell.column]!);
    setMenu({ kind: "cell", place: places[cell.column]!, pointed, x: event.clientX, y: event.clientY });
  };

  const dropped = useStable(result?.scores.result.droppedColumns);
  const [headerLayout, cellLayout] = useMemo(
    () => [layOut(inView, arrangement, columns, dropped), layOut(loadedColumns, arrangement, columns, dropped)],
    [inView, loadedColumns, arrangement, columns, dropped],
  );
  const isEmpty = loaded?.total === 0 && !loaded.isPartial;
  return (
    <>
      <div className={styles.gridAndRecord}>
        <div
          ref={scroller}
          className={classes(styles.grid, isCompact && styles.compact)}
          role="grid"
          tabIndex={0}
          aria-label="Rows"
          aria-multiselectable
          aria-rowcount={total + 1}
          aria-colcount={places.length + 3}
          aria-busy={isBusy || loaded?.isPartial === true}
          aria-activedescendant={chosen && cellId(here.position, place)}
          data-revision={result?.revision}
          onKeyDown={onKeyDown}
          onMouseDown={onMouseDown}
          onContextMenu={onContextMenu}
          onDoubleClick={(event) => setCellOpen(cellUnder(event) !== undefined)}
        >
          <div
            className={styles.canvas}
            role="presentation"
            style={{
              width: indent + starts.at(-1)!,
              height: scale.canvasHeight + HEADER_HEIGHT_PX,
              ["--pinned" as string]: `${indent}px`,
              ["--frozen" as string]: `${frozenWidth}px`,
            }}
          >
            <div className={styles.gridView} role="presentation" style={{ height: size.height }}>
              <GridHeader layout={headerLayout} widths={widths} setWidths={setWidths} onMenu={setMenu} />
              {loaded?.rows.map((row, index) => {
                const position = loaded.start + index;
                const top = HEADER_HEIGHT_PX + position * ROW_HEIGHT_PX - offset;
                if (top < 0 || top > size.height) return null;
                const isSelected = selected && position >= selected.start && position < selected.end;
                return (
                  <GridRow
                    key={position}
                    row={row}
                    position={position}
                    top={top}
                    cells={cellLayout}
                    cursorSlot={cursor?.position === position ? cursor.column : undefined}
                    firstSelected={isSelected ? selected.firstSlot : 0}
                    endSelected={isSelected ? selected.endSlot : 0}
                  />
                );
              })}
            </div>
          </div>
        </div>
        {showsRecord && (
          <Boundary name="The record">
            <RecordForm
              position={here.position}
              column={cursor && place}
              onMove={(position) => moveTo({ ...here, position: within(position, total) })}
              focusGrid={focusGrid}
            />
          </Boundary>
        )}
      </div>
      {isEmpty && (
        <p className={classes(styles.noRows, "muted")}>
          {rowCount === 0 ? "This file has no rows." : "No rows match."}
        </p>
      )}
      {places.length === 0 && names.length > 0 && !isEmpty && (
        <p className={classes(styles.noRows, "muted")}>Every column is hidden. “Columns”, below, brings them back.</p>
      )}
      <CellBar
        chosen={chosen}
        shownRows={total}
        status={status}
        onMenu={(button) => setMenu({ kind: "cell", place, ...under(button) })}
        isOpen={isCellOpen}
        onOpenChange={setCellOpen}
      />
      <GridMenus
        menu={menu}
        chosen={menu?.pointed ?? chosen}
        onCopy={copy}
        onClose={() => setMenu(undefined)}
        focusGrid={focusGrid}
      />
    </>
  );
}
