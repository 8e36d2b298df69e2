import { ChevronLeft, ChevronRight } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import type { OldAndNew } from "../../core/compare/types.ts";
import type { Cell } from "../../core/table/table.ts";
import { formatCount, plural, shortened } from "../../core/wording.ts";
import type { ChangeKind, RowChange, RowChanges } from "../../engine/changes/row-changes.ts";
import { useTask } from "../../state/compare/use-task.ts";
import { goToRow, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import { Segments } from "../ui/Segments.tsx";
import { TaskStatus } from "./TaskStatus.tsx";
import styles from "./compare.module.css";

const PAGE_ROWS = 25;
const MOST_COLUMNS = 40;
const LONGEST_TEXT = 400;
const KINDS = { changed: "Changed", added: "Added", removed: "Removed" } as const;

const Text = ({ cell }: { cell: Cell }): ReactNode => (cell?.trim() ? shortened(cell, LONGEST_TEXT) : <i>empty</i>);

function Row({ row, shownSide }: { row: RowChange; shownSide: "old" | "new" }): ReactNode {
  const own = row.rows[shownSide];
  return (
    <tr>
      <td className={classes("muted digits", styles.rowNumber)}>
        {own === undefined ? (
          formatCount((row.rows.new ?? row.rows.old)! + 1)
        ) : (
          <button type="button" className="link" title="Go to this row in the grid" onClick={() => goToRow(own)}>
            {formatCount(own + 1)}
          </button>
        )}
      </td>
      {row.key.map((cell, at) => (
        <th key={at} scope="row">
          <Text cell={cell} />
        </th>
      ))}
      {(row.new ?? row.old)!.map((cell, at) =>
        row.differs[at] ? (
          <td key={at}>
            <del>
              <Text cell={row.old![at]} />
            </del>{" "}
            <span className="muted">→</span>{" "}
            <ins>
              <Text cell={cell} />
            </ins>
          </td>
        ) : (
          <td key={at} className={row.old && row.new ? "muted" : undefined}>
            {cell && shortened(cell, LONGEST_TEXT)}
          </td>
        ),
      )}
    </tr>
  );
}

/** The places of the columns to show. For changed rows, those that changed most often come first. */
function columnsToShow({ columns }: RowChanges, kind: ChangeKind, changedIn: number | undefined): number[] {
  const rank = (at: number): number => (kind !== "changed" ? 0 : at === changedIn ? Infinity : columns[at]!.changed);
  return [...columns.keys()].toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_COLUMNS);
}

export const ChangedRows = memo(function ChangedRows({
  ids,
  changes,
}: {
  ids: OldAndNew<number>;
  changes: RowChanges;
}): ReactNode {
  const { counts } = changes;
  const kinds = Object.keys(KINDS) as ChangeKind[];
  const [view, setView] = useState<{ kind: ChangeKind; changedIn?: number | undefined; start: number }>({
    kind: kinds.find((kind) => counts[kind] > 0) ?? "changed",
    start: 0,
  });
  const { kind, changedIn, start } = view;
  const shownSide = useStore((state) => (state.activeId === ids.new ? "new" : "old"));
  const task = useTask(JSON.stringify(view), async ({ signal }) => {
    const columns = columnsToShow(changes, kind, changedIn);
    return { kind, columns, rows: await changes.window({ ...view, end: start + PAGE_ROWS, columns }, signal) };
  });
  const page = task.last;
  const total = changedIn === undefined ? counts[kind] : changes.columns[changedIn]!.changed;
  const changed = columnsToShow(changes, "changed", undefined).filter((at) => changes.columns[at]!.changed > 0);
  return (
    <>
      <div className={styles.bar}>
        <Segments
          label="Kind of change"
          value={kind}
          options={kinds.map((each) => [each, `${KINDS[each]} ${formatCount(counts[each])}`])}
          onChange={(chosen) => setView({ kind: chosen, start: 0 })}
        />
        <span className="muted spacer">{formatCount(counts.unchanged)} unchanged</span>
        {total > PAGE_ROWS && (
          <span className="inline muted digits">
            {formatCount(start + 1)}–{formatCount(Math.min(total, start + PAGE_ROWS))} of {formatCount(total)}
            <IconButton
              small
              icon={ChevronLeft}
              label="Previous rows"
              disabled={start === 0}
              onClick={() => setView({ ...view, start: start - PAGE_ROWS })}
            />
            <IconButton
              small
              icon={ChevronRight}
              label="Next rows"
              disabled={start + PAGE_ROWS >= total}
              onClick={() => setView({ ...view, start: start + PAGE_ROWS })}
            />
          </span>
        )}
      </div>
      {changes.warnings.length > 0 && (
        <p className="missing-text">{changes.warnings.map(({ message }) => message).join(" ")}</p>
      )}
      {kind === "changed" && changed.length > 0 && (
        <div className={styles.names} role="group" aria-label="Changes by column">
          <span className="muted">Changed in</span>
          {changed.map((at) => (
            <button
              key={at}
              type="button"
              className="button small"
              aria-pressed={at === changedIn}
              onClick={() => setView({ kind, changedIn: at === changedIn ? undefined : at, start: 0 })}
            >
              <Name text={changes.columns[at]!.column} />{" "}
              <span className={styles.count}>{formatCount(changes.columns[at]!.changed)}</span>
            </button>
          ))}
        </div>
      )}
      <TaskStatus task={task} name="Reading rows" isQuiet />
      {page?.rows.length === 0 && <p className="muted">No row was {page.kind}.</p>}
      {page && page.rows.length > 0 && (
        <div className={styles.rows} tabIndex={0} role="group" aria-label="Rows that differ">
          <table aria-label={`${KINDS[page.kind]} rows`}>
            <thead>
              <tr>
                {["Row", ...changes.key, ...page.columns.map((at) => changes.columns[at]!.column)].map((name, at) => (
                  <th key={at} scope="col" className={at === 0 ? styles.rowNumber : undefined}>
                    <Name text={name} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {page.rows.map((row) => (
                <Row key={`${row.rows.old} ${row.rows.new}`} row={row} shownSide={shownSide} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {changes.columns.length > MOST_COLUMNS && (
        <p className="muted">
          Not shown: {plural(changes.columns.length - MOST_COLUMNS, "more column")}. The export has every change.
        </p>
      )}
    </>
  );
});
