import { columnSettings } from "../gaps/rules.ts";
import type { Column } from "../table/table.ts";
import type { Recipe } from "./schema.ts";

type Settled = Pick<Column, "name" | "type" | "markers"> & { vanished?: boolean };

/** The recipe with every column and its markers written out, so that the next file is judged the same way. */
export function settleRecipe(recipe: Recipe, described: readonly Settled[], withTypes = false): Recipe {
  const { $schema, version, read, missing, columns: given = [], ...rest } = recipe;
  const settings = columnSettings(
    recipe,
    described.map(({ name }) => name),
  );
  const columns = described.flatMap(({ name, type, markers, vanished }, column) => {
    const own = settings.get(column);
    if (vanished) return own ? [own] : [];
    return [{ name, ...(withTypes && { type }), ...(!missing && { missing: [...markers] }), ...own }];
  });
  const used = new Set(settings.values());
  return {
    ...($schema !== undefined && { $schema }),
    version,
    ...(read && { read }),
    ...(missing && { missing }),
    columns: [...columns, ...given.filter((each) => !used.has(each))],
    ...rest,
  };
}
