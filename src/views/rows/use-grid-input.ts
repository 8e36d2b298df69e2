import type { DOMAttributes, KeyboardEvent, MouseEvent } from "react";
import { useGridTable } from "../../state/grid-columns.ts";
import { showMessage } from "../../state/store.ts";
import type { ChosenCell } from "./CellBar.tsx";
import { widthKey, withinLimits } from "./column-widths.ts";
import { headingId } from "./GridHeader.tsx";
import { type OpenMenu, under } from "./GridMenus.tsx";
import { cellId } from "./GridRow.tsx";
import { commandOf, type Cursor, cursorAfterKey, type GridCommand, typedBy } from "./keys.ts";
import { ROW_HEIGHT_PX } from "./scroll.ts";
import { useDrag } from "./use-drag.ts";
import type { CellEditing } from "./use-editing.ts";
import { isInRange, type Selection } from "./use-selection.ts";
import type { Viewport } from "./use-viewport.ts";

const KEY_RESIZE_PX = 24;

const RANGE_NOT_CLEARED = {
  tone: "info",
  title: "Nothing was cleared",
  text: 'Delete clears one cell, and several are selected. To clear many, add the step "Set or clear cells".',
} as const;

interface Grid {
  viewport: Viewport;
  selection: Selection;
  total: number;
  /** The cursor, or the first cell in view while there is none. */
  here: Cursor;
  moveTo(cursor: Cursor, anchor?: Cursor): void;
  loadedCell(cell: Cursor): ChosenCell | undefined;
  openCell(): void;
  editor: CellEditing;
  setMenu(menu: OpenMenu): void;
  copy(withNames: boolean): void;
}

function cellUnder({ target }: MouseEvent): Cursor | undefined {
  const cell = (target as Element).closest<HTMLElement>("[data-position]");
  return cell ? { position: Number(cell.dataset.position), column: Number(cell.dataset.slot) } : undefined;
}

/** What the keyboard and the mouse do in the grid, as handlers for its element. */
export function useGridInput(grid: Grid): DOMAttributes<HTMLElement> {
  const { viewport, selection, total, here, moveTo, loadedCell, openCell, editor, setMenu, copy } = grid;
  const { cursor, anchor, range, select } = selection;
  const { places, starts } = viewport.arrangement;
  const { firstNames } = useGridTable();
  const place = places[here.column]!;

  const openMenu = (kind: OpenMenu["kind"], id: string, element: Element): void => {
    moveTo(here, anchor);
    setMenu({
      kind,
      place,
      ...under(document.getElementById(id) ?? document.getElementById(headingId(place)) ?? element),
    });
  };
  const resize = (change: number): void => {
    const width = starts[here.column + 1]! - starts[here.column]! + change;
    viewport.setWidths(withinLimits({ ...viewport.widths, [widthKey(firstNames[place]!)]: width }));
  };
  // An edit is of one cell, which is brought into view and left as the whole selection.
  const atCursor = (act: (at: Cursor) => void): void => {
    if (!cursor) return;
    moveTo(cursor);
    act(cursor);
  };
  const isRange = range !== undefined && (range.end - range.start) * (range.endSlot - range.firstSlot) > 1;
  const commands: Record<GridCommand, (element: Element) => void> = {
    narrow: () => resize(-KEY_RESIZE_PX),
    widen: () => resize(KEY_RESIZE_PX),
    open: () => cursor && loadedCell(cursor) && openCell(),
    edit: () => atCursor(editor.start),
    clear: () => (isRange ? showMessage(RANGE_NOT_CLEARED) : atCursor(editor.clear)),
    copy: () => copy(false),
    selectAll: () => select({ position: 0, column: 0 }, { position: total - 1, column: places.length - 1 }),
    selectOne: () => select(cursor),
    columnMenu: (element) => openMenu("column", headingId(place), element),
    cellMenu: (element) => openMenu(total > 0 ? "cell" : "column", cellId(here.position, place), element),
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    // A heading's button that was clicked keeps Enter for itself.
    if (places.length === 0 || (event.key === "Enter" && event.target !== event.currentTarget)) return;
    const command = commandOf(event);
    const next = cursorAfterKey(here, event, {
      rows: total,
      columns: places.length,
      pageRows: Math.floor(viewport.height / ROW_HEIGHT_PX),
    });
    const typed = cursor && typedBy(event);
    if (command) commands[command](event.currentTarget);
    else if (typed) atCursor((at) => editor.start(at, typed));
    else if (!next) return;
    else if (event.shiftKey) moveTo(next, anchor ?? here);
    else moveTo(cursor || !event.key.startsWith("Arrow") ? next : here);
    event.currentTarget.focus();
    event.preventDefault();
  };

  const startDrag = useDrag((point) => {
    const cell = viewport.cellAt(point);
    if (cell.position !== here.position || cell.column !== here.column) moveTo(cell, anchor);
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
    if (!isInRange(cell, range)) select(cell);
    const pointed = loadedCell(cell);
    setMenu({ kind: "cell", place: places[cell.column]!, pointed, x: event.clientX, y: event.clientY });
  };
  const onDoubleClick = (event: MouseEvent): void => cellUnder(event) && atCursor(editor.start);
  return { onKeyDown, onMouseDown, onContextMenu, onDoubleClick };
}
