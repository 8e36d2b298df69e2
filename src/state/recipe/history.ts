import type { Header } from "../../core/recipe/follow-header.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Request } from "../../engine/types.ts";

const MOST_UNDOS = 200;

/** One state of a file's recipe. */
export interface Draft {
  /** The recipe, and the context in use. */
  request: Request;
  /** The column names that the recipe was written for, once its read settings have been edited. See `followHeader`. */
  header?: Header | undefined;
  setAside?: Recipe | undefined;
  /** Edits keep it, and a recipe that replaces this one whole has another. */
  lineage: symbol;
}

export interface History {
  current: Draft;
  past: readonly Draft[];
  future: readonly Draft[];
  /** The control that made the last edit. Its further edits join that one, so that one drag is one undo. */
  gesture?: string | undefined;
}

export const newDraft = (request: Request, setAside?: Recipe): Draft => ({ request, setAside, lineage: Symbol() });

export const newHistory = (current: Draft): History => ({ current, past: [], future: [] });

export function withEdit(history: History, current: Draft, gesture?: string): History {
  if (JSON.stringify(current.request) === JSON.stringify(history.current.request)) return history;
  const joins = gesture !== undefined && gesture === history.gesture;
  return {
    current,
    past: joins ? history.past : [...history.past, history.current].slice(-MOST_UNDOS),
    future: [],
    gesture,
  };
}

export function undone(history: History): History {
  const { current, past, future } = history;
  return past.length > 0 ? { current: past.at(-1)!, past: past.slice(0, -1), future: [current, ...future] } : history;
}

export function redone(history: History): History {
  const { current, past, future } = history;
  return future.length > 0 ? { current: future[0]!, past: [...past, current], future: future.slice(1) } : history;
}
