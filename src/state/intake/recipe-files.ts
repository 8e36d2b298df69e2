import { messageOf } from "../../core/errors.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { decodeDocument } from "../../io/text/document.ts";
import { newDraft } from "../recipe/history.ts";
import type { Message } from "../session/types.ts";
import { activeFile, setState, showMessage } from "../store.ts";
import { pickFiles } from "./pick-files.ts";
import { holdsData, startsAsRecipe } from "./recipe-sniff.ts";

const LARGEST_RECIPE_BYTES = 2 ** 25;

export const textOf = async (blob: Blob): Promise<string> => decodeDocument(new Uint8Array(await blob.arrayBuffer()));

/** Tells a dropped recipe from dropped data. */
export async function isRecipeFile(file: File): Promise<boolean> {
  if (!/\.json$/i.test(file.name) || file.size > LARGEST_RECIPE_BYTES) return false;
  if (startsAsRecipe(await textOf(file.slice(0, 512)).catch(() => ""))) return true;
  return /(^|[._ -])recipe( ?\(\d+\))?\.json$/i.test(file.name) && !holdsData(await textOf(file).catch(() => ""));
}

/** Says what is wrong with a bad recipe, and returns nothing for it. */
export async function readRecipe(file: File, actions: Message["actions"] = []): Promise<Recipe | undefined> {
  try {
    const { parseRecipe } = await import("../../core/recipe/parse.ts");
    return parseRecipe(await textOf(file.slice(0, LARGEST_RECIPE_BYTES)));
  } catch (error) {
    showMessage({ tone: "error", title: `${file.name} could not be opened`, text: messageOf(error), actions });
    return undefined;
  }
}

/** Applies a recipe to the open file, or holds it for the next. */
export async function openRecipe(file: File): Promise<void> {
  const recipe = await readRecipe(file);
  if (!recipe) return;
  const session = activeFile()?.session;
  showMessage(null);
  if (!session) return setState({ waitingRecipe: { name: file.name, recipe } });
  session.replace(newDraft({ recipe }));
  const text = `Opened the recipe ${file.name}. Undo brings back the one before.`;
  session.update({ notice: { tone: "info", text, explainsUndo: true } });
}

export const chooseRecipeFile = (): void => pickFiles(([file]) => file && void openRecipe(file), ".json");
