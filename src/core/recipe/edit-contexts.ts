import { columnFinder } from "../names.ts";
import { chooseContext, contextsOf } from "./contexts.ts";
import type { Context, Recipe } from "./schema.ts";

/** Changes the context of this name, or the first. */
export function withContext(recipe: Recipe, name: string | undefined, change: (context: Context) => Context): Recipe {
  const chosen = chooseContext(recipe, name);
  return { ...recipe, contexts: contextsOf(recipe).map((context) => (context === chosen ? change(context) : context)) };
}

/** Tells the recipe's names that mean this column, however they are spelled. */
function namesFor(column: string, names: readonly string[]): (name: string) => boolean {
  const find = columnFinder(names);
  return (name) => name === column || names[find(name) ?? -1] === column;
}

export function withWeight(context: Context, names: readonly string[], column: string, weight: number): Context {
  const meansColumn = namesFor(column, names);
  const others = Object.entries(context.weights ?? {}).filter(([name]) => name === column || !meansColumn(name));
  return { ...context, weights: Object.fromEntries([...others, [column, weight]]) };
}

export function withRequired(context: Context, names: readonly string[], column: string, required: boolean): Context {
  const meansColumn = namesFor(column, names);
  const others = (context.required ?? []).filter((name) => !meansColumn(name));
  return { ...context, required: required ? [...others, column] : others };
}

export const withAllWeights = ({ name, required }: Context): Context => ({ name, ...(required && { required }) });

/** Nothing counts but these columns: not even one that was required. */
export const withOnlyWeights = ({ name, required = [] }: Context, columns: readonly string[]): Context => ({
  name,
  defaultWeight: 0,
  weights: Object.fromEntries(columns.map((column) => [column, 1])),
  required: required.filter((column) => isNameTaken(columns, column)),
});

export const isNameTaken = (names: readonly string[], name: string): boolean => columnFinder(names)(name) !== undefined;

export function freeContextName(names: readonly string[], base: string): string {
  let name = base;
  for (let suffix = 2; isNameTaken(names, name); suffix++) name = `${base} ${suffix}`;
  return name;
}

export const withNewContext = (recipe: Recipe, context: Context): Recipe => ({
  ...recipe,
  contexts: [...contextsOf(recipe), context],
});

export const withoutContext = (recipe: Recipe, name: string): Recipe => ({
  ...recipe,
  contexts: contextsOf(recipe).filter((context) => context.name !== name),
});

/** The command line uses the first context unless told, so a saved recipe starts with the one in use. */
export function withContextFirst(recipe: Recipe, name: string | undefined): Recipe {
  const chosen = chooseContext(recipe, name);
  return recipe.contexts
    ? { ...recipe, contexts: [chosen, ...recipe.contexts.filter((context) => context !== chosen)] }
    : recipe;
}
