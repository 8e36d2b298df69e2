import { looseName } from "../../core/names.ts";
import { withoutRead, withRead } from "../../core/recipe/edit-columns.ts";
import type { Request } from "../../engine/types.ts";
import type { Session } from "../session/session.ts";
import { isEmptyRecipe, type StoredRecipe, storedRecipesFor } from "../storage/recipes.ts";
import { getState } from "../store.ts";
import { newDraft } from "./history.ts";

/** A recipe that a file could take. */
export interface RecipeSource extends StoredRecipe {
  fileName: string;
  /** `earlier` is one that this same file had before it was replaced. */
  kind: "open" | "stored" | "earlier";
  /** Its file has most of the same columns. */
  isAlike: boolean;
}

function sharesMostColumns(a: readonly string[], b: readonly string[]): boolean {
  const names = new Set(a.map(looseName));
  return b.filter((name) => names.has(looseName(name))).length > Math.max(a.length, b.length) / 2;
}

/** The recipes of the other open files, then the stored ones for these columns, then this file's earlier ones. */
export async function recipeSources(session: Session, names = session.state.detectedNames): Promise<RecipeSource[]> {
  const { source } = session.state;
  const stored = await storedRecipesFor(names);
  const { files, activeId } = getState();
  const open = files
    .filter((file) => file.session !== session)
    .toSorted((a, b) => Number(b.id === activeId) - Number(a.id === activeId))
    .map((file): RecipeSource => ({
      ...file.history.current.request,
      fileName: file.source.name,
      kind: "open",
      isAlike: sharesMostColumns(names, file.detectedNames),
    }));
  const closed = stored
    .filter(({ fileName }) => fileName !== source.name && !open.some((each) => each.fileName === fileName))
    .map((each): RecipeSource => ({ ...each, kind: "stored", isAlike: true }));
  const own = stored.find(({ fileName }) => fileName === source.name);
  const earlier = (own ? [own, ...own.earlier] : [])
    .filter(({ recipe }) => JSON.stringify(recipe) !== JSON.stringify(session.draft.request.recipe))
    .map((each): RecipeSource => ({ ...each, fileName: source.name, kind: "earlier", isAlike: true }));
  return [...[...open, ...closed].filter(({ recipe }) => !isEmptyRecipe(withoutRead(recipe))), ...earlier];
}

/** Read settings describe one file, so those of another are not copied. */
export function copyRecipe(session: Session, { recipe, context, setAside, fileName, kind }: RecipeSource): void {
  const isOwn = kind === "earlier";
  const request: Request = {
    recipe: isOwn ? recipe : withRead(withoutRead(recipe), session.draft.request.recipe.read),
    context,
  };
  session.replace(newDraft(request, isOwn ? setAside : undefined));
  const text = isOwn
    ? "The earlier recipe is back. Undo returns to the one that it replaced."
    : `Copied the recipe of ${fileName}, without its read settings. Later edits apply to one file only.`;
  session.update({ notice: { tone: "info", text, explainsUndo: isOwn } });
}
