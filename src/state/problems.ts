import { useEffect } from "react";
import { create } from "zustand";
import { isSameProblem, nameOf, withDismissed } from "../core/problems/fixes.ts";
import type { Problem, ProblemName } from "../core/problems/problem.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { Focus } from "../core/rows/focus.ts";
import { removeChips } from "./focus.ts";
import { useFile, useIsSummary } from "./hooks.ts";
import { type QueryState, useQuery } from "./query/use-query.ts";
import { editRecipe } from "./recipe/edits.ts";
import { showSteps, showTab } from "./store.ts";

type Search = Pick<QueryState<"problemList">, "data" | "error" | "result">;

const useLastSearch = create<{ id?: number; search?: Search }>(() => ({}));
const NO_SEARCH: Search = {};

/** Keeps the problems of the file on screen up to date, for every view. It waits for the score and the profiles. */
export function useProblemSearch(): void {
  const id = useFile((file) => file.id);
  const isProfiled = useFile(({ analysis }) => analysis?.isProfiled === true);
  const isSummary = useIsSummary();
  const { data, error, result } = useQuery("problemList", isProfiled && !isSummary ? {} : undefined, {
    showsError: true,
  });
  useEffect(() => useLastSearch.setState({ id, search: { data, error, result } as Search }), [id, data, error, result]);
}

/** The last list of the file on screen. It may be behind the recipe. */
export function useProblems(): Search {
  const id = useFile((file) => file.id);
  return useLastSearch((last) => (last.id === id ? last.search! : NO_SEARCH));
}

/** The list is of this file under its present recipe. Only then may it be acted on. */
export function useAreProblemsCurrent(): boolean {
  const { result } = useProblems();
  return useFile((file) => file.status === "ready" && file.result === result);
}

/** For the grid, which marks the suspected cells. */
export function useSearchKey(): string | undefined {
  const { data } = useProblems();
  return data?.problems.length ? data.searchKey : undefined;
}

export const showProblems = (): void => showTab("problems");

export const focusOf = (problems: readonly Problem[], { steps = [] }: Recipe): Focus => ({
  problems: { names: problems.map(nameOf), steps },
});

const removeChipsOf = (problems: readonly ProblemName[]): void =>
  removeChips(({ focus }) =>
    Boolean(focus.problems?.names.some((name) => problems.some((problem) => isSameProblem(problem, name)))),
  );

/** One edit, and so one undo. `fixed` replaces only the recipe that it was made from. */
export function applyFixes(from: Recipe, fixed: Recipe): void {
  removeChips(({ focus }) => focus.problems !== undefined);
  editRecipe((recipe) => (recipe === from ? fixed : recipe));
  showSteps(undefined);
}

export function dismiss(problems: readonly Problem[]): void {
  removeChipsOf(problems);
  editRecipe((recipe) => problems.reduce(withDismissed, recipe));
}

export const bringBack = (position: number): void =>
  editRecipe(({ notProblems = [], ...recipe }) => {
    const left = notProblems.toSpliced(position, 1);
    return left.length > 0 ? { ...recipe, notProblems: left } : recipe;
  });
