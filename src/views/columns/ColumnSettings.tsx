import type { ReactNode } from "react";
import { withoutColumn } from "../../core/recipe/edit-columns.ts";
import { withOnlyWeights } from "../../core/recipe/edit-contexts.ts";
import type { ColumnDescription } from "../../engine/types.ts";
import { editContext, editRecipe } from "../../state/recipe/edits.ts";
import { ColumnMarkers } from "../markers/ColumnMarkers.tsx";

export function ColumnSettings({ column, place }: { column: ColumnDescription; place: number }): ReactNode {
  return (
    <>
      <div className="inline">
        <h2 className="clipped spacer">{column.name}</h2>
        <button
          type="button"
          className="button small"
          title="Set every other weight to 0"
          onClick={() => editContext((context) => withOnlyWeights(context, [column.name]))}
        >
          Score only this column
        </button>
      </div>
      {column.vanished ? <VanishedColumn name={column.name} /> : <ColumnMarkers places={[place]} />}
    </>
  );
}

function VanishedColumn({ name }: { name: string }): ReactNode {
  return (
    <>
      <p className="muted">The recipe expects this column and the file lacks it, so it is missing in every row.</p>
      <button type="button" className="button" onClick={() => editRecipe((recipe) => withoutColumn(recipe, name))}>
        Remove it from the recipe
      </button>
    </>
  );
}
