import { type ReactNode, useMemo } from "react";
import { withRequired, withWeight } from "../../core/recipe/edit-contexts.ts";
import { formatCount, plural } from "../../core/wording.ts";
import { changeColumnTableView, useColumnTableView } from "../../state/column-table.ts";
import { useColumnNames, useWeighting } from "../../state/hooks.ts";
import { editContext } from "../../state/recipe/edits.ts";
import { ColumnMarkers } from "../markers/ColumnMarkers.tsx";
import { NumberField } from "../ui/NumberField.tsx";
import { Popup } from "../ui/Popup.tsx";

/** Edits all the selected columns at once, each edit as one undo. */
export function SelectionBar({ listed, listedAndSelected }: { listed: number; listedAndSelected: number }): ReactNode {
  const names = useColumnNames();
  const { selected } = useColumnTableView();
  const { weights, required } = useWeighting();
  const places = useMemo(() => names.flatMap((name, place) => (selected.has(name) ? place : [])), [names, selected]);
  if (places.length === 0) {
    return (
      <span className="muted">
        {listed < names.length && `${formatCount(listed)} of `}
        {plural(names.length, "column")}. Select several to change them together.
      </span>
    );
  }
  const chosen = places.map((place) => names[place]!);
  const weight = weights[places[0]!];
  const areRequired = places.every((place) => required[place] === 1);
  const unlisted = places.length - listedAndSelected;
  return (
    <>
      <strong className="digits">
        {formatCount(places.length)} selected{unlisted > 0 && ` (${formatCount(unlisted)} not listed)`}
      </strong>
      <span className="inline">
        <span className="muted">Weight</span>
        <NumberField
          label="Weight of the selected columns"
          value={places.every((place) => weights[place] === weight) ? weight : undefined}
          onChange={(value) => editContext((context) => withWeight(context, names, chosen, value))}
        />
      </span>
      <button
        type="button"
        className="button small"
        title="A row that lacks a required column scores 0"
        aria-pressed={areRequired}
        onClick={() => editContext((context) => withRequired(context, names, chosen, !areRequired))}
      >
        Required
      </button>
      <Popup
        label="Missing values of the selected columns"
        trigger={
          <button type="button" className="button small">
            Set missing values…
          </button>
        }
      >
        <ColumnMarkers places={places} />
      </Popup>
      <button type="button" className="link" onClick={() => changeColumnTableView({ selected: new Set() })}>
        Clear selection
      </button>
    </>
  );
}
