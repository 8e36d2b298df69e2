import { columnFinder } from "../names.ts";
import { EMPTY_RECIPE } from "./contexts.ts";
import { withOnlyColumns } from "./edit-columns.ts";
import type { Recipe } from "./schema.ts";

/** The column names that a file has under some read settings. */
export interface Header {
  read: Recipe["read"];
  names: readonly string[];
  /** The last header of each other shape that the settings have led through. */
  earlier?: readonly Header[];
}

const hasSameShape = (a: Header, b: Header): boolean =>
  a.read?.sheet === b.read?.sheet && a.names.length === b.names.length;

const headersUpTo = ({ earlier = [], ...last }: Header): Header[] => [last, ...earlier];

/** The header `after`, as the next change of settings needs it. */
export const nextHeader = (before: Header, after: Header): Header => ({
  ...after,
  earlier: headersUpTo(before).filter((each) => !hasSameShape(each, after)),
});

export interface FollowedRecipe {
  recipe: Recipe;
  /** The settings and weights of columns that the file has only under other read settings. */
  setAside?: Recipe | undefined;
}

/** In steps, rules, conditions, contexts, the audit and dismissed problems, these keys hold a column's name or a list of names. */
const COLUMN_KEYS = new Set(["column", "columns", "other", "by", "orderBy", "timeColumn", "countColumn", "required"]);

export function renamed(recipe: Recipe, rename: (name: string) => string): Recipe {
  const within = <T>(part: T): T =>
    part &&
    JSON.parse(JSON.stringify(part), (key, value: string | string[]) =>
      !COLUMN_KEYS.has(key) ? value : Array.isArray(value) ? value.map(rename) : rename(value),
    );
  const { columns, contexts, steps, rules, key, audit, notProblems } = recipe;
  return {
    ...recipe,
    ...(columns && { columns: columns.map((each) => ({ ...within(each), name: rename(each.name) })) }),
    ...(contexts && {
      contexts: contexts.map(({ weights, ...rest }) => ({
        ...within(rest),
        ...(weights && { weights: Object.fromEntries(Object.entries(weights).map(([name, n]) => [rename(name), n])) }),
      })),
    }),
    ...(steps && { steps: within(steps) }),
    // A rule's own `key` is a column of another file, and stays.
    ...(rules && { rules: within(rules) }),
    ...(key && { key: key.map(rename) }),
    ...(notProblems && { notProblems: within(notProblems) }),
    ...(audit && { audit: within(audit) }),
  };
}

/** The columns of which a recipe holds a setting, a weight or a required mark. */
export const describedColumns = ({ columns = [], contexts = [] }: Recipe): string[] => [
  ...new Set([
    ...columns.map(({ name }) => name),
    ...contexts.flatMap(({ weights = {}, required = [] }) => [...Object.keys(weights), ...required]),
  ]),
];

/** Adds the column settings and weights of `more`. What `recipe` says itself wins. */
function merged(recipe: Recipe, more: Recipe): Recipe {
  const own = recipe.columns ?? [];
  const columns = [...own, ...(more.columns ?? []).filter(({ name }) => !own.some((each) => each.name === name))];
  const contexts = recipe.contexts?.map((context) => {
    const other = more.contexts?.find(({ name }) => name === context.name);
    return {
      ...context,
      ...(other?.weights && { weights: { ...other.weights, ...context.weights } }),
      ...(other?.required && { required: [...new Set([...(context.required ?? []), ...other.required])] }),
    };
  });
  return { ...recipe, ...(columns.length > 0 && { columns }), ...(contexts && { contexts }) };
}

/**
 * Keeps a recipe in step with a change of read settings, which would otherwise leave it expecting columns that are
 * gone. Where the same columns only got other names, as after a change of encoding, the recipe takes those names.
 * Otherwise the settings of the columns that are gone are set aside, and they return when the columns do.
 */
export function followHeader(given: FollowedRecipe, before: Header, after: Header): FollowedRecipe {
  const [findBefore, findAfter] = [columnFinder(before.names), columnFinder(after.names)];
  const findAlike = columnFinder(headersUpTo(before).find((each) => hasSameShape(each, after))?.names ?? []);
  const newName = (name: string): string => {
    const candidate = findAfter(name) === undefined ? after.names[findAlike(name) ?? -1] : undefined;
    return candidate !== undefined && findAlike(candidate) === undefined ? candidate : name;
  };
  const earlier = renamed(given.setAside ?? EMPTY_RECIPE, newName);
  const findAside = columnFinder(describedColumns(earlier));
  const isGone = (name: string): boolean =>
    findAfter(name) === undefined && (findBefore(name) ?? findAside(name)) !== undefined;
  const whole = merged(renamed(given.recipe, newName), earlier);
  const { version, columns, contexts } = withOnlyColumns(whole, isGone);
  const setAside = { version, columns, contexts };
  return {
    recipe: withOnlyColumns(whole, (name) => !isGone(name)),
    setAside: describedColumns(setAside).length > 0 ? setAside : undefined,
  };
}
