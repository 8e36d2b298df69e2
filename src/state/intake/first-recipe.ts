import { withSchema } from "../../core/metadata/frictionless.ts";
import { EMPTY_RECIPE } from "../../core/recipe/contexts.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { standardOf } from "../../core/scorecard/standards.ts";
import { copyRecipe, recipeSources } from "../recipe/copy.ts";
import { type History, newDraft, newHistory, withEdit } from "../recipe/history.ts";
import type { Session } from "../session/session.ts";
import type { Message } from "../session/types.ts";
import { draftOf, isEmptyRecipe, storedRecipesFor } from "../storage/recipes.ts";

export interface Starter {
  /** It came with the data, and is used whatever is stored. */
  recipe?: Recipe | undefined;
  /** Used when the file has no recipe yet. */
  fallback?: Recipe | undefined;
}

export interface FirstRecipe {
  history: History;
  notice?: Message | undefined;
}

const RESTORED = "Your recipe for this file is back as you left it.";

/**
 * The recipe that a file opens with: the one that came with it, else its own from before, else a new one. Another
 * file's recipe is never taken unasked. `earlier` is the history of the same file, if that is open already.
 */
export async function firstRecipe(
  session: Session,
  names: readonly string[],
  { recipe: given, fallback = EMPTY_RECIPE }: Starter,
  earlier: History | undefined,
): Promise<FirstRecipe> {
  const { source, metadata } = session.state;
  const withItsSchema = (recipe: Recipe): Recipe =>
    withSchema(recipe, metadata, { name: source.name, columns: names }, given ? "recipe" : "schema").recipe;
  const stored = (await storedRecipesFor(names)).find(
    ({ fileName, recipe, setAside }) => fileName === source.name && (setAside || !isEmptyRecipe(recipe)),
  );
  const own = earlier ?? (stored && newHistory(draftOf(stored)));
  const fresh = newDraft({ recipe: withItsSchema(given ?? fallback) });
  if (!own) return { history: newHistory(fresh) };
  if (given) {
    const history = withEdit(own, fresh);
    const text = "This file had another recipe before. Undo brings it back.";
    return { history, notice: history === own ? undefined : { tone: "info", text } };
  }

  const { request } = own.current;
  const offer = (text: string, label: string, run: () => void): Message => ({
    tone: "info",
    text,
    actions: [{ label, run }],
  });
  const notice = earlier ? undefined : offer(RESTORED, "Start afresh", () => session.replace(fresh));
  const current = { ...own.current, request: { ...request, recipe: withItsSchema(request.recipe) } };
  if (JSON.stringify(current.request) === JSON.stringify(request)) return { history: own, notice };
  if (!request.recipe.columns?.some((settings) => standardOf(settings, undefined)))
    return { history: { ...own, current }, notice };
  // Only the user knows whether the stored standards are edits to keep, or an earlier schema's.
  const takeSchema = (): void => session.edit((now) => ({ ...now, recipe: withItsSchema(now.recipe) }));
  return {
    history: own,
    notice: offer(`${RESTORED} Its standards differ from the schema's.`, "Use the schema's", takeSchema),
  };
}

/** Offers the recipe of a file with like columns, if there is one. */
export async function copyOffer(session: Session, names: readonly string[]): Promise<Message | undefined> {
  const find = async () =>
    (await recipeSources(session, names)).filter(({ isAlike, kind }) => isAlike && kind !== "earlier");
  const [offered] = names.length > 0 ? await find() : [];
  if (!offered) return undefined;
  // That recipe may have been edited by the time of the click.
  const run = async (): Promise<void> =>
    copyRecipe(session, (await find()).find(({ fileName }) => fileName === offered.fileName) ?? offered);
  return {
    tone: "info",
    text: `This file has the columns of ${offered.fileName}, for which you made a recipe.`,
    actions: [{ label: "Copy recipe", run }],
  };
}
