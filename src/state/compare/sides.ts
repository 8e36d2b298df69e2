import { judgingRecipe } from "../../core/compare/judging-recipe.ts";
import type { OldAndNew } from "../../core/compare/types.ts";
import type { Side, Sides } from "../../engine/changes/sides.ts";
import { activeFile, fileById, fileLabel, type OpenFile } from "../store.ts";

/** Two open files, both under the recipe of the one on screen. The other's own recipe stays as it is. */
export function sidesOf(ids: OldAndNew<number>): Sides {
  const active = activeFile()!;
  const { recipe, context } = active.result.request;
  const sideOf = (file: OpenFile): Side => ({
    name: fileLabel(file.id),
    engine: file.session,
    request: { recipe: file === active ? recipe : judgingRecipe(recipe, file.result.request.recipe), context },
  });
  return { old: sideOf(fileById(ids.old)!), new: sideOf(fileById(ids.new)!) };
}

/** Equal as long as the cells of both files are read alike. Weights, rules and steps do not change it. */
export const readingKey = (sides: Sides): string =>
  JSON.stringify(
    [sides.old, sides.new].map(({ request: { recipe } }) => [recipe.read, recipe.missing, recipe.columns]),
  );
