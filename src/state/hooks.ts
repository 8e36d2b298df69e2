import { useMemo } from "react";
import { columnSettings } from "../core/gaps/rules.ts";
import { bindContext, chooseContext } from "../core/recipe/contexts.ts";
import { cellValuesIn } from "../core/recipe/held-values.ts";
import type { ColumnSettings, Context, Recipe } from "../core/recipe/schema.ts";
import type { Weighting } from "../core/score/weighting.ts";
import type { ColumnType } from "../core/values/types.ts";
import type { Description, Request, Scores } from "../engine/types.ts";
import { type Analysis, fileColumnNames } from "./session/types.ts";
import { activeFile, type OpenFile, useStore } from "./store.ts";

// These hooks are for views inside the workbench, which is mounted only while a file is open.

export const useFile = <T>(select: (file: OpenFile) => T): T => useStore((state) => select(activeFile(state)!));

export const useDescription = (): Description => useFile(({ result }) => result.description);

export const useScores = (): Scores => useFile(({ result }) => result.scores);

/** How many of a column's cells are invalid, before any step. */
export const useInvalidCount = (column: number): number =>
  useFile(({ result }) => result.scores.invalid?.[column] ?? 0);

export const useAnalysis = (): Analysis | undefined => useFile(({ analysis }) => analysis);

/** Selects from the recipe as it is being edited, which may be ahead of the figures. */
export const useRequest = <T>(select: (request: Request) => T): T =>
  useFile(({ history }) => select(history.current.request));

export const useRecipe = <T>(select: (recipe: Recipe) => T): T => useRequest(({ recipe }) => select(recipe));

const useActiveContext = (): Context => useRequest(({ recipe, context }) => chooseContext(recipe, context));

export function useColumnNames(): string[] {
  const { columns } = useDescription();
  return useMemo(() => columns.map(({ name }) => name), [columns]);
}

export const useFileColumns = (): string[] => fileColumnNames(useDescription());

export function useWeighting(): Weighting {
  const context = useActiveContext();
  const names = useColumnNames();
  const sourceColumn = useRecipe(({ read }) => read?.sourceColumn);
  return useMemo(() => bindContext(context, names, sourceColumn), [context, names, sourceColumn]);
}

/** True when the figures reflect every edit. */
export const useIsReady = (): boolean => useFile(({ status }) => status === "ready");

export function useColumnSettings(column: number): ColumnSettings | undefined {
  const names = useColumnNames();
  const columns = useRecipe((recipe) => recipe.columns);
  return useMemo(() => columnSettings({ columns }, names).get(column), [columns, names, column]);
}

/** As the whole file shows it, once that is known. Until then, as its first rows do. */
export const useColumnType = (column: number): ColumnType | undefined =>
  useFile(
    ({ analysis, result }) => analysis?.profiles?.get(column)?.reading.type ?? result.description.columns[column]?.type,
  );

export const useHasFills = (): boolean =>
  useFile(({ result: { scores, request } }) =>
    scores.steps.some(({ filled, isStale }, at) => filled > 0 || (isStale && request.recipe.steps![at]!.op === "fill")),
  );

/** The kinds of cell value that the recipe holds, in words. Empty when it holds none. */
export function useHeldValues(): string {
  const recipe = useRecipe((whole) => whole);
  return useMemo(() => cellValuesIn(recipe).join(", "), [recipe]);
}

/** The open file holds counts and no rows. */
export const useIsSummary = (): boolean => useFile(({ result }) => result.description.countedUnder !== undefined);
