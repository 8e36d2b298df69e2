import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useEffectEvent, useRef } from "react";
import { changeColumnTableView, useColumnTableView } from "../../state/column-table.ts";
import { useIsSummary, useWeighting } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { ColumnTableRow } from "./ColumnTableRow.tsx";
import { SelectionBar } from "./SelectionBar.tsx";
import { useColumnTable } from "./use-column-table.ts";
import styles from "./column-table.module.css";

const ROW_HEIGHT_PX = 31;

/** `returnTo` is the column whose profile was just left. The keyboard goes back to its row. */
export function ColumnTable({ returnTo }: { returnTo: number | undefined }): ReactNode {
  const table = useColumnTable();
  const { rows } = table.getRowModel();
  const { search, selected } = useColumnTableView();
  const { weights, required } = useWeighting();
  const isSummary = useIsSummary();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    scrollPaddingStart: ROW_HEIGHT_PX,
    overscan: 8,
  });

  const goBack = useEffectEvent(() => {
    const index = rows.findIndex(({ original }) => original.place === returnTo);
    if (index > 0) virtualizer.scrollToIndex(index, { align: "center" });
  });
  useEffect(() => goBack(), []);

  const select = useCallback(
    (from: number, to: number, isOn: boolean): void => {
      const names = new Set(rows.slice(from, to + 1).map(({ original }) => original.column.name));
      changeColumnTableView({
        selected: new Set(isOn ? [...selected, ...names] : [...selected].filter((name) => !names.has(name))),
      });
    },
    [rows, selected],
  );
  const lastTicked = useRef<string>(undefined);
  const onTick = useCallback(
    (index: number, isOn: boolean, isRange: boolean) => {
      const last = isRange ? rows.findIndex(({ original }) => original.column.name === lastTicked.current) : -1;
      const other = last < 0 ? index : last;
      select(Math.min(index, other), Math.max(index, other), isOn);
      lastTicked.current = rows[index]!.original.column.name;
    },
    [rows, select],
  );
  const ticked = rows.filter(({ original }) => selected.has(original.column.name)).length;

  return (
    <div className={classes("panes", styles.columnsTab)}>
      <div className={styles.tableTools}>
        <input
          type="search"
          className="field small"
          aria-label="Search column names"
          placeholder="Search column names"
          value={search}
          onChange={({ target }) => changeColumnTableView({ search: target.value })}
        />
        <SelectionBar listed={rows.length} listedAndSelected={ticked} />
      </div>
      <div ref={scroller} className={styles.tableScroller}>
        <div role="table" aria-label="All columns" aria-rowcount={rows.length + 1}>
          <div role="row" className={classes(styles.row, styles.headings)} aria-rowindex={1}>
            <div role="columnheader">
              <input
                type="checkbox"
                aria-label="Select all listed columns"
                ref={(box) => void (box && (box.indeterminate = ticked > 0 && ticked < rows.length))}
                checked={ticked > 0 && ticked === rows.length}
                onChange={({ target }) => select(0, rows.length, target.checked)}
              />
            </div>
            {table.getFlatHeaders().map((header) => {
              const sorted = header.column.getIsSorted();
              const Arrow = sorted === "asc" ? ArrowUp : ArrowDown;
              const label = <table.FlexRender header={header} />;
              return (
                <div key={header.id} role="columnheader" aria-sort={sorted ? `${sorted}ending` : undefined}>
                  {header.column.getCanSort() ? (
                    <button type="button" className="plain" onClick={header.column.getToggleSortingHandler()}>
                      {label}
                      {sorted && <Arrow size={12} aria-hidden />}
                    </button>
                  ) : (
                    label
                  )}
                </div>
              );
            })}
          </div>
          <div role="rowgroup" className={styles.tableBody} style={{ height: virtualizer.getTotalSize() }}>
            {virtualizer.getVirtualItems().map(({ index, start }) => {
              const { place, column, profile } = rows[index]!.original;
              return (
                <ColumnTableRow
                  key={column.name}
                  measure={virtualizer.measureElement}
                  index={index}
                  top={start}
                  place={place}
                  column={column}
                  profile={profile}
                  weight={weights[place]!}
                  isRequired={required[place] === 1}
                  isSelected={selected.has(column.name)}
                  takesFocus={place === returnTo}
                  onTick={onTick}
                />
              );
            })}
          </div>
        </div>
        {rows.length === 0 && <p className={styles.tableNote}>No column has that in its name.</p>}
        {isSummary && (
          <p className={styles.tableNote}>
            Distinct values and histograms need the rows, and a summary holds only their counts.
          </p>
        )}
      </div>
    </div>
  );
}
