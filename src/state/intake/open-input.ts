import { messageOf } from "../../core/errors.ts";
import { listed } from "../../core/wording.ts";
import { parseLink, tokensFor } from "../../io/portal/link.ts";
import { showFile } from "../open-files.ts";
import { activeFile, getState, setState, showMessage } from "../store.ts";
import type { Starter } from "./first-recipe.ts";
import { describes, pairMetadata, sniffedMetadata } from "./metadata-files.ts";
import { attachMetadata } from "./metadata.ts";
import { enqueue } from "./opening.ts";
import { isRecipeFile, openRecipe, readRecipe } from "./recipe-files.ts";

const waitingRecipe = (): Starter => ({ recipe: getState().waitingRecipe?.recipe });

/** Opens whatever was dropped or picked. A recipe among the files applies to the others, and metadata to its file. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const areRecipes = await Promise.all(files.map(isRecipeFile));
  const recipeFile = files.findLast((_, at) => areRecipes[at]);
  const others = files.filter((_, at) => !areRecipes[at]);
  const sniffed = await Promise.all(others.map(sniffedMetadata));
  const metadata = sniffed.filter((each) => each !== undefined);
  const sources = others.filter((_, at) => !sniffed[at]);
  if (sources.length > 0) {
    const withoutRecipe = { label: "Open the data without it", run: () => void openFiles(others) };
    const recipe = recipeFile ? await readRecipe(recipeFile, [withoutRecipe]) : waitingRecipe().recipe;
    if (metadata.length > 0) setState({ waitingMetadata: metadata });
    const paired = pairMetadata(sources, getState().waitingMetadata);
    if (recipe || !recipeFile) enqueue(sources.map((source, at) => ({ source, recipe, metadata: paired[at]?.read })));
    return;
  }
  if (recipeFile) await openRecipe(recipeFile);
  const last = metadata.at(-1);
  if (!last) return;
  const asData = (): void => enqueue(metadata.map(({ file }) => ({ source: file })));
  const actions = [{ label: "Open it as data", run: asData }];
  const { files: open } = getState();
  if (open.length > 0) {
    const named = open.map(({ source }) => metadata.find((each) => describes(each, source)));
    const [unnamed, ...others] = metadata.filter((each) => !named.includes(each));
    const active = open.indexOf(activeFile()!);
    const unused = named[active] ? [unnamed ?? [], others].flat() : others;
    for (const [at, { id }] of open.entries()) {
      const own = named[at] ?? (at === active ? unnamed : undefined);
      if (!own) continue;
      showFile(id);
      attachMetadata(own, actions);
    }
    const names = listed(unused.map(({ file }) => file.name));
    if (unused.length > 0)
      showMessage({
        tone: "error",
        text: `No open file has the name of ${names}. Switch to its data, and drop it alone.`,
      });
    return;
  }
  setState({ waitingMetadata: metadata });
  showMessage({ tone: "info", text: `${last.file.name} is metadata. It applies to the file you open next.`, actions });
}

export const openPasted = (text: string): void =>
  enqueue([{ source: new File([text], "Pasted data"), ...waitingRecipe() }]);

/** Says what is wrong with a link or the token, and then opens none. */
export function openLinks(text: string, appToken: string): string | undefined {
  try {
    const links = [...new Set(text.split(/\s+/).filter(Boolean))].map((each) => parseLink(each.replace(/[,;]$/, "")));
    const tokens = tokensFor(links, appToken.trim());
    setState({ isComparing: links.length > 1 || getState().isComparing });
    enqueue(links.map(({ url }, at) => ({ source: { link: url.href, token: tokens[at] }, ...waitingRecipe() })));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export async function openRetailSample(): Promise<void> {
  const { retailCsv, RETAIL_RECIPE } = await import("../../core/samples/retail.ts");
  const source = new File([retailCsv()], "retail-sample.csv", { lastModified: 0 });
  enqueue([{ source, ...waitingRecipe(), fallback: RETAIL_RECIPE }]);
}

export async function openContractsSample(): Promise<void> {
  const { contractsCsv, CONTRACTS_METADATA, CONTRACTS_RECIPE } = await import("../../core/samples/contracts.ts");
  const source = new File([contractsCsv()], "made-up-contracts.csv", { lastModified: 0 });
  enqueue([{ source, ...waitingRecipe(), fallback: CONTRACTS_RECIPE, metadata: () => CONTRACTS_METADATA }]);
}
