import { memo, type ReactNode } from "react";
import { showColumn } from "../../state/store.ts";
import { MiniProfile } from "../profile/MiniProfile.tsx";
import { classes } from "../ui/classes.ts";
import { TypeIcon } from "../ui/TypeIcon.tsx";
import type { ColumnLayout } from "./column-widths.ts";
import styles from "./rows.module.css";

interface Props {
  headers: readonly { getResizeHandler(): (event: unknown) => void }[];
  layout: readonly ColumnLayout[];
}

export const GridHeader = memo(function GridHeader({ headers, layout }: Props): ReactNode {
  return (
    <div className={classes(styles.gridRow, styles.gridHeader)} role="row" aria-rowindex={1}>
      <div className={styles.pinned} role="presentation">
        {["Row", "Score", "Fields"].map((title, at) => (
          <div key={title} role="columnheader" aria-colindex={at + 1}>
            {title}
          </div>
        ))}
      </div>
      {layout.map(({ place, column: { name, vanished }, left, width, isDropped }, at) => {
        const resize = headers[at]!.getResizeHandler();
        return (
          <div
            key={place}
            role="columnheader"
            className={styles.heading}
            aria-colindex={place + 4}
            title={name}
            style={{ left, width }}
          >
            <button type="button" className="plain" tabIndex={-1} disabled={vanished} onClick={() => showColumn(place)}>
              <span className={styles.headingName}>
                <TypeIcon column={place} />
                <span className={classes("clipped", isDropped && "dropped")}>{name}</span>
              </span>
              <MiniProfile place={place} />
            </button>
            <span className={styles.resizer} title="Drag to resize" onMouseDown={resize} onTouchStart={resize} />
          </div>
        );
      })}
    </div>
  );
});
