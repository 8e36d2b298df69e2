import { memo, type ReactNode, useEffect, useRef } from "react";
import { formatCount, formatPercent } from "../../core/wording.ts";
import { useColumnNames, useIsSummary } from "../../state/hooks.ts";
import { slideTo, weightEdit } from "../../state/recipe/sliders.ts";
import { showColumn } from "../../state/store.ts";
import { classes } from "../ui/classes.ts";
import { NumberField } from "../ui/NumberField.tsx";
import { MiniProfile } from "./MiniProfile.tsx";
import { type ListedColumn, missingShareOf, typeLabelOf } from "./use-column-table.ts";
import { useDistinctSign } from "./use-distinct-sign.ts";
import styles from "./column-table.module.css";

interface Props extends ListedColumn {
  index: number;
  top: number;
  isRequired: boolean;
  isSelected: boolean;
  takesFocus: boolean;
  measure(row: Element | null): void;
  onTick(index: number, isOn: boolean, isRange: boolean): void;
}

export const ColumnTableRow = memo(function ColumnTableRow(props: Props): ReactNode {
  const { place, column, profile, weight, index, top, isRequired, isSelected, takesFocus, measure, onTick } = props;
  const { name, missing, vanished } = column;
  const names = useColumnNames();
  const hasProfile = !useIsSummary() && !vanished;
  const sign = useDistinctSign(place);
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (takesFocus && document.activeElement === document.body) opener.current?.focus({ preventScroll: true });
  }, [takesFocus]);
  return (
    <div
      ref={measure}
      role="row"
      className={classes(styles.row, isSelected && styles.selected, "digits")}
      style={{ top }}
      aria-rowindex={index + 2}
      data-index={index}
    >
      <div role="cell">
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          checked={isSelected}
          onChange={({ target, nativeEvent }) => onTick(index, target.checked, (nativeEvent as MouseEvent).shiftKey)}
        />
      </div>
      <div role="rowheader">
        {hasProfile ? (
          <button
            ref={opener}
            type="button"
            className="link"
            aria-label={`Profile of ${name}`}
            onClick={() => showColumn(place)}
          >
            {name}
          </button>
        ) : (
          name
        )}{" "}
        {isRequired && <span className="tag">required</span>}{" "}
        {Boolean(profile?.suspects.length) && <span className="tag missing-text">disguised gaps?</span>}
      </div>
      <div role="cell" className="muted">
        {typeLabelOf(props)}
      </div>
      <div role="cell" className={missing > 0 ? undefined : "muted"}>
        {formatCount(missing)}
      </div>
      <div role="cell" className={missing > 0 ? "missing-text" : "muted"}>
        {formatPercent(missingShareOf(column))}
      </div>
      <div role="cell">{profile ? `${sign} ${formatCount(profile.distinct)}`.trim() : "–"}</div>
      <div role="cell">
        <MiniProfile place={place} barsOnly />
      </div>
      <div role="cell">
        <NumberField
          label={`Weight given to ${name}`}
          value={weight}
          onChange={(value) => slideTo(weightEdit(names, name), value)}
        />
      </div>
    </div>
  );
});
