import { columnSettings } from "../../core/gaps/rules.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { ColumnSettings } from "../../core/recipe/schema.ts";
import { activeFile } from "../store.ts";
import { editRecipe } from "./edits.ts";

type Change = Omit<ColumnSettings, "name">;

export function changeColumn(column: number, change: Change | ((own: Change | undefined) => Change)): void {
  const names = activeFile()!.result.description.columns.map(({ name }) => name);
  editRecipe((recipe) => {
    const own = columnSettings(recipe, names).get(column);
    const settings = typeof change === "function" ? change(own) : change;
    // A schema's spelling belongs to the type that came with it.
    const isRetyped = "type" in settings && settings.type !== own?.type;
    return withColumnSettings(
      recipe,
      names,
      new Map([[column, isRetyped ? { ...settings, spelling: undefined } : settings]]),
    );
  });
}

/** Changes the missing values of these columns in one edit. Undefined hands a column back to the defaults. */
export function changeMarkers(
  places: readonly number[],
  change: (markers: readonly string[]) => string[] | undefined,
): void {
  const { columns } = activeFile()!.result.description;
  const names = columns.map(({ name }) => name);
  editRecipe((recipe) => {
    const own = columnSettings(recipe, names);
    const changes = places.map(
      (place) => [place, { missing: change(own.get(place)?.missing ?? columns[place]!.markers) }] as const,
    );
    return withColumnSettings(recipe, names, new Map(changes));
  });
}

export const addMarker = (column: number, ...added: string[]): void =>
  changeMarkers([column], (markers) => [...new Set([...markers, ...added])]);
