import { type ReactNode, useMemo } from "react";
import type { RowWindow } from "../../engine/types.ts";
import { useGridTable } from "../../state/grid-columns.ts";
import { useStable } from "../ui/use-stable.ts";
import { layOut } from "./column-layout.ts";
import { GridHeader, HEADER_HEIGHT_PX } from "./GridHeader.tsx";
import type { OpenMenu } from "./GridMenus.tsx";
import { GridRow } from "./GridRow.tsx";
import { ROW_HEIGHT_PX } from "./scroll.ts";
import type { Selection } from "./use-selection.ts";
import type { Viewport } from "./use-viewport.ts";
import styles from "./rows.module.css";

interface Props {
  viewport: Viewport;
  selection: Selection;
  loaded: RowWindow | undefined;
  onMenu(menu: OpenMenu): void;
}

/** Draws the headings and the loaded rows, on a canvas of the size that the scroll bars stand for. */
export function GridCanvas({ viewport, selection, loaded, onMenu }: Props): ReactNode {
  const { columns } = useGridTable();
  const { arrangement, inView, widths, setWidths, offset } = viewport;
  const { starts, frozen, indent } = arrangement;
  const { cursor, range: selected } = selection;
  const height = viewport.height + HEADER_HEIGHT_PX;
  const loadedColumns = useStable(loaded?.columns);
  const [headerLayout, cellLayout] = useMemo(
    () => [layOut(inView, arrangement, columns), layOut(loadedColumns, arrangement, columns)],
    [inView, loadedColumns, arrangement, columns],
  );
  return (
    <div
      className={styles.canvas}
      role="presentation"
      style={{
        width: indent + starts.at(-1)!,
        height: viewport.canvasHeight + HEADER_HEIGHT_PX,
        ["--pinned" as string]: `${indent}px`,
        ["--frozen" as string]: `${starts[frozen]}px`,
      }}
    >
      <div className={styles.gridView} role="presentation" style={{ height }}>
        <GridHeader layout={headerLayout} widths={widths} setWidths={setWidths} onMenu={onMenu} />
        {loaded?.rows.map((row, index) => {
          const position = loaded.start + index;
          const top = HEADER_HEIGHT_PX + position * ROW_HEIGHT_PX - offset;
          if (top < 0 || top > height) return null;
          const isSelected = selected && position >= selected.start && position < selected.end;
          return (
            <GridRow
              key={position}
              row={row}
              position={position}
              top={top}
              cells={cellLayout}
              cursorSlot={cursor?.position === position ? cursor.column : undefined}
              firstSelected={isSelected ? selected.firstSlot : 0}
              endSelected={isSelected ? selected.endSlot : 0}
            />
          );
        })}
      </div>
    </div>
  );
}
