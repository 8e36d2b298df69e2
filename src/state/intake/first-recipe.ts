import { withSchema } from "../../core/metadata/frictionless.ts";
import { EMPTY_RECIPE } from "../../core/recipe/contexts.ts";
import { withoutRead, withRead } from "../../core/recipe/edit-columns.ts";
import { followHeader, type Header } from "../../core/recipe/follow-header.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { allRules } from "../../core/rules/column-limits.ts";
import { copyRecipe, recipeSources } from "../recipe/copy.ts";
import { type Draft, type History, newDraft, newHistory, withEdit } from "../recipe/history.ts";
import type { Session } from "../session/session.ts";
import type { Message } from "../session/types.ts";
import { draftOf, isEmptyRecipe, isForSize, type StoredRecipe, storedRecipesFor } from "../storage/recipes.ts";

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

const offer = (text: string, label: string, run: () => void): Message => ({
  tone: "info",
  text,
  actions: [{ label, run }],
});

/** The newest recipe stored for this very file, else for a file of its name and columns. */
async function storedRecipeOf({ name, size }: File, names: readonly string[]): Promise<StoredRecipe | undefined> {
  const entry = (await storedRecipesFor(names)).find(({ fileName }) => fileName === name);
  const stored = entry && ([entry, ...entry.earlier].find(({ fileSize }) => fileSize === size) ?? entry);
  return stored && (stored.setAside || !isEmptyRecipe(stored.recipe)) ? stored : undefined;
}

/** Read settings describe one file: where that had a totals row to skip, the next of its name may have data. */
async function withoutReadSettings(session: Session, stored: StoredRecipe, names: readonly string[]): Promise<Draft> {
  const rest = withoutRead(stored.recipe);
  const header = async ({ read, columns }: Recipe): Promise<Header> => ({
    read,
    names: await session.query("columnNames", { read, columns }).catch(() => names),
  });
  const { recipe, setAside } = followHeader(
    { ...stored, recipe: rest },
    await header(stored.recipe),
    await header(rest),
  );
  return newDraft({ recipe, context: stored.context }, setAside);
}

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
  const stored = earlier ? undefined : await storedRecipeOf(source, names);
  const isOtherFile = stored !== undefined && !isForSize(stored, source.size);
  // Without names, the file cannot be read as detected, and the stored settings are its best chance.
  const hasSettings = Object.keys(stored?.recipe.read ?? {}).some(
    (key) => key !== "sourceColumn" && key !== "detected",
  );
  const withheld = isOtherFile && names.length > 0 && hasSettings ? stored.recipe.read : undefined;
  const own =
    earlier ?? (stored && newHistory(withheld ? await withoutReadSettings(session, stored, names) : draftOf(stored)));
  const context = given || fallback === EMPTY_RECIPE ? undefined : await session.query("ownContext", {});
  const fresh = newDraft({ recipe: withItsSchema(given ?? fallback), ...(context !== undefined && { context }) });
  if (!own) return { history: newHistory(fresh) };
  if (given) {
    const history = withEdit(own, fresh);
    const text = "This file had another recipe before. Undo brings it back.";
    return { history, notice: history === own ? undefined : { tone: "info", text, explainsUndo: true } };
  }

  const { request } = own.current;
  const restored = isOtherFile
    ? `This file has the recipe of the last ${source.name}${withheld ? ", without its read settings" : ""}.`
    : RESTORED;
  const notice = earlier ? undefined : offer(restored, "Start afresh", () => session.replace(fresh));
  const takeRead = (): void => session.edit((now) => ({ ...now, recipe: withRead(now.recipe, withheld) }));
  if (withheld) notice?.actions?.unshift({ label: "Use its read settings", run: takeRead });
  const current = { ...own.current, request: { ...request, recipe: withItsSchema(request.recipe) } };
  if (JSON.stringify(current.request) === JSON.stringify(request)) return { history: own, notice };
  if (allRules(request.recipe).length === 0) return { history: { ...own, current }, notice };
  // Only the user knows whether the stored rules are edits to keep, or an earlier schema's.
  const takeSchema = (): void => session.edit((now) => ({ ...now, recipe: withItsSchema(now.recipe) }));
  return {
    history: own,
    notice: offer(`${restored} Its rules differ from the schema's.`, "Use the schema's", takeSchema),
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
