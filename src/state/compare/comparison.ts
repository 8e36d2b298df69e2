import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { differencesOf } from "../../core/compare/compare.ts";
import { namesInFiles, pairColumns } from "../../core/compare/pair-columns.ts";
import { scoreChange } from "../../core/compare/score-change.ts";
import type { Comparison, Differences, Digest, OldAndNew } from "../../core/compare/types.ts";
import { verdictOf } from "../../core/compare/verdict.ts";
import { chooseContext } from "../../core/recipe/contexts.ts";
import { compareByKey, compareBySuggestedKey, sharedNames } from "../../engine/changes/by-key.ts";
import type { RowChanges } from "../../engine/changes/row-changes.ts";
import { askBoth } from "../../engine/changes/sides.ts";
import type { Request } from "../../engine/types.ts";
import { useFile } from "../hooks.ts";
import type { Result } from "../session/types.ts";
import { fileById, useStore } from "../store.ts";
import { pairName, useChoice } from "./choice.ts";
import { readingKey, sidesOf } from "./sides.ts";
import { type Task, useTask } from "./use-task.ts";

type Ids = OldAndNew<number>;

/** Scoring more words of patterns than this would hold up a drag, so the comparison then waits for its end. */
const QUICKLY_SCORED_WORDS = 20_000;

const serials = new WeakMap<Result, number>();
let lastSerial = 0;
const serialOf = (result: Result): number => serials.get(result) ?? serials.set(result, ++lastSerial).get(result)!;

export interface ComparisonState {
  task: Task<{ digests: OldAndNew<Digest>; differences: Differences; request: Request }>;
  comparison: Comparison | undefined;
  /** The files have no column in common, so their scores say nothing of a change. */
  areUnrelated: boolean;
}

/** It asks both files again after each finished edit of either, and follows a drag from the patterns that it has. */
export function useComparison(ids: Ids): ComparisonState {
  const key = useStore((state) => {
    const files = [fileById(ids.old, state), fileById(ids.new, state)];
    return files.some((file) => !file || file.isDragging || file.isReadingLists)
      ? undefined
      : files.map((file) => serialOf(file!.result)).join();
  });
  const task = useTask(key, async (watch) => {
    const sides = sidesOf(ids);
    const digests = await askBoth(sides, "digest", () => ({}), watch);
    return { digests, differences: differencesOf(digests), request: sides.new.request };
  });
  const { digests, differences } = task.last ?? {};
  const isQuick =
    digests && digests.old.patterns.missing.length + digests.new.patterns.missing.length < QUICKLY_SCORED_WORDS;
  const request = useFile(({ result }) => (isQuick ? result.request : task.last?.request));
  const comparison = useMemo(() => {
    if (!digests || !differences || !request) return undefined;
    const change = scoreChange(digests, request.recipe, request.context);
    const context = chooseContext(request.recipe, request.context).name;
    return { verdict: verdictOf(differences, change), context, ...change, ...differences };
  }, [digests, differences, request]);
  const areUnrelated = useMemo(() => !!digests && pairColumns(namesInFiles(digests)).length === 0, [digests]);
  return { task, comparison, areUnrelated };
}

export interface KeyedState {
  /** The columns that a key can be made of. */
  names: readonly string[];
  key: readonly string[];
  origin: "chosen" | "recipe" | "suggested";
  task: Omit<Task<unknown>, "data" | "last">;
  changes: RowChanges | undefined;
}

/** The rows of two files compared by the chosen key, else by the recipe's, else by a suggested one. */
export function useKeyedRows(ids: Ids, isWanted: boolean): KeyedState {
  const [reading, recipeKey] = useStore(
    useShallow((state) => {
      const isOpen = fileById(ids.old, state) && fileById(ids.new, state);
      return isOpen
        ? ([
            `${ids.old} ${ids.new} ${readingKey(sidesOf(ids))}`,
            fileById(state.activeId, state)!.result.request.recipe.key,
          ] as const)
        : [];
    }),
  );
  const chosen = useChoice((choice) => choice.keys[pairName(ids)]);
  const given = chosen ?? (recipeKey?.length ? recipeKey : undefined);
  const names = useTask(isWanted ? reading : undefined, (watch) => sharedNames(sidesOf(ids), watch), "names");
  const rows = useTask(
    names.data && given?.length !== 0 ? JSON.stringify([reading, given]) : undefined,
    (watch) => (given ? compareByKey(sidesOf(ids), given, watch) : compareBySuggestedKey(sidesOf(ids), watch)),
    "rows",
  );
  return {
    names: names.data ?? names.last ?? [],
    key: given ?? rows.data?.key ?? [],
    origin: chosen ? "chosen" : given ? "recipe" : "suggested",
    task: names.data ? rows : names,
    changes: rows.data,
  };
}
