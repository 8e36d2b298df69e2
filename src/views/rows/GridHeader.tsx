import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { ChevronDown, Pin } from "lucide-react";
import { type Dispatch, memo, type ReactNode, type SetStateAction, useMemo } from "react";
import type { RowView } from "../../engine/types.ts";
import { useGridView } from "../../state/grid-view.ts";
import { gridSteps } from "../../state/query/rows.ts";
import { useQuery } from "../../state/query/use-query.ts";
import { showProfile, useStore } from "../../state/store.ts";
import { MiniProfile, ProfileBars } from "../profile/MiniProfile.tsx";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Name } from "../ui/Name.tsx";
import { TypeIcon } from "../ui/TypeIcon.tsx";
import type { ColumnLayout } from "./column-layout.ts";
import { NARROWEST_PX, WIDEST_PX, widthForName, widthKey, type Widths, withinLimits } from "./column-widths.ts";
import { type OpenMenu, under } from "./GridMenus.tsx";
import { SortButton } from "./SortButton.tsx";
import styles from "./rows.module.css";

export const HEADER_HEIGHT_PX = 52;
/** The pause lets the rows come first, and a scroll pass by. */
const PROFILING = { keepsLast: true, showsError: true, delayMs: 300 };
const NO_ROWS: RowView[] = [];

const features = tableFeatures({ columnSizingFeature, columnResizingFeature });
const helper = createColumnHelper<typeof features, RowView>();

export const headingId = (place: number): string => `heading-${place}`;

interface Props {
  layout: readonly ColumnLayout[];
  widths: Widths;
  setWidths: Dispatch<SetStateAction<Widths>>;
  onMenu(menu: OpenMenu): void;
}

export const GridHeader = memo(function GridHeader({ layout, widths, setWidths, onMenu }: Props): ReactNode {
  const pinned = useGridView((view) => view.pinned);
  const sort = useStore((state) => state.rowOrder.sort);
  const written = layout.flatMap(({ place, column }) => (column.isWritten ? place : []));
  const args = { columns: written, steps: useStore(gridSteps) };
  const profiles = useQuery("shownProfiles", written.length > 0 ? args : undefined, PROFILING).data?.profiles;
  const columns = useMemo(
    () =>
      helper.columns(
        layout.map(({ column: { firstName } }) =>
          helper.display({
            id: widthKey(firstName),
            size: widthForName(firstName),
            minSize: NARROWEST_PX,
            maxSize: WIDEST_PX,
          }),
        ),
      ),
    [layout],
  );
  const headers = useTable({
    features,
    columns,
    data: NO_ROWS,
    columnResizeMode: "onChange",
    state: { columnSizing: widths },
    onColumnSizingChange: (change) =>
      setWidths((old) => withinLimits(typeof change === "function" ? change(old) : change)),
  }).getFlatHeaders();

  const heading = ({
    at,
    place,
    slot,
    column: { name, firstName, vanished, isWritten, type },
    left,
    width,
    isDropped,
  }: ColumnLayout): ReactNode => {
    const resize = headers[at]!.getResizeHandler();
    return (
      <div
        key={place}
        id={headingId(place)}
        role="columnheader"
        className={styles.heading}
        aria-label={name}
        aria-colindex={slot + 4}
        aria-sort={sort?.column === place ? (sort.descending ? "descending" : "ascending") : undefined}
        title={name === firstName ? name : `${name}, renamed from ${firstName}`}
        style={{ left, width }}
        onContextMenu={(event) => {
          event.preventDefault();
          onMenu({ kind: "column", place, x: event.clientX, y: event.clientY });
        }}
      >
        <button
          type="button"
          className="plain"
          tabIndex={-1}
          disabled={vanished}
          onClick={() => showProfile(firstName)}
        >
          <span className={styles.headingName}>
            {pinned.includes(firstName) ? (
              <Pin className="muted" size={13} aria-hidden />
            ) : (
              <TypeIcon column={place} type={isWritten ? (profiles?.get(place)?.reading.type ?? type) : undefined} />
            )}
            <Name text={name} className={classes(isDropped && "dropped")} />
          </span>
        </button>
        <div className={styles.headingTools}>
          {isWritten ? <ProfileBars profile={profiles?.get(place)} /> : <MiniProfile place={place} />}
          <SortButton column={place} />
          <IconButton
            icon={ChevronDown}
            label={`Menu of ${name}`}
            aria-haspopup="menu"
            tabIndex={-1}
            small
            onClick={({ currentTarget }) => onMenu({ kind: "column", place, ...under(currentTarget) })}
          />
        </div>
        <span className={styles.resizer} title="Drag to resize" onMouseDown={resize} onTouchStart={resize} />
      </div>
    );
  };
  return (
    <div className={classes(styles.gridRow, styles.gridHeader)} role="row" aria-rowindex={1}>
      <div className={styles.pinned} role="presentation">
        {["Row", "Score", "Fields"].map((title, at) => (
          <div key={title} role="columnheader" aria-colindex={at + 1}>
            {title}
          </div>
        ))}
        {layout.filter(({ isFrozen }) => isFrozen).map(heading)}
      </div>
      {layout.filter(({ isFrozen }) => !isFrozen).map(heading)}
    </div>
  );
});
