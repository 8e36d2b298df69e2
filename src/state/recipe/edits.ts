import { withContext } from "../../core/recipe/edit-contexts.ts";
import type { Context, Recipe } from "../../core/recipe/schema.ts";
import { withSteps } from "../../core/steps/edit-steps.ts";
import type { Step } from "../../core/steps/registry.ts";
import type { Request } from "../../engine/types.ts";
import { goBack } from "../session/go-back.ts";
import { activeFile, activeSession, showSteps } from "../store.ts";

// Each of these edits the recipe of the file on screen.

export const editRequest = (change: (request: Request) => Request, gesture?: string): void =>
  activeSession().edit(change, gesture);

export const editRecipe = (change: (recipe: Recipe) => Recipe, gesture?: string): void =>
  editRequest((request) => ({ ...request, recipe: change(request.recipe) }), gesture);

/** The grid goes back to showing every step, so that the change is seen. */
export function editSteps(change: (steps: Step[]) => Step[], gesture?: string): void {
  editRecipe((recipe) => withSteps(recipe, change), gesture);
  showSteps(undefined);
}

export const editContext = (change: (context: Context) => Context): void =>
  editRequest((request) => ({ ...request, recipe: withContext(request.recipe, request.context, change) }));

/** Looking through another context changes no recipe, so it is nothing to undo. */
export function switchContext(context: string): void {
  const session = activeSession();
  session.endGesture();
  session.amend({ request: { ...session.draft.request, context } });
}

/** For a control that loses the focus, which may be because a drag has just begun on another. */
export function endKeyboardGesture(): void {
  const file = activeFile();
  if (file && !file.isDragging) file.session.endGesture();
}

export const undo = (): void => activeSession().undo();

export const redo = (): void => activeSession().redo();

export const cancelComputing = (): void => goBack(activeSession());
