import { withSchema } from "../core/metadata/frictionless.ts";
import type { Metadata } from "../core/metadata/types.ts";
import { looseName } from "../core/names.ts";
import { EMPTY_RECIPE } from "../core/recipe/contexts.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { standardOf } from "../core/scorecard/standards.ts";
import type { Request } from "../engine/types.ts";
import { replaceRecipe } from "./editing.ts";
import { findKeptRecipe } from "./kept-recipes.ts";
import { activeFile, draftOf, getState, type Message, type OpenFile, setState } from "./store.ts";

export interface DraftChoice {
  question: Request;
  /** Set when the file joins the draft of one that is open. */
  draftId?: number;
  message?: Message;
}

export interface Starter {
  /** Used whatever else is open or kept. */
  recipe?: Recipe | undefined;
  /** Used when nothing is. */
  fallback?: Recipe | undefined;
}

let lastDraftId = 0;
export const newDraftId = (): number => ++lastDraftId;

function sharesMostColumns(names: readonly string[], other: OpenFile): boolean {
  const own = new Set(names.map(looseName));
  const shared = other.detectedNames.filter((name) => own.has(looseName(name))).length;
  return shared > Math.max(names.length, other.detectedNames.length) / 2;
}

/** Gives the active file a draft of its own. */
export function splitDraft(question: Request): void {
  const draftId = newDraftId();
  setState(({ files, drafts, activeId, edits }) => ({
    files: files.map((file) => (file.id === activeId ? { ...file, draftId } : file)),
    drafts: { ...drafts, [draftId]: { question, past: [], future: [] } },
    edits: edits + 1,
  }));
}

/** Which recipe a file opens with, and what to tell the user. A data set with metadata has standards of its own, so it shares none. */
async function chooseDraft(
  source: File,
  names: readonly string[],
  starter: Starter,
  mayShare: boolean,
): Promise<DraftChoice> {
  if (starter.recipe) return { question: { recipe: starter.recipe } };
  const fresh = { recipe: starter.fallback ?? EMPTY_RECIPE };

  const sibling = [activeFile(), ...getState().files].find(
    (file) =>
      file && (file.source.name === source.name || (mayShare && !file.metadata)) && sharesMostColumns(names, file),
  );
  if (sibling) {
    const { question } = draftOf(sibling);
    const message: Message = {
      tone: "info",
      text: `${source.name} shares the recipe of ${sibling.source.name}: a change to one applies to both.`,
      actions: [{ label: "Give it its own", run: () => splitDraft(fresh) }],
    };
    return { question, draftId: sibling.draftId, ...(sibling.source.name !== source.name && { message }) };
  }

  const kept = await findKeptRecipe(source.name, names);
  if (kept?.fileName === source.name) {
    const actions = [{ label: "Start afresh", run: () => replaceRecipe(fresh.recipe) }];
    const message: Message = { tone: "info", text: "Your recipe for this file is back as you left it.", actions };
    return { question: { recipe: kept.recipe, context: kept.context }, message };
  }
  if (!kept) return { question: fresh };
  const actions = [{ label: "Use that recipe", run: () => replaceRecipe(kept.recipe, kept.context) }];
  return {
    question: fresh,
    message: {
      tone: "info",
      text: `This file has the columns of ${kept.fileName}, for which you made a recipe.`,
      actions,
    },
  };
}

/** The same, with the schema of its metadata taken in. */
export async function chooseDraftWithSchema(
  source: File,
  columns: readonly string[],
  starter: Starter,
  metadata: Metadata | undefined,
): Promise<DraftChoice> {
  const choice = await chooseDraft(source, columns, starter, !metadata);
  const given = choice.question.recipe;
  const file = { name: source.name, columns };
  const { recipe } = withSchema(given, metadata, file, starter.recipe ? "recipe" : "schema");
  const { message } = choice;
  if (JSON.stringify(recipe) === JSON.stringify(given)) return choice;
  if (starter.recipe || !given.columns?.some((settings) => standardOf(settings, undefined)))
    return { question: { ...choice.question, recipe }, message };
  // Only the user knows whether the kept standards are edits to keep, or an earlier schema's.
  const actions = [{ label: "Use the schema's", run: () => replaceRecipe(recipe, choice.question.context) }];
  const text = "Your recipe for this file is back as you left it. Its standards differ from the schema's.";
  return { ...choice, message: { tone: "info", text, actions } };
}
