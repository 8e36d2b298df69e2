import type { ReactNode } from "react";
import type { ColumnProfile } from "../../core/profile/types.ts";
import type { CellTest } from "../../core/rows/focus.ts";
import { listed, plural, quoted } from "../../core/wording.ts";
import { addMarker } from "../../state/recipe/column-edits.ts";
import { focusOn } from "../../state/focus.ts";
import styles from "./profile.module.css";

interface Props {
  place: number;
  name: string;
  profile: ColumnProfile;
}

/** Disguised gaps, NaN, and values that do not fit the type: each with its rows, and its fix where it has one. */
export function ColumnIssues({ place, name, profile: { suspects, nans, misfits, topMisfits } }: Props): ReactNode {
  if (suspects.length + nans + misfits === 0) return null;
  const rowsLink = (count: number, test: CellTest, label: string): ReactNode => (
    <button
      type="button"
      className="link"
      title="Show these rows"
      onClick={() => focusOn({ cell: { column: place, test } }, `${name} ${label}`)}
    >
      {plural(count, "cell")}
    </button>
  );
  const fix = (marker: string): ReactNode => (
    <button
      type="button"
      className="button small"
      aria-label={`Count ${marker} as missing`}
      onClick={() => addMarker(place, marker)}
    >
      Count as missing
    </button>
  );
  return (
    <ul className={styles.columnIssues} aria-label="Suspicious values">
      {suspects.length > 1 && (
        <li>
          <button
            type="button"
            className="button small primary"
            onClick={() => addMarker(place, ...suspects.map(({ value }) => value))}
          >
            Count all {suspects.length} as missing
          </button>
        </li>
      )}
      {suspects.map(({ value, count }) => (
        <li key={value}>
          <p>
            {quoted(value)} in {rowsLink(count, { is: "text", text: value }, `is ${value}`)} may stand for a missing
            value.
          </p>
          {fix(value)}
        </li>
      ))}
      {nans > 0 && (
        <li>
          <p>NaN in {rowsLink(nans, { is: "nan" }, "is NaN")} makes the sum, mean, min and max NaN.</p>
          {fix("NaN")}
        </li>
      )}
      {misfits > 0 && (
        <li>
          <p>
            {rowsLink(misfits, { is: "misfit" }, "has the wrong type")} of the wrong type or unit{" "}
            {misfits === 1 ? "is" : "are"} left out of the statistics:{" "}
            {listed(
              topMisfits.map(({ value }) => quoted(value)),
              topMisfits.length,
              3,
            )}
            .
          </p>
        </li>
      )}
    </ul>
  );
}
