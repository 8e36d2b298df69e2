import { ChevronDown, ChevronUp, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatCount, formatScore } from "../../core/wording.ts";
import { showRecord } from "../../state/grid-view.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { gridSteps } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { CellText } from "./CellText.tsx";
import { OldValue } from "./OldValue.tsx";
import { useFoundColumns } from "./use-found-columns.ts";
import cellStyles from "../ui/cell.module.css";
import styles from "./column-lists.module.css";

const PAGE_FIELDS = 200;

interface Props {
  position: number;
  /** The place of the cursor's column. */
  column: number | undefined;
  onMove(position: number): void;
  focusGrid(): void;
}

/** One row with all its fields, hidden ones too, each under its whole name. */
export function RecordForm({ position, column, onMove, focusGrid }: Props): ReactNode {
  const { names, columns } = useGridTable();
  const { typed, setTyped, found } = useFoundColumns();
  const [listed, setListed] = useState(PAGE_FIELDS);
  const order = useStore((state) => state.rowOrder);
  const range = {
    ...order,
    start: position,
    end: position + 1,
    columns: found.slice(0, listed),
    steps: useStore(gridSteps),
  };
  const { data, isBusy } = useQuery("rows", range, { isLive: true, keepsLast: true });
  const row = data?.rows[0];

  const current = useRef<HTMLDivElement>(null);
  const hasRow = row !== undefined;
  useEffect(() => void current.current?.scrollIntoView({ block: "nearest" }), [column, hasRow]);
  const close = (): void => {
    showRecord(false);
    focusGrid();
  };

  return (
    <section className={styles.record} aria-label="Record" aria-busy={isBusy}>
      <div className={styles.recordTools}>
        <strong title={row && `Score ${formatScore(row.score)}`}>
          {row ? `Row ${formatCount(row.row + 1)}` : "No row"}
        </strong>
        {row?.kept === false && <span className="tag">rejected</span>}
        <input
          type="search"
          className="field small"
          aria-label="Find a field"
          placeholder="Find a field"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <IconButton
          icon={ChevronUp}
          label="Previous row"
          small
          aria-disabled={position === 0}
          onClick={() => onMove(position - 1)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next row"
          small
          aria-disabled={position + 1 >= (data?.total ?? 0)}
          onClick={() => onMove(position + 1)}
        />
        <IconButton icon={X} label="Close the record" small onClick={close} />
      </div>
      <div className={styles.fields} role="group" aria-label="Fields" tabIndex={0}>
        <dl>
          {row &&
            data.columns.map((place, at) => (
              <div key={place} ref={place === column ? current : undefined} aria-current={place === column}>
                <dt className={classes("muted", columns[place]?.isDropped && "dropped")}>{names[place]}</dt>
                <dd
                  className={classes(cellStyles.cell, styles.value)}
                  data-state={row.states[at]}
                  data-invalid={row.reasons?.[at] && ""}
                >
                  <CellText cell={row.cells[at]} state={row.states[at]!} column={place} />
                </dd>
                {row.olds?.[at] !== undefined && (
                  <dd className="muted hint">
                    <OldValue old={row.olds[at]} />
                  </dd>
                )}
                {row.reasons?.[at] && <dd className="invalid-text hint">Invalid: {row.reasons[at]}</dd>}
              </div>
            ))}
        </dl>
        {found.length === 0 && <p className="muted">No field has such a name.</p>}
        {found.length > listed && (
          <button type="button" className="link" onClick={() => setListed(listed + PAGE_FIELDS)}>
            Show more fields
          </button>
        )}
      </div>
    </section>
  );
}
