import { columnSettings } from "../gaps/rules.ts";
import { looseName } from "../names.ts";
import type { Column } from "../table/table.ts";
import type { ColumnSettings, Recipe } from "./schema.ts";

type Change = Omit<ColumnSettings, "name">;
type Marked = Pick<Column, "name" | "markers">;

const defined = <T extends object>(object: T): T =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

/** Changes the settings of columns, given by their places in `names`. An undefined value removes a setting. */
export function withColumnSettings(
  recipe: Recipe,
  names: readonly string[],
  changes: ReadonlyMap<number, Change>,
): Recipe {
  const current = columnSettings(recipe, names);
  const replaced = new Map<ColumnSettings, ColumnSettings>();
  const added: ColumnSettings[] = [];
  for (const [column, change] of changes) {
    const own = current.get(column);
    const settings = defined({ name: names[column]!, ...own, ...change });
    if (own) replaced.set(own, settings);
    else if (Object.keys(settings).length > 1) added.push(settings);
  }
  const columns = [...(recipe.columns ?? []).map((settings) => replaced.get(settings) ?? settings), ...added];
  return defined({ ...recipe, columns: columns.length > 0 ? columns : undefined });
}

/**
 * Changes the markers of every column. What all of them then share becomes the file's list, and a column with more
 * keeps a list of its own: adding "tbd" must not make NA a gap among countries, or a value among numbers.
 */
export function withFileMarkers(
  recipe: Recipe,
  columns: readonly Marked[],
  change: (markers: readonly string[]) => string[],
): Recipe {
  const lists = columns.map(({ markers }) => change(markers));
  const shared = lists.reduce((common, list) => common.filter((marker) => list.includes(marker)));
  const changes = lists.map(
    (list, column) => [column, { missing: list.length > shared.length ? list : undefined }] as const,
  );
  return withColumnSettings(
    { ...recipe, missing: shared },
    columns.map(({ name }) => name),
    new Map(changes),
  );
}

export function withDefaultMarkers(recipe: Recipe): Recipe {
  const columns = recipe.columns?.map((settings) => defined({ ...settings, missing: undefined }));
  return defined({ ...recipe, missing: undefined, columns });
}

/** Changes read overrides. An undefined value hands a setting back to detection. */
export function withRead(recipe: Recipe, change: Recipe["read"]): Recipe {
  const read = defined({ ...recipe.read, ...change });
  return defined({ ...recipe, read: Object.keys(read).length > 0 ? read : undefined });
}

/** Forgets a column: its settings, its weights and that it is required. */
export function withoutColumn(recipe: Recipe, column: string): Recipe {
  const isOther = (name: string): boolean => looseName(name) !== looseName(column);
  return defined({
    ...recipe,
    columns: recipe.columns?.filter(({ name }) => isOther(name)),
    contexts: recipe.contexts?.map(({ weights, required, ...rest }) =>
      defined({
        ...rest,
        weights: weights && Object.fromEntries(Object.entries(weights).filter(([name]) => isOther(name))),
        required: required?.filter(isOther),
      }),
    ),
  });
}
