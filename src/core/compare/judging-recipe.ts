import { columnSettings } from "../gaps/rules.ts";
import { columnFinder } from "../names.ts";
import { withColumnSettings, withRead } from "../recipe/edit-columns.ts";
import type { Recipe } from "../recipe/schema.ts";

/** One file's recipe for judging another, with what only that file's `own` can know: its read settings, dates and aliases. */
export function judgingRecipe(recipe: Recipe, own: Recipe): Recipe {
  return (own.columns ?? []).reduce<Recipe>(
    (judging, { name: ownName, aliases = [], dateFormat, centuryStart }) => {
      const aliased = recipe.columns?.find((column) => columnFinder(column.aliases ?? [])(ownName) !== undefined);
      const name = aliased?.name ?? ownName;
      const given = columnSettings(judging, [name]).get(0)?.aliases ?? [];
      const change = {
        ...(aliases.length > 0 && { aliases: [...new Set([...given, ...aliases])].filter((each) => each !== name) }),
        ...(dateFormat && { dateFormat }),
        ...(centuryStart && { centuryStart }),
      };
      return Object.keys(change).length > 0 ? withColumnSettings(judging, [name], new Map([[0, change]])) : judging;
    },
    // The column of file names is no part of a delivery, so both sides have it or neither.
    withRead({ ...recipe, read: own.read }, { sourceColumn: recipe.read?.sourceColumn }),
  );
}
