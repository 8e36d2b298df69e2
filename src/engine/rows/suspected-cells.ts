import { isDismissed } from "../../core/problems/fixes.ts";
import { KIND_LABELS } from "../../core/problems/labels.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { quoted } from "../../core/wording.ts";
import { finishedSearch } from "../analysis/problems.ts";
import type { QueryContext } from "../context.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { RowWindow } from "../types.ts";

/** Adds what a finished search suspects, if it was of these very cells. It starts no search. */
export function withSuspicions(
  context: QueryContext,
  window: RowWindow,
  { bound, result }: Evaluation,
  { recipe, searchKey }: { recipe: Recipe; searchKey?: string | undefined },
): RowWindow {
  const search = searchKey === undefined ? undefined : finishedSearch(context, searchKey);
  const { edits } = result.table;
  if (search?.boundId !== bound.id || search.edits.length !== edits.length) return window;
  if (search.edits.some((edit, at) => edit !== edits[at])) return window;
  const shown = search.found
    .map((found) => ({ ...found, at: window.columns.indexOf(found.place ?? -1) }))
    .filter(({ at, problem }) => at >= 0 && !isDismissed(recipe, problem));
  const rows = window.rows.map((view) => {
    const suspicions = shown
      .filter((found) => found.rows.has(view.row))
      .map(({ at, problem, suggestionOf }) => {
        const suggestion = suggestionOf(view.row, view.cells[at] ?? "");
        return [at, KIND_LABELS[problem.kind].ofCell + (suggestion ? `; perhaps ${quoted(suggestion)}` : "")];
      });
    return suspicions.length > 0 ? { ...view, suspicions: Object.fromEntries(suspicions) } : view;
  });
  return { ...window, rows };
}
