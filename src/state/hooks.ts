import { useMemo } from "react";
import { columnSettings } from "../core/gaps/rules.ts";
import { bindContext, chooseContext, type Weighting } from "../core/recipe/contexts.ts";
import type { ColumnSettings, Context, Recipe } from "../core/recipe/schema.ts";
import type { ColumnType } from "../core/values/types.ts";
import type { Description, Request, Scores } from "../engine/types.ts";
import { activeFile, type Answer, draftOf, type OpenFile, useStore } from "./store.ts";

// These hooks are for views inside the workbench, which is mounted only while a file is open.

export const useFile = <T>(select: (file: OpenFile) => T): T => useStore((state) => select(activeFile(state)!));

export const useDescription = (): Description => useFile(({ answer }) => answer.description);

export const useSummary = (): Scores => useFile(({ answer }) => answer.summary);

/** Selects from the recipe as it is being edited, which may be ahead of the figures. */
export const useQuestion = <T>(select: (question: Request) => T): T =>
  useStore((state) => select(draftOf(activeFile(state)!, state).question));

export const useRecipe = <T>(select: (recipe: Recipe) => T): T => useQuestion(({ recipe }) => select(recipe));

const useActiveContext = (): Context => useQuestion(({ recipe, context }) => chooseContext(recipe, context));

export function useColumnNames(): string[] {
  const { columns } = useDescription();
  return useMemo(() => columns.map(({ name }) => name), [columns]);
}

export function useWeighting(): Weighting {
  const context = useActiveContext();
  const names = useColumnNames();
  return useMemo(() => bindContext(context, names), [context, names]);
}

/** True when the figures reflect every edit, and with `shown` only if they are those. */
export const useIsCurrent = (shown?: Answer): boolean =>
  useStore(
    (state) =>
      (shown === undefined || shown === activeFile(state)!.answer) &&
      activeFile(state)!.answer.question === draftOf(activeFile(state)!, state).question &&
      !activeFile(state)!.answer.hurried,
  );

export function useColumnSettings(column: number): ColumnSettings | undefined {
  const names = useColumnNames();
  const columns = useRecipe((recipe) => recipe.columns);
  return useMemo(() => columnSettings({ columns }, names).get(column), [columns, names, column]);
}

/** As the whole file shows it, once that is known. Until then, as its first rows do. */
export const useColumnType = (column: number): ColumnType | undefined =>
  useFile(
    ({ insight, answer: { description } }) =>
      (insight?.key === description.key && insight.profiles?.get(column)?.reading.type) ||
      description.columns[column]?.type,
  );

export const useHasFills = (): boolean =>
  useFile(({ answer }) => answer.summary.steps.some(({ filled, isStale }) => filled > 0 || isStale));

/** The open file holds counts and no rows. */
export const useIsSummary = (): boolean => useFile(({ answer }) => answer.description.countedUnder !== undefined);
