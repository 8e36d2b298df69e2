import { withReadingOf } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { withEnabled, withSteps } from "../../core/steps/edit-steps.ts";
import { listed, plural } from "../../core/wording.ts";
import { readKey } from "../../engine/tables/read-key.ts";
import type { Session } from "./session.ts";
import type { SessionState } from "./types.ts";

/** The recipe of the result, unless that was only a stage of an edit, such as the 4 of a typed 44. */
function lastRead({ result, history: { current, past, future } }: SessionState): Recipe {
  const shown = result!.request.recipe;
  const recipes = [...future, ...past].map(({ request }) => request.recipe);
  if (recipes.some((recipe) => readKey(recipe) === readKey(shown))) return shown;
  return recipes.findLast((recipe) => readKey(recipe) !== readKey(current.request.recipe)) ?? shown;
}

/**
 * Gives up the work that the result waits for, or that failed: a new reading of the file, else rules, else slow steps.
 * It is an ordinary edit that changes nothing else, so later edits stay and Undo starts the work again.
 */
export function goBack(session: Session): void {
  const { request: shown, scores } = session.state.result!;
  const { recipe } = session.draft.request;
  const finish = (changed: Recipe, text: string): void => {
    session.endGesture();
    session.edit((request) => ({ ...request, recipe: changed }));
    session.update({ notice: { tone: "info", text, explainsUndo: true } });
  };
  if (readKey(recipe) !== readKey(shown.recipe)) {
    const text = "The earlier read settings and missing values are back. Undo tries the new ones again.";
    return finish(withReadingOf(recipe, lastRead(session.state)), text);
  }
  const uncounted = new Set(scores.staleRules.map((position) => shown.recipe.rules![position]));
  const count = recipe.rules?.filter((rule) => uncounted.has(rule)).length;
  if (count) {
    const text = `${plural(count, "rule is now a warning", "rules are now warnings")}, which the score does not count. Undo starts the check again.`;
    const rules = recipe.rules!.map((rule) => (uncounted.has(rule) ? { ...rule, level: "warning" as const } : rule));
    return finish({ ...recipe, rules }, text);
  }
  const waiting = new Set(shown.recipe.steps?.filter((_, position) => scores.steps[position]!.isStale));
  const numbers = (recipe.steps ?? []).flatMap((step, position) => (waiting.has(step) ? String(position + 1) : []));
  if (numbers.length === 0) return;
  finish(
    withSteps(recipe, (steps) => steps.map((step) => (waiting.has(step) ? withEnabled(step, false) : step))),
    numbers.length === 1
      ? `Step ${numbers[0]} is switched off. Undo runs it again.`
      : `Steps ${listed(numbers)} are switched off. Undo runs them again.`,
  );
}
