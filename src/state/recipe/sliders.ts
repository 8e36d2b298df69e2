import { withContext, withWeight } from "../../core/recipe/edit-contexts.ts";
import { withThreshold } from "../../core/steps/thresholds.ts";
import type { Request, Scores } from "../../engine/types.ts";
import { SliderPrefetcher } from "../session/slider-prefetcher.ts";
import { activeFile, activeSession, type OpenFile } from "../store.ts";

/** Past these, one stop takes so long that a move which was not prefetched would wait for it. */
const MOST_PREFETCHED = { patterns: 200_000, columns: 1000 };
/** Up to here a stop costs less than its messages, so several are asked for together. */
const FEW_PATTERNS = 20_000;

/** What a slider, and the number beside it, do to the recipe. */
export interface SliderEdit {
  /** Edits of one name join into one undo. */
  gesture: string;
  change(request: Request, value: number): Request;
}

export const thresholdEdit = (op: "dropRows" | "dropColumns"): SliderEdit => ({
  gesture: op,
  change: (request, below) => ({ ...request, recipe: withThreshold(request.recipe, op, below) }),
});

export const weightEdit = (names: readonly string[], name: string): SliderEdit => ({
  gesture: `weight of ${name}`,
  change: (request, weight) => ({
    ...request,
    recipe: withContext(request.recipe, request.context, (context) => withWeight(context, names, name, weight)),
  }),
});

/** A slider as it stands. */
export interface Track {
  edit: SliderEdit;
  step: number;
  max: number;
  value: number;
}

function newPrefetcher(file: OpenFile, { edit: { change, gesture }, step, max }: Track): SliderPrefetcher | undefined {
  const { session, result, status } = file;
  const { key, patterns, columns } = result.description;
  if (status !== "ready" || patterns > MOST_PREFETCHED.patterns || columns.length > MOST_PREFETCHED.columns)
    return undefined;
  async function ask(request: Request): Promise<Scores | undefined> {
    const args = { ...request, isDragging: true, skipFailedSteps: true, knownKey: key };
    // A failure is the move's to report, if the slider gets there.
    const reply = await session.query("figures", args).catch(() => undefined);
    return reply?.description ? undefined : reply?.scores;
  }
  const requestAt = (value: number): Request => change(session.draft.request, value);
  return new SliderPrefetcher({ gesture, step, max, requestAt }, ask, patterns > FEW_PATTERNS ? 2 : 8);
}

/** Gives the file a prefetcher for this slider. One that it has already keeps what it knows. */
function attachPrefetcher(file: OpenFile, track: Track): void {
  const { gesture, step, max } = file.session.prefetcher?.stops ?? {};
  if (gesture !== track.edit.gesture || step !== track.step || max !== track.max)
    file.session.setPrefetcher(newPrefetcher(file, track));
  file.session.prefetcher?.moveTo(track.value);
}

/** Has the scores ready for the first key press on a slider that gets the focus. */
export function prepareKeys(track: Track): void {
  const file = activeFile()!;
  // The mouse gave it the focus, and the worker must be free for the place that was clicked.
  if (file.isDragging) return;
  attachPrefetcher(file, track);
  void file.session.prefetcher?.prefetch();
}

/**
 * Returns the function that ends the slide, on this file even if another is shown by then. A drag by the mouse is an
 * undo of its own, and key presses join into one until the slider loses the focus.
 */
export function beginSlide(track: Track, by: "mouse" | "key"): () => void {
  const { session } = activeFile()!;
  if (by === "mouse") session.endGesture();
  attachPrefetcher(activeFile()!, track);
  session.beginDrag();
  return () => (by === "mouse" ? session.endGesture() : session.endDrag());
}

export function slideTo({ change, gesture }: SliderEdit, value: number): void {
  const session = activeSession();
  session.prefetcher?.moveTo(value);
  session.edit((request) => change(request, value), gesture);
  // Only now, so that the worker takes this move first.
  void session.prefetcher?.prefetch();
}
