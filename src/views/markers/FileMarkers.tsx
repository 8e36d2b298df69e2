import type { ReactNode } from "react";
import { withDefaultMarkers, withFileMarkers } from "../../core/recipe/edit-columns.ts";
import { editRecipe } from "../../state/recipe/edits.ts";
import { useDescription, useIsSummary, useRecipe } from "../../state/hooks.ts";
import { Popup } from "../ui/Popup.tsx";
import { FixedMarkers } from "./FixedMarkers.tsx";
import { MarkerEditor } from "./MarkerEditor.tsx";

function Editor(): ReactNode {
  const columns = useDescription().columns.filter(({ vanished }) => !vanished);
  const isEdited = useRecipe((recipe) => Boolean(recipe.missing ?? recipe.columns?.some(({ missing }) => missing)));
  if (useIsSummary()) return <FixedMarkers markers={[...new Set(columns.flatMap(({ markers }) => markers))]} />;
  return (
    <>
      <div>
        <h2>What counts as missing</h2>
        <p className="muted">
          Empty cells are missing, and so is text that stands for no value, such as NA. Changes here apply to every
          column.
        </p>
      </div>
      <MarkerEditor
        columns={columns}
        onChange={(change) => editRecipe((recipe) => withFileMarkers(recipe, columns, change))}
        onReset={
          isEdited
            ? () =>
                editRecipe((recipe) =>
                  withDefaultMarkers(
                    recipe,
                    columns.map(({ name }) => name),
                  ),
                )
            : undefined
        }
      />
    </>
  );
}

export function FileMarkers(): ReactNode {
  return (
    <Popup
      label="Missing values of the file"
      width={480}
      trigger={
        <button type="button" className="button" title="What counts as missing">
          Missing values
        </button>
      }
    >
      <Editor />
    </Popup>
  );
}
