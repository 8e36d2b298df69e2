import { ArrowLeftRight } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { OldAndNew } from "../../core/compare/types.ts";
import { chooseFiles } from "../../state/compare/choice.ts";
import { fileById, fileLabel, getState, useStore } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import styles from "./compare.module.css";

const choose = (ids: OldAndNew<number>): void => chooseFiles(fileById(ids.old)!, fileById(ids.new)!);

/** The file on screen is always one of the two. The other can be chosen, and the two can change places. */
export function FileChoice({ ids, children }: { ids: OldAndNew<number>; children?: ReactNode }): ReactNode {
  const activeId = useStore((state) => state.activeId);
  const names = useStore(useShallow(({ files }) => files.map(({ id }) => fileLabel(id))));
  const files = getState().files.map(({ id }, at) => ({ id, name: names[at]! }));
  const sideOf = (side: "old" | "new", label: string): ReactNode => (
    <span className={classes("inline", styles.side)}>
      <span className={classes("muted", styles.swatch, side === "old" ? styles.old : styles.new)}>{label}</span>
      {ids[side] === activeId || files.length === 2 ? (
        <strong className="clipped">
          <Name text={fileLabel(ids[side])} />
        </strong>
      ) : (
        <select
          className="field small"
          aria-label={`${label} file`}
          value={ids[side]}
          onChange={({ target }) => choose({ ...ids, [side]: Number(target.value) })}
        >
          {files.map(
            ({ id, name }) =>
              id !== activeId && (
                <option key={id} value={id}>
                  {name}
                </option>
              ),
          )}
        </select>
      )}
    </span>
  );
  return (
    <div className={styles.bar}>
      {sideOf("old", "Old")}
      <IconButton
        small
        icon={ArrowLeftRight}
        label="Swap old and new"
        onClick={() => choose({ old: ids.new, new: ids.old })}
      />
      {sideOf("new", "New")}
      <span className="spacer" />
      {children}
    </div>
  );
}
