import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { RowWindow } from "../../engine/types.ts";
import { useGridView } from "../../state/grid-view.ts";
import { setSteppedColumns, useGridTable } from "../../state/grid-columns.ts";
import { useDescription } from "../../state/hooks.ts";
import { useSearchKey } from "../../state/problems.ts";
import { gridSteps } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { useStore } from "../../state/store.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { classes } from "../ui/classes.ts";
import { useStable } from "../ui/use-stable.ts";
import { CellBar, type ChosenCell } from "./CellBar.tsx";
import { CellEditor } from "./CellEditor.tsx";
import { withFittedWidths } from "./column-widths.ts";
import { GridCanvas } from "./GridCanvas.tsx";
import { GridMenus, type OpenMenu, under } from "./GridMenus.tsx";
import { cellId } from "./GridRow.tsx";
import { type Cursor, within } from "./keys.ts";
import { RecordForm } from "./RecordForm.tsx";
import { ROW_HEIGHT_PX, rowsToFetch } from "./scroll.ts";
import { useCopy } from "./use-copy.ts";
import { useEditing } from "./use-editing.ts";
import { useGridInput } from "./use-grid-input.ts";
import { useSeeking } from "./use-seeking.ts";
import { useSelection } from "./use-selection.ts";
import { useViewport } from "./use-viewport.ts";
import styles from "./rows.module.css";

function chosenCell(loaded: RowWindow, position: number, column: number): ChosenCell | undefined {
  const [row, at] = [loaded.rows[position - loaded.start], loaded.columns.indexOf(column)];
  return row && at >= 0
    ? {
        row: row.row,
        column,
        cell: row.cells[at],
        state: row.states[at]!,
        reason: row.reasons?.[at],
        old: row.olds?.[at],
        suspicion: row.suspicions?.[at],
      }
    : undefined;
}

/** Asks the worker for the rows in view, and hands them to the parts that show them. */
export function RowGrid(): ReactNode {
  const { rows: rowCount } = useDescription();
  const { firstNames } = useGridTable();
  const order = useStore((state) => state.rowOrder);
  const showsRecord = useGridView((view) => view.showsRecord);
  const scroller = useRef<HTMLDivElement>(null);
  const [total, setTotal] = useState(rowCount);
  const viewport = useViewport(scroller, total);
  const { height, offset, setOffset, inView, widths, setWidths } = viewport;
  const { places } = viewport.arrangement;
  const selection = useSelection(total, places);
  const { cursor, select } = selection;
  const { status, copy } = useCopy(order, places, selection.range);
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
    searchKey: useSearchKey(),
  };
  const { data: loaded, args, result, isBusy } = useQuery("rows", range, { isLive: true, keepsLast: true });
  useLayoutEffect(() => loaded && setSteppedColumns(result!.description, loaded.stepped), [loaded, result]);
  if (loaded && loaded.total !== total) setTotal(loaded.total);
  const fitted = loaded ? withFittedWidths(widths, firstNames, loaded) : widths;
  if (fitted !== widths) setWidths(fitted);
  const loadedColumns = useStable(loaded?.columns);
  const loadedCell = ({ position, column }: Cursor) => loaded && chosenCell(loaded, position, places[column]!);
  const chosen = cursor && loadedCell(cursor);

  const here = cursor ?? viewport.corner;
  const place = places[here.column]!;
  const focusGrid = (): void => scroller.current?.focus();
  const moveTo = (next: Cursor, from?: Cursor): void => {
    select(next, from);
    viewport.reveal(next);
  };
  useSeeking({
    order,
    isCurrent: JSON.stringify(args) === JSON.stringify(range),
    loadedColumns,
    reveal: (sought) => viewport.revealColumn(places.indexOf(sought)),
    goToColumn(sought) {
      moveTo({ ...here, column: places.indexOf(sought) });
      // After the popup that asked has closed and given the keyboard back to its button.
      setTimeout(() => setTimeout(focusGrid));
    },
    goToPosition(position) {
      setOffset((position + 0.5) * ROW_HEIGHT_PX - height / 2);
      select({ ...here, position });
      focusGrid();
    },
  });
  const openCell = (): void => setCellOpen(true);
  const editor = useEditing(loadedCell, args?.steps === undefined);
  const handlers = useGridInput({
    viewport,
    selection,
    total,
    here,
    moveTo,
    loadedCell,
    openCell,
    editor,
    setMenu,
    copy,
  });

  const isEmpty = loaded?.total === 0 && !loaded.isPartial;
  return (
    <>
      <div className={styles.gridAndRecord}>
        <div
          ref={scroller}
          className={classes(styles.grid, viewport.isCompact && styles.compact)}
          role="grid"
          tabIndex={0}
          aria-label="Rows"
          aria-multiselectable
          aria-rowcount={total + 1}
          aria-colcount={places.length + 3}
          aria-busy={isBusy || loaded?.isPartial === true}
          aria-activedescendant={chosen && cellId(here.position, place)}
          data-revision={result?.revision}
          {...handlers}
        >
          <GridCanvas viewport={viewport} selection={selection} loaded={loaded} onMenu={setMenu} />
        </div>
        {editor.editing && (
          <CellEditor
            editing={editor.editing}
            viewport={viewport}
            onEnd={editor.end}
            onLeave={(down, right) => {
              focusGrid();
              moveTo({
                position: within(here.position + down, total),
                column: within(here.column + right, places.length),
              });
            }}
          />
        )}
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
      {places.length === 0 && firstNames.length > 0 && !isEmpty && (
        <p className={classes(styles.noRows, "muted")}>Every column is hidden. “Columns”, below, brings them back.</p>
      )}
      <CellBar
        chosen={chosen}
        shownRows={total}
        status={status}
        onMenu={(button) => setMenu({ kind: "cell", place, ...under(button) })}
        focusGrid={focusGrid}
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
