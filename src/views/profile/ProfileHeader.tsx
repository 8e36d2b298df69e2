import { ArrowLeft, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useGridTable } from "../../state/grid-columns.ts";
import { useCounted } from "../../state/query/stage.ts";
import { showAllColumns, showColumn } from "../../state/store.ts";
import { ColumnSelect } from "../ui/ColumnSelect.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { useColumnTable } from "./use-column-table.ts";
import styles from "./profile.module.css";

/** Apart, because the table's order may follow the weights, which change all through a drag. */
function Neighbours({ place }: { place: number }): ReactNode {
  const order = useColumnTable()
    .getRowModel()
    .rows.flatMap(({ original }) => (original.column.vanished ? [] : original.place));
  const at = order.indexOf(place);
  return (
    <>
      {(
        [
          ["Previous column", ChevronLeft, order[at - 1]],
          ["Next column", ChevronRight, order[at + 1]],
        ] as const
      ).map(([label, icon, other]) => (
        <IconButton
          key={label}
          icon={icon}
          label={label}
          small
          aria-disabled={other === undefined}
          onClick={() => other !== undefined && showColumn(other)}
        />
      ))}
    </>
  );
}

export function ProfileHeader({ place }: { place: number }): ReactNode {
  const { name, isNew } = useGridTable().columns[place]!;
  const { label } = useCounted();
  const back = useRef<HTMLButtonElement>(null);
  // The row that opened the profile is gone, and took the focus with it.
  useEffect(() => void (document.activeElement === document.body && back.current!.focus()), []);
  return (
    <div className={styles.profileHeader}>
      <button ref={back} type="button" className="button small" onClick={showAllColumns}>
        <ArrowLeft size={13} aria-hidden /> All columns
      </button>
      <h2>{name}</h2>
      {label && (
        <span className="tag" title="The switch above the rows chooses the table">
          {label}
        </span>
      )}
      <ColumnSelect label="Column to profile" value={isNew ? undefined : place} onChange={showColumn} />
      <Neighbours place={place} />
    </div>
  );
}
