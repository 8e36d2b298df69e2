import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  sortFn_alphanumeric,
  sortFn_basic,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { looseName } from "../../core/names.ts";
import { withAllWeights, withOnlyWeights } from "../../core/recipe/edit-contexts.ts";
import { formatPercent } from "../../core/wording.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { editContext } from "../../state/recipe/edits.ts";
import { useDescription, useFile, useWeighting } from "../../state/hooks.ts";
import { FileMarkers } from "../markers/FileMarkers.tsx";
import { classes } from "../ui/classes.ts";
import { ColumnRow } from "./ColumnRow.tsx";
import styles from "./columns.module.css";

const ROW_HEIGHT_PX = 62;
const KINDS_HEIGHT_PX = 17;
const OVERSCAN_ROWS = 10;

interface Listed extends ColumnDescription {
  place: number;
}

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const helper = createColumnHelper<typeof features, Listed>();
const HEADINGS = helper.columns([
  helper.accessor("name", { header: "Column", sortFn: sortFn_alphanumeric, sortDescFirst: false }),
  helper.accessor("missing", { header: "Missing", sortFn: sortFn_basic, sortDescFirst: true }),
]);

/** The table of missing cells by column, and the editor of their weights. */
export function ColumnPanel(): ReactNode {
  const { columns, countedUnder } = useDescription();
  const { weights, required } = useWeighting();
  const droppedColumns = useFile(useShallow(({ result }) => result.scores.result.droppedColumns));
  const [search, setSearch] = useState("");
  const data = useMemo(
    () =>
      columns
        .map((column, place) => ({ ...column, place }))
        .filter(({ name }) => looseName(name).includes(looseName(search))),
    [columns, search],
  );
  const table = useTable({ features, columns: HEADINGS, data, enableMultiSort: false });
  const { rows } = table.getRowModel();
  const hasKinds = useMemo(
    () => !countedUnder && columns.some(({ absent, nulls, nans, vanished }) => !vanished && absent + nulls + nans > 0),
    [columns, countedUnder],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX + (hasKinds ? KINDS_HEIGHT_PX : 0),
    overscan: OVERSCAN_ROWS,
  });

  useLayoutEffect(() => virtualizer.measure(), [virtualizer, hasKinds]);

  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const largest = weights.reduce((most, weight) => Math.max(most, weight), 1);
  const dropped = new Set(droppedColumns);

  return (
    <aside className={styles.columnPanel} aria-label="Columns and weights">
      <div className={styles.columnTools}>
        <div className="inline">
          <input
            type="search"
            className="field spacer"
            aria-label="Find a column"
            placeholder="Find a column"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <FileMarkers />
        </div>
        <div className={classes("inline", styles.weightShortcuts)}>
          <span className="muted spacer">Weight the columns that matter</span>
          <button
            type="button"
            className="button quiet small"
            title="Set every weight to 1"
            onClick={() => editContext(withAllWeights)}
          >
            All
          </button>
          <button
            type="button"
            className="button quiet small"
            title="Set every weight to 0"
            onClick={() => editContext((context) => withOnlyWeights(context, []))}
          >
            None
          </button>
        </div>
      </div>

      <div
        className={styles.columnTable}
        role="table"
        aria-label="Missing cells by column"
        aria-rowcount={rows.length + 1}
      >
        <div className={styles.columnHeadings} role="row" aria-rowindex={1}>
          {table.getFlatHeaders().map((header) => {
            const sorted = header.column.getIsSorted();
            const Arrow = sorted === "asc" ? ArrowUp : ArrowDown;
            return (
              <div key={header.id} role="columnheader" aria-sort={sorted ? (`${sorted}ending` as const) : "none"}>
                <button type="button" className="button quiet small" onClick={header.column.getToggleSortingHandler()}>
                  <table.FlexRender header={header} />
                  {sorted && <Arrow size={12} aria-hidden />}
                </button>
              </div>
            );
          })}
          <div role="columnheader" className="visually-hidden">
            Weight
          </div>
        </div>
        <div ref={scroller} className={styles.columnList} role="rowgroup" data-testid="column-list">
          <div style={{ height: virtualizer.getTotalSize() }} role="presentation">
            {virtualizer.getVirtualItems().map(({ index, start }) => {
              const column = rows[index]!.original;
              const { place } = column;
              return (
                <ColumnRow
                  key={column.name}
                  column={column}
                  place={place}
                  rowIndex={index + 2}
                  top={start}
                  weight={weights[place]!}
                  share={formatPercent(total > 0 ? weights[place]! / total : null)}
                  largest={largest}
                  required={required[place] === 1}
                  dropped={dropped.has(place)}
                  hasKinds={hasKinds}
                />
              );
            })}
          </div>
        </div>
      </div>
      {rows.length === 0 && <p className={classes(styles.noColumns, "muted")}>No column has that in its name.</p>}
    </aside>
  );
}
