import { defined } from "../collections.ts";
import { columnSettings } from "../gaps/rules.ts";
import { looseName } from "../names.ts";
import type { Column } from "../table/table.ts";
import type { ColumnSettings, Recipe } from "./schema.ts";

type Change = Omit<ColumnSettings, "name">;
type Marked = Pick<Column, "name" | "markers">;

/**
 * Changes the settings of columns, given by their places in `names`. An undefined value removes a setting. A column's
 * entry goes with its last setting, since a bare name would make the recipe expect that column in every file.
 */
export function withColumnSettings(
  recipe: Recipe,
  names: readonly string[],
  changes: ReadonlyMap<number, Change>,
): Recipe {
  const current = columnSettings(recipe, names);
  const replaced = new Map<ColumnSettings, ColumnSettings[]>();
  const added: ColumnSettings[] = [];
  for (const [column, change] of changes) {
    const own = current.get(column);
    const settings = defined({ name: names[column]!, ...own, ...change });
    const entries = Object.keys(settings).length > 1 ? [settings] : [];
    if (!own) added.push(...entries);
    else if (Object.keys(own).length > 1 || entries.length > 0) replaced.set(own, entries);
  }
  const columns = [...(recipe.columns ?? []).flatMap((settings) => replaced.get(settings) ?? settings), ...added];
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

/** `names` are the file's columns. One that the recipe expects and the file lacks stays expected. */
export function withDefaultMarkers(recipe: Recipe, names: readonly string[]): Recipe {
  const reset = withColumnSettings(recipe, names, new Map(names.map((_, column) => [column, { missing: undefined }])));
  const columns = reset.columns?.map((settings) => defined({ ...settings, missing: undefined }));
  return defined({ ...reset, missing: undefined, columns });
}

/** Takes from `other` all that decides how the file is read and which of its cells are missing. */
export function withReadingOf(recipe: Recipe, other: Recipe): Recipe {
  const names = [...new Set([other, recipe].flatMap(({ columns = [] }) => columns.map(({ name }) => name)))];
  const wanted = columnSettings(other, names);
  const changes = names.map((_, column): [number, Change] => {
    const { aliases, missing, appliesWhen } = wanted.get(column) ?? {};
    return [column, { aliases, missing, appliesWhen }];
  });
  return withColumnSettings(defined({ ...recipe, read: other.read, missing: other.missing }), names, new Map(changes));
}

/** Changes read overrides. An undefined value hands a setting back to detection. */
export function withRead(recipe: Recipe, change: Recipe["read"]): Recipe {
  const read = defined({ ...recipe.read, ...change });
  return defined({ ...recipe, read: Object.keys(read).length > 0 ? read : undefined });
}

/** For other files than the recipe was made for. The column of file names describes none, and may have a weight. */
export const withoutRead = (recipe: Recipe): Recipe =>
  withRead(
    { ...recipe, read: undefined },
    { sourceColumn: recipe.read?.sourceColumn, detected: recipe.read?.detected },
  );

/** Forgets a column: its settings, its weights and that it is required. */
export const withoutColumn = (recipe: Recipe, column: string): Recipe =>
  withOnlyColumns(recipe, (name) => looseName(name) !== looseName(column));

/** Keeps the settings, weights and required marks of the columns that pass the test. */
export function withOnlyColumns(recipe: Recipe, isKept: (name: string) => boolean): Recipe {
  return defined({
    ...recipe,
    columns: recipe.columns?.filter(({ name }) => isKept(name)),
    contexts: recipe.contexts?.map(({ weights, required, ...rest }) =>
      defined({
        ...rest,
        weights: weights && Object.fromEntries(Object.entries(weights).filter(([name]) => isKept(name))),
        required: required?.filter(isKept),
      }),
    ),
  });
}
