import { columnFinder } from "../names.ts";
import { chooseContext, contextsOf } from "./contexts.ts";
import type { Context, Recipe } from "./schema.ts";

/** Changes the context of this name, or the first. */
export function withContext(recipe: Recipe, name: string | undefined, change: (context: Context) => Context): Recipe {
  const chosen = chooseContext(recipe, name);
  return { ...recipe, contexts: contextsOf(recipe).map((context) => (context === chosen ? change(context) : context)) };
}

/** Tells the recipe's names that mean one of these columns, however they are spelled. */
function namesFor(columns: ReadonlySet<string | undefined>, names: readonly string[]): (name: string) => boolean {
  const find = columnFinder(names);
  return (name) => columns.has(name) || columns.has(names[find(name) ?? -1]);
}

type OneOrMore = string | readonly string[];

export function withWeight(context: Context, names: readonly string[], columns: OneOrMore, weight: number): Context {
  const chosen = new Set([columns].flat());
  const meansChosen = namesFor(chosen, names);
  const others = Object.entries(context.weights ?? {}).filter(([name]) => chosen.has(name) || !meansChosen(name));
  return { ...context, weights: Object.fromEntries([...others, ...[...chosen].map((name) => [name, weight])]) };
}

export function withRequired(
  context: Context,
  names: readonly string[],
  columns: OneOrMore,
  required: boolean,
): Context {
  const chosen = new Set([columns].flat());
  const meansChosen = namesFor(chosen, names);
  const others = (context.required ?? []).filter((name) => !meansChosen(name));
  return { ...context, required: required ? [...others, ...chosen] : others };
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
