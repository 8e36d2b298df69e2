import { withContext } from "../core/recipe/edit-contexts.ts";
import type { Context, Recipe } from "../core/recipe/schema.ts";
import type { Request } from "../engine/types.ts";
import { activeFile, type Draft, draftOf, getState, setState } from "./store.ts";

const MOST_UNDOS = 200;

/** The control that made the last edit. Its further edits join that one, so that one drag is one undo. */
let openGesture: string | undefined;

function changeDraft(change: (draft: Draft) => Draft): void {
  const file = activeFile();
  if (!file) return;
  const draft = change(draftOf(file));
  if (draft !== draftOf(file))
    setState(({ drafts, edits }) => ({ drafts: { ...drafts, [file.draftId]: draft }, edits: edits + 1 }));
}

export function editQuestion(change: (question: Request) => Request, gesture?: string): void {
  changeDraft((draft) => {
    const question = change(draft.question);
    if (JSON.stringify(question) === JSON.stringify(draft.question)) return draft;
    const joins = gesture !== undefined && gesture === openGesture;
    openGesture = gesture;
    return { question, past: joins ? draft.past : [...draft.past, draft.question].slice(-MOST_UNDOS), future: [] };
  });
}

export const editRecipe = (change: (recipe: Recipe) => Recipe, gesture?: string): void =>
  editQuestion((question) => ({ ...question, recipe: change(question.recipe) }), gesture);

/** Changes the last edit, so that one undo takes back both. */
export const amendRecipe = (change: (recipe: Recipe) => Recipe): void =>
  changeDraft((draft) => ({ ...draft, question: { ...draft.question, recipe: change(draft.question.recipe) } }));

export const editContext = (change: (context: Context) => Context): void =>
  editQuestion((question) => ({ ...question, recipe: withContext(question.recipe, question.context, change) }));

export const replaceRecipe = (recipe: Recipe, context?: string): void => editQuestion(() => ({ recipe, context }));

/** Looking through another context changes no recipe, so it is nothing to undo. */
export function switchContext(context: string): void {
  endGesture();
  changeDraft((draft) => ({ ...draft, question: { ...draft.question, context } }));
}

export function beginDrag(): void {
  openGesture = undefined;
  setState({ dragging: true });
}

export function endGesture(): void {
  openGesture = undefined;
  if (getState().dragging) setState({ dragging: false });
}

/** For a control that loses the focus, which may be because a drag has just begun on another. */
export function endKeyboardGesture(): void {
  if (!getState().dragging) endGesture();
}

/** An error about the recipe as it was would mislead now. One that offers a way out stays. */
function dropOldError(): void {
  const { message } = getState();
  if (message?.tone === "error" && !message.actions?.length) setState({ message: null });
}

export function undo(): void {
  endGesture();
  dropOldError();
  changeDraft((draft) => {
    const question = draft.past.at(-1);
    return question ? { question, past: draft.past.slice(0, -1), future: [draft.question, ...draft.future] } : draft;
  });
}

export function redo(): void {
  endGesture();
  dropOldError();
  changeDraft((draft) => {
    const [question, ...future] = draft.future;
    return question ? { question, past: [...draft.past, draft.question], future } : draft;
  });
}

/** Takes back the edits since `good`, leaving nothing to redo. */
export function takeBackTo(good: Request): void {
  endGesture();
  changeDraft((draft) => {
    const at = draft.past.findLastIndex(({ recipe }) => recipe === good.recipe);
    return { question: good, past: at < 0 ? draft.past : draft.past.slice(0, at), future: [] };
  });
}
