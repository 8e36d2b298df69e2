import type { ReactNode } from "react";
import { columnSettings } from "../../core/gaps/rules.ts";
import { plural } from "../../core/wording.ts";
import { useColumnNames, useDescription, useIsSummary, useRecipe } from "../../state/hooks.ts";
import { changeMarkers } from "../../state/recipe/column-edits.ts";
import { FixedMarkers } from "./FixedMarkers.tsx";
import { MarkerEditor } from "./MarkerEditor.tsx";

/** Edits the missing values of one column or of several. */
export function ColumnMarkers({ places }: { places: readonly number[] }): ReactNode {
  const all = useDescription().columns;
  const inFile = places.filter((place) => !all[place]!.vanished);
  const columns = inFile.map((place) => all[place]!);
  const settings = columnSettings({ columns: useRecipe((recipe) => recipe.columns) }, useColumnNames());
  const hasOwn = inFile.some((place) => settings.get(place)?.missing);
  if (useIsSummary()) return <FixedMarkers markers={[...new Set(columns.flatMap(({ markers }) => markers))]} />;
  return (
    <>
      <h3 className="muted">Missing in {columns.length === 1 ? "this column" : plural(columns.length, "column")}</h3>
      <MarkerEditor
        columns={columns}
        onChange={(change) => changeMarkers(inFile, change)}
        onReset={hasOwn ? () => changeMarkers(inFile, () => undefined) : undefined}
      />
    </>
  );
}
