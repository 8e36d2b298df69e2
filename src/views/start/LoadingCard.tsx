import type { ReactNode } from "react";
import { formatBytes, formatPercent, plural } from "../../core/wording.ts";
import { withIntake } from "../../state/intake/on-demand.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { ProgressBar } from "../ui/ProgressBar.tsx";
import styles from "./start.module.css";

export function LoadingCard(): ReactNode {
  const loading = useStore((state) => state.loading);
  if (!loading) return null;
  const { task = "Opening", done = 0, rows, completeCells } = loading.progress ?? {};
  return (
    <div className={classes(styles.loading, "stack")}>
      <div className="inline">
        <strong className="clipped">{loading.name}</strong>
        <span className="muted spacer">{loading.size !== undefined && formatBytes(loading.size)}</span>
        <button
          type="button"
          className="button small"
          onClick={() => withIntake(({ cancelLoading }) => cancelLoading())}
        >
          Cancel
        </button>
      </div>
      <ProgressBar label={task} done={done} />
      <div className="inline muted digits">
        <span className="spacer">{rows === undefined ? `${task}…` : `${task}: ${plural(rows, "row")}`}</span>
        {completeCells !== undefined && <span>{formatPercent(completeCells)} complete so far</span>}
      </div>
    </div>
  );
}
