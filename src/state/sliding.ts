import { withContext, withWeight } from "../core/recipe/edit-contexts.ts";
import { withThreshold } from "../core/steps/thresholds.ts";
import type { Description, Request, Scores } from "../engine/types.ts";
import { beginDrag, editQuestion, endGesture } from "./editing.ts";
import { Foresight } from "./foresight.ts";
import { activeFile, draftOf, getState, type OpenFile } from "./store.ts";

/** Past these, one stop takes so long that a move which was not foreseen would wait for it. */
const MOST_FORESEEN = { patterns: 200_000, columns: 1000 };
/** Up to here a stop costs less than its messages, so several are asked for together. */
const FEW_PATTERNS = 20_000;

/** What a slider, and the number beside it, do to the recipe. */
export interface SliderEdit {
  /** Edits of one name join into one undo. */
  gesture: string;
  change(question: Request, value: number): Request;
}

export const thresholdEdit = (op: "dropRows" | "dropColumns"): SliderEdit => ({
  gesture: op,
  change: (question, below) => ({ ...question, recipe: withThreshold(question.recipe, op, below) }),
});

export const weightEdit = (names: readonly string[], name: string): SliderEdit => ({
  gesture: `weight of ${name}`,
  change: (question, weight) => ({
    ...question,
    recipe: withContext(question.recipe, question.context, (context) => withWeight(context, names, name, weight)),
  }),
});

let drag: { foresight: Foresight; description: Description } | undefined;

function foresightOn(file: OpenFile, { change }: SliderEdit, step: number, max: number): Foresight | undefined {
  const { key, patterns, columns } = file.answer.description;
  if (patterns > MOST_FORESEEN.patterns || columns.length > MOST_FORESEEN.columns) return undefined;
  async function ask(question: Request): Promise<Scores | undefined> {
    // An undo ends the drag before the button is let go.
    if (!getState().dragging) return undefined;
    // A failure is the move's to report, if the slider gets there.
    const reply = await file.client
      .call((service) => service.summarize({ ...question, isHurried: true }, key))
      .catch(() => undefined);
    return reply?.description ? undefined : reply?.summary;
  }
  const questionAt = (value: number): Request => change(draftOf(file).question, value);
  return new Foresight({ step, max, questionAt }, ask, patterns > FEW_PATTERNS ? 2 : 8);
}

export function beginSlide(edit: SliderEdit, step: number, max: number): void {
  const file = activeFile()!;
  drag?.foresight.end();
  const foresight = foresightOn(file, edit, step, max);
  drag = foresight && { foresight, description: file.answer.description };
  beginDrag();
}

export function slideTo({ change, gesture }: SliderEdit, value: number): void {
  drag?.foresight.moveTo(value);
  editQuestion((question) => change(question, value), gesture);
  // Only now, so that the worker takes this move first.
  void drag?.foresight.lookAhead();
}

export function endSlide(): void {
  drag?.foresight.end();
  drag = undefined;
  endGesture();
}

export const foreseenSummary = ({ answer }: OpenFile, question: Request): Scores | undefined =>
  drag?.description === answer.description ? drag.foresight.summaryFor(question) : undefined;
