import { cellValuesIn } from "../../core/recipe/held-values.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import type { Request } from "../../engine/types.ts";
import { type Draft, newDraft } from "../recipe/history.ts";
import type { Session } from "../session/session.ts";
import { columnsKeyOf, type FileKey, fileKeyOf, storedList } from "./stored-list.ts";

const MOST_EARLIER = 5;

export interface StoredRecipe extends Pick<Request, "recipe" | "context"> {
  setAside?: Recipe | undefined;
  /** An ISO time. Release 0.1.0 stored none. */
  savedAt?: string | undefined;
  /** Tells apart files of one name and the same columns, such as each day's export.csv. Release 0.1.0 stored none. */
  fileSize?: number | undefined;
}

export const isForSize = ({ fileSize }: StoredRecipe, size: number): boolean => (fileSize ?? size) === size;

interface Entry extends StoredRecipe {
  /** The recipes that were replaced whole, or overwritten by another tab or a file of the same name. Newest first. */
  earlier?: StoredRecipe[];
}

/** Each file's recipe. */
export const storedRecipes = storedList<Entry>("recipes");

export const isEmptyRecipe = (recipe: Recipe): boolean =>
  Object.values(recipe).every((part) => typeof part !== "object" || Object.keys(part).length === 0);

export const draftOf = ({ recipe, context, setAside }: StoredRecipe): Draft => newDraft({ recipe, context }, setAside);

/** The stored recipes of files with these columns, newest first. One that is no valid recipe is passed over. */
export async function storedRecipesFor(
  names: readonly string[],
): Promise<(FileKey & StoredRecipe & Required<Pick<Entry, "earlier">>)[]> {
  const columnsKey = columnsKeyOf(names);
  const matching = storedRecipes.all().filter((entry) => entry.columnsKey === columnsKey);
  if (matching.length === 0) return [];
  const { checkRecipe } = await import("../../core/recipe/parse.ts");
  function checked<T extends StoredRecipe>(entry: T): T[] {
    try {
      if (entry.setAside) checkRecipe(entry.setAside);
      const { contexts } = checkRecipe(entry.recipe);
      return [{ ...entry, context: contexts?.find(({ name }) => name === entry.context)?.name }];
    } catch {
      return [];
    }
  }
  return matching.flatMap(checked).map((entry) => ({ ...entry, earlier: earlierOf(entry).flatMap(checked) }));
}

const earlierOf = (entry: Entry | undefined): StoredRecipe[] => (Array.isArray(entry?.earlier) ? entry.earlier : []);

/** In any of its versions. */
export const holdsCellValues = (entry: Entry): boolean =>
  [entry, ...earlierOf(entry)].some((each) =>
    [each?.recipe, each?.setAside].some((recipe) => cellValuesIn(recipe ?? {}).length > 0),
  );

const textOf = (entry: StoredRecipe | undefined): string | undefined => JSON.stringify(entry?.recipe);

/** Stores a draft. With `keepsOld`, the recipe that was stored becomes an earlier one. */
function store(file: FileKey, fileSize: number, { request, setAside }: Draft, keepsOld: boolean): boolean {
  const old = storedRecipes.get(file);
  const entry: Entry = { ...request, setAside, savedAt: new Date().toISOString(), fileSize };
  const replaced = keepsOld && old?.recipe && !isEmptyRecipe(old.recipe) ? [old] : [];
  const earlier = [...replaced, ...earlierOf(old)]
    .filter(
      (each, at, all) =>
        textOf(each) !== textOf(entry) && all.findIndex((other) => textOf(other) === textOf(each)) === at,
    )
    .slice(0, MOST_EARLIER)
    .map((each) => ({ ...each, fileName: undefined, columnsKey: undefined, earlier: undefined }));
  if (earlier.length > 0) return storedRecipes.set(file, { ...entry, earlier });
  return storedRecipes.set(file, isEmptyRecipe(request.recipe) && !setAside ? null : entry);
}

/** From now on, stores the session's recipe whenever it changes. With `isNew`, also as it is. */
export function keepRecipeStored(session: Session, isNew: boolean): void {
  const { name, size } = session.state.source;
  const file = fileKeyOf(name, session.state.detectedNames);
  let saved = isNew ? undefined : session.draft;
  let seen = textOf(storedRecipes.get(file));
  let hasWarned = false;

  function save(): void {
    const { draft, state } = session;
    if (draft === saved || (state.isDragging && state.status !== "closed")) return;
    const old = storedRecipes.get(file);
    const isOwn = old !== undefined && isForSize(old, size);
    const isForeign = isOwn && textOf(old) !== seen && textOf(old) !== textOf(draft.request);
    const isStored = store(file, size, draft, !isOwn || isForeign || draft.lineage !== saved?.lineage);
    [saved, seen] = [draft, textOf(storedRecipes.get(file))];
    if (isForeign && isStored) {
      const text =
        `The stored recipe of ${file.fileName} was changed in another tab or another open copy. This one is stored ` +
        "now, and the other is kept under “Copy recipe” in the file menu.";
      session.update({ notice: { tone: "info", text } });
    } else if (!isStored && !hasWarned) {
      hasWarned = true;
      const text = "This browser's storage is full or blocked, so a reload would lose the recipe. Save it from Export.";
      session.update({ notice: { tone: "error", text } });
    }
  }
  session.subscribe(save);
  save();
}
