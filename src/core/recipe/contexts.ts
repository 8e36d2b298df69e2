import { LacunaError, type Warning } from "../errors.ts";
import { byColumn, columnFinder, looseName, similarHeaderHint } from "../names.ts";
import type { Weighting } from "../score/weighting.ts";
import { newNames } from "../steps/registry.ts";
import { listed, plural, quoted } from "../wording.ts";
import type { Context, Recipe } from "./schema.ts";

export const RECIPE_VERSION = 1;
export const EMPTY_RECIPE: Recipe = { version: RECIPE_VERSION };

const ONLY_CONTEXT: readonly Context[] = [{ name: "General" }];
const MOST_NAMED_COLUMNS = 20;

/** The recipe with only its first `count` steps. */
export const withFirstSteps = (recipe: Recipe, count: number): Recipe => ({
  ...recipe,
  steps: recipe.steps?.slice(0, count) ?? [],
});

export const contextsOf = (recipe: Recipe): readonly Context[] =>
  recipe.contexts?.length ? recipe.contexts : ONLY_CONTEXT;

/** The context of this name, or the first. */
export function chooseContext(recipe: Recipe, name?: string): Context {
  const contexts = contextsOf(recipe);
  const names = contexts.map((context) => context.name);
  const chosen = name === undefined ? 0 : columnFinder(names)(name);
  if (chosen !== undefined) return contexts[chosen]!;
  throw new LacunaError(
    "unknown-context",
    `The recipe has no context ${quoted(name!)}. It has ${listed(names.map(quoted))}.`,
  );
}

/** The column of file names, `sourceColumn`, has no gap and would raise the score. It counts only if it is given a weight. */
export function bindContext(context: Context, names: readonly string[], sourceColumn?: string): Weighting {
  const weights = new Float64Array(names.length).fill(context.defaultWeight ?? 1);
  const source = sourceColumn === undefined ? undefined : columnFinder(names)(sourceColumn);
  if (source !== undefined) weights[source] = 0;
  for (const [column, weight] of byColumn(names, Object.entries(context.weights ?? {}))) weights[column] = weight;
  const required = new Uint8Array(names.length);
  for (const column of byColumn(names, context.required?.map((name) => [name, true] as const) ?? []).keys()) {
    required[column] = 1;
  }
  return { weights, required };
}

export const hasWeight = ({ weights }: Weighting): boolean => weights.some((weight) => weight > 0);

export const noWeight = (context: Context): LacunaError =>
  new LacunaError(
    "no-weight",
    `Every weight in context ${quoted(context.name)} is 0. Give at least one column a weight.`,
  );

/** Columns that the recipe describes, requires or weights above 0, that the file lacks and no step makes. */
export function vanishedColumns(recipe: Recipe, context: Context, names: readonly string[]): string[] {
  const find = columnFinder([...names, ...newNames(recipe.steps)]);
  const expected = [
    ...(recipe.columns ?? []).map(({ name }) => name),
    ...Object.entries(context.weights ?? {}).flatMap(([name, weight]) => (weight > 0 ? [name] : [])),
    ...(context.required ?? []),
  ];
  return [
    ...new Map(expected.filter((name) => find(name) === undefined).map((name) => [looseName(name), name])).values(),
  ];
}

export function vanishedWarnings(vanished: readonly string[], names: readonly string[]): Warning[] {
  const messages = vanished
    .slice(0, MOST_NAMED_COLUMNS)
    .map(
      (name) =>
        `The recipe expects a column ${quoted(name)}, which this file lacks; it counts as missing in every row.` +
        similarHeaderHint(name, names),
    );
  const others = vanished.length - messages.length;
  if (others > 0) messages.push(`The file lacks ${plural(others, "more column")} that the recipe expects.`);
  return messages.map((message) => ({ code: "column-absent", message }));
}
