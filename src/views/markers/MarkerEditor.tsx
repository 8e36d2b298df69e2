import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "../../core/wording.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { useFile } from "../../state/hooks.ts";
import { classes } from "../ui/classes.ts";
import { IconButton } from "../ui/IconButton.tsx";
import styles from "./markers.module.css";

interface Props {
  /** The columns whose markers are shown, with their counts added up. */
  columns: readonly ColumnDescription[];
  onChange(change: (markers: readonly string[]) => string[]): void;
  onReset: (() => void) | undefined;
}

function countMarkers(columns: Props["columns"]): [marker: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { markers, markerCounts } of columns) {
    markers.forEach((marker, at) => counts.set(marker, (counts.get(marker) ?? 0) + markerCounts[at]!));
  }
  return [...counts].toSorted((a, b) => b[1] - a[1]);
}

export function MarkerEditor({ columns, onChange, onReset }: Props): ReactNode {
  const [typed, setTyped] = useState("");
  // An edit starts from the lists on screen, so it must wait until they reflect the one before.
  const isReady = useFile(({ result, history }) => result.request === history.current.request);
  const counted = countMarkers(columns);
  const sum = (count: (column: ColumnDescription) => number): number =>
    columns.reduce((total, column) => total + count(column), 0);
  const absent = sum((column) => column.absent);
  const nulls = sum((column) => column.nulls);
  const empty =
    sum((column) => column.missing) - absent - nulls - counted.reduce((total, [, count]) => total + count, 0);
  const kinds = [
    ["Empty", empty],
    ["Null", nulls],
    ["Absent from the record", absent],
    ["NaN: a number, so not missing", sum((column) => column.nans)],
  ] as const;
  const removal = (marker: string): ReactNode => (
    <IconButton
      icon={X}
      label={`Stop counting ${marker} as missing`}
      small
      onClick={() => isReady && onChange((markers) => markers.filter((each) => each !== marker))}
    />
  );
  const unused = counted.filter(([, count]) => count === 0).map(([marker]) => marker);
  const isEverywhere = (marker: string): boolean => columns.every(({ markers }) => markers.includes(marker));
  const unusedGroups = [
    ["Also counted as missing, but not found here", unused.filter(isEverywhere)],
    ["Counted only in some columns, such as those of numbers", unused.filter((marker) => !isEverywhere(marker))],
  ] as const;

  return (
    <div className="stack" aria-busy={!isReady}>
      <ul className={classes(styles.markerCounts, "digits")} aria-label="Missing cells by kind">
        {kinds.map(
          ([label, count]) =>
            (count > 0 || label === "Empty") && (
              <li key={label}>
                <span className="spacer">{label}</span> <span className={styles.fixedCount}>{formatCount(count)}</span>
              </li>
            ),
        )}
        {counted
          .filter(([, count]) => count > 0)
          .map(([marker, count]) => (
            <li key={marker}>
              <code className="clipped spacer">{marker}</code> {formatCount(count)} {removal(marker)}
            </li>
          ))}
      </ul>
      <form
        className="inline"
        onSubmit={(event) => {
          event.preventDefault();
          onChange((markers) => [...new Set([...markers, typed.trim()])]);
          setTyped("");
        }}
      >
        <input
          type="text"
          className="field spacer"
          aria-label="New missing value"
          placeholder="Another value, such as -999"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button type="submit" className="button" disabled={typed.trim() === "" || !isReady}>
          Add
        </button>
      </form>
      {unusedGroups.map(
        ([title, markers]) =>
          markers.length > 0 && (
            <div key={title}>
              <p className={classes("muted", styles.unusedTitle)}>{title}</p>
              <ul className={styles.unusedMarkers}>
                {markers.map((marker) => (
                  <li key={marker} className="chip">
                    <code className="clipped">{marker}</code> {removal(marker)}
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
      {onReset && (
        <div className="actions">
          <button type="button" className="link" onClick={onReset}>
            Go back to the defaults
          </button>
        </div>
      )}
    </div>
  );
}
