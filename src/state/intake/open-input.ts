import { messageOf } from "../../core/errors.ts";
import { parseLink, tokensFor } from "../../io/portal/link.ts";
import { getState, setState } from "../store.ts";
import type { Starter } from "./first-recipe.ts";
import { addMetadataFiles, pairWaitingMetadata, sniffedMetadata } from "./metadata-files.ts";
import { placeMetadata, withdrawGuesses } from "./metadata.ts";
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
    if (recipeFile && !recipe) return;
    addMetadataFiles(metadata);
    if (metadata.length > 0) setState({ waitingMetadata: [...metadata, ...getState().waitingMetadata] });
    withdrawGuesses(sources);
    const pairings = pairWaitingMetadata(sources);
    return enqueue(sources.map((source, at) => ({ source, recipe, pairing: pairings[at] })));
  }
  if (recipeFile) await openRecipe(recipeFile);
  const asData = (): void => {
    setState({ waitingMetadata: getState().waitingMetadata.filter((each) => !metadata.includes(each)) });
    enqueue(metadata.map(({ file }) => ({ source: file, pairing: null })));
  };
  if (metadata.length > 0) placeMetadata(metadata, [{ label: "Open it as data", run: asData }]);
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

export async function openCustomersSample(): Promise<void> {
  const { customersCsv } = await import("../../core/samples/customers.ts");
  enqueue([{ source: new File([customersCsv()], "messy-customers.csv", { lastModified: 0 }), ...waitingRecipe() }]);
}

export async function openContractsSample(): Promise<void> {
  const { contractsCsv, CONTRACTS_METADATA, CONTRACTS_RECIPE } = await import("../../core/samples/contracts.ts");
  const source = new File([contractsCsv()], "made-up-contracts.csv", { lastModified: 0 });
  enqueue([{ source, ...waitingRecipe(), fallback: CONTRACTS_RECIPE, metadata: CONTRACTS_METADATA }]);
}
