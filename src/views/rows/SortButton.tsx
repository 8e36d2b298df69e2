import { ArrowDown, ArrowUp, ArrowUpDown } from "lucide-react";
import type { ReactNode } from "react";
import { useGridTable } from "../../state/grid-columns.ts";
import { cycleSort } from "../../state/search.ts";
import { useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import styles from "./search.module.css";

export function SortButton({ column }: { column: number }): ReactNode {
  const name = useGridTable().names[column];
  const descending = useStore(({ rowOrder: { sort } }) => (sort?.column === column ? sort.descending : undefined));
  const [Icon, title] =
    descending === undefined
      ? [ArrowUpDown, "Sort ascending"]
      : descending
        ? [ArrowDown, "Sorted descending. Click for file order"]
        : [ArrowUp, "Sorted ascending. Click for descending"];
  return (
    <button
      type="button"
      className={classes("plain", styles.sort)}
      aria-label={`Sort by ${name}`}
      aria-pressed={descending !== undefined}
      title={title}
      tabIndex={-1}
      onClick={() => cycleSort(column)}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}
