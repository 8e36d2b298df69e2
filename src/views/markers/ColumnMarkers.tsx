import type { ReactNode } from "react";
import { columnSettings } from "../../core/gaps/rules.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { editRecipe } from "../../state/editing.ts";
import { useColumnNames, useRecipe } from "../../state/hooks.ts";
import { MarkerEditor } from "./MarkerEditor.tsx";

export function ColumnMarkers({ column, place }: { column: ColumnDescription; place: number }): ReactNode {
  const names = useColumnNames();
  const hasOwn = useRecipe((recipe) => columnSettings(recipe, names).get(place)?.missing !== undefined);
  const setMarkers = (missing: string[] | undefined): void =>
    editRecipe((recipe) => withColumnSettings(recipe, names, new Map([[place, { missing }]])));
  return (
    <>
      <h3 className="muted">Missing in this column</h3>
      <MarkerEditor
        columns={[column]}
        onChange={(change) => setMarkers(change(column.markers))}
        onReset={hasOwn ? () => setMarkers(undefined) : undefined}
      />
    </>
  );
}
