import { columnSettings } from "../../core/gaps/rules.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { ColumnSettings } from "../../core/recipe/schema.ts";
import { activeFile } from "../store.ts";
import { editRecipe } from "./edits.ts";

type Change = Omit<ColumnSettings, "name">;

export function changeColumn(column: number, change: Change | ((own: Change | undefined) => Change)): void {
  const names = activeFile()!.result.description.columns.map(({ name }) => name);
  editRecipe((recipe) => {
    const settings = typeof change === "function" ? change(columnSettings(recipe, names).get(column)) : change;
    return withColumnSettings(recipe, names, new Map([[column, settings]]));
  });
}

export function addMarker(column: number, marker: string): void {
  const { markers } = activeFile()!.result.description.columns[column]!;
  changeColumn(column, (own) => ({ missing: [...new Set([...(own?.missing ?? markers), marker])] }));
}
