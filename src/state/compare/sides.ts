import type { OldAndNew } from "../../core/compare/types.ts";
import { columnSettings } from "../../core/gaps/rules.ts";
import { withColumnSettings } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Side, Sides } from "../../engine/changes/sides.ts";
import { activeFile, fileById, fileLabel, type OpenFile } from "../store.ts";

/** The judging recipe, with what only a file's own can know: how to read it, and the order of its dates. */
function recipeFor({ result }: OpenFile, judging: Recipe): Recipe {
  const { read, columns } = result.request.recipe;
  const names = result.description.columns.map(({ name }) => name);
  const dates = [...columnSettings({ columns }, names)].flatMap(([column, { dateFormat, centuryStart }]) =>
    (dateFormat ?? centuryStart) ? [[column, { dateFormat, centuryStart }] as const] : [],
  );
  return withColumnSettings({ ...judging, read }, names, new Map(dates));
}

/** Two open files, both under the recipe of the one on screen. The other's own recipe stays as it is. */
export function sidesOf(ids: OldAndNew<number>): Sides {
  const { recipe, context } = activeFile()!.result.request;
  const sideOf = (file: OpenFile): Side => ({
    name: fileLabel(file.id),
    engine: file.session,
    request: { recipe: recipeFor(file, recipe), context },
  });
  return { old: sideOf(fileById(ids.old)!), new: sideOf(fileById(ids.new)!) };
}

/** Equal as long as the cells of both files are read alike. Weights, rules and steps do not change it. */
export const readingKey = (sides: Sides): string =>
  JSON.stringify(
    [sides.old, sides.new].map(({ request: { recipe } }) => [recipe.read, recipe.missing, recipe.columns]),
  );
