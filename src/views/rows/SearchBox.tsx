import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/wording.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { gridSteps } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { cancelRowTask, searchFor } from "../../state/search.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { TaskProgress } from "../ui/TaskProgress.tsx";
import styles from "./search.module.css";

/** The count of matching rows, or how far the search, a filter or the sort has got. */
function Outcome(): ReactNode {
  const order = useStore((state) => state.rowOrder);
  const args = { ...order, steps: useStore(gridSteps) };
  const { data: count, progress, error } = useQuery("shownCount", args, { isLive: true, showsError: true });
  if (progress) {
    return (
      <div className={styles.progress}>
        <TaskProgress progress={progress} onCancel={() => cancelRowTask(progress.task)} />
      </div>
    );
  }
  // The grid shows the error of a filter.
  if (!order.search || count === undefined) return (order.search ?? order.sort) && error;
  return <data value={count}>{`${formatCount(count)} ${count === 1 ? "row matches" : "rows match"}`}</data>;
}

export function SearchBox(): ReactNode {
  const { names, order, columns } = useGridTable();
  const search = useStore(({ rowOrder }) => rowOrder.search);
  const readsCells = useStore(({ rowOrder: { sort, chips } }) =>
    Boolean(sort ?? chips?.some(({ focus }) => focus.condition)),
  );
  // The column outlasts an emptied box, but not the names that it was chosen among.
  const [chosen, setChosen] = useState<string>();
  const column = search ? search.column : order.find((place) => names[place] === chosen);
  return (
    <div role="search" className={styles.search}>
      <input
        type="search"
        className={classes("field small", styles.text)}
        aria-label="Search rows"
        placeholder="Search rows"
        value={search?.text ?? ""}
        onChange={({ target }) => searchFor(target.value, column)}
      />
      {(search ?? column) !== undefined && (
        <select
          className={classes("field small", styles.scope)}
          aria-label="Column to search"
          value={column ?? -1}
          onChange={({ target: { value } }) => {
            setChosen(names[Number(value)]);
            searchFor(search?.text ?? "", value === "-1" ? undefined : Number(value));
          }}
        >
          <option value={-1}>All columns</option>
          {order.map(
            (place) =>
              !columns[place]!.vanished && (
                <option key={place} value={place}>
                  {names[place]}
                </option>
              ),
          )}
        </select>
      )}
      <div className={classes("muted", styles.outcome)} aria-live="polite">
        {(search || readsCells) && <Outcome />}
      </div>
    </div>
  );
}
