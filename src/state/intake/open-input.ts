import { isCancelled, messageOf } from "../../core/errors.ts";
import { listed } from "../../core/wording.ts";
import { parseLink, tokensFor } from "../../io/portal/link.ts";
import type { MetadataFile } from "../session/types.ts";
import { getState, setState, showMessage } from "../store.ts";
import type { Starter } from "./first-recipe.ts";
import type * as Folders from "./folders.ts";
import type { Selection } from "./folders.ts";
import { addMetadataFiles, pairWaitingMetadata, sniffedMetadata } from "./metadata-files.ts";
import { placeMetadata, withdrawGuesses } from "./metadata.ts";
import { enqueue, whileListing } from "./opening.ts";
import { pickFiles } from "./pick-files.ts";
import { isRecipeFile, openRecipe, readRecipe } from "./recipe-files.ts";
import { reportUnopened } from "./unopened.ts";

export { cancelLoading } from "./opening.ts";
export { chooseRecipeFile } from "./recipe-files.ts";

const waitingRecipe = (): Starter => ({ recipe: getState().waitingRecipe?.recipe });

/** Opens whatever was dropped or picked. A recipe among the files applies to the others, and metadata to its file. */
async function openSelection({ parts, folder }: Selection): Promise<void> {
  const areRecipes = await Promise.all(parts.map(({ source }) => isRecipeFile(source)));
  const recipeFile = parts.findLast((_, at) => areRecipes[at])?.source;
  const others = parts.filter((_, at) => !areRecipes[at]);
  const sniffed: (MetadataFile | undefined)[] = [];
  for (const { source } of others) sniffed.push(await sniffedMetadata(source));
  const metadata = sniffed.filter((each) => each !== undefined);
  const data = others.filter((_, at) => !sniffed[at]);
  if (data.length > 0) {
    const withoutRecipe = {
      label: "Open the data without it",
      run: () => void openSelection({ parts: others, folder }),
    };
    const recipe = recipeFile ? await readRecipe(recipeFile, [withoutRecipe]) : waitingRecipe().recipe;
    if (recipeFile && !recipe) return;
    const open = (sources: readonly File[], onOpened?: () => void): void => {
      addMetadataFiles(metadata);
      if (metadata.length > 0) setState({ waitingMetadata: [...metadata, ...getState().waitingMetadata] });
      withdrawGuesses(sources);
      const pairings = pairWaitingMetadata(sources);
      enqueue(sources.map((source, at) => ({ source, recipe, pairing: pairings[at], onOpened })));
    };
    if (data.length === 1 && !data[0]!.name.includes("/")) return open([data[0]!.source]);
    return (await import("./open-several.ts")).openSeveral({ parts: data, folder }, metadata, open);
  }
  if (recipeFile) await openRecipe(recipeFile);
  const asData = (): void => {
    setState({ waitingMetadata: getState().waitingMetadata.filter((each) => !metadata.includes(each)) });
    enqueue(metadata.map(({ file }) => ({ source: file, pairing: null })));
  };
  if (metadata.length > 0) placeMetadata(metadata, [{ label: "Open it as data", run: asData }]);
}

export const openFiles = (files: readonly File[]): Promise<void> =>
  openSelection({ parts: files.map((source) => ({ name: source.name, source })) });

async function openFolder(
  name: string,
  list: (folders: typeof Folders) => Selection | Promise<Selection>,
): Promise<void> {
  showMessage(null);
  try {
    await openSelection(await list(await import("./folders.ts")));
  } catch (error) {
    if (!isCancelled(error)) reportUnopened(name, messageOf(error));
  }
}

export const chooseFolder = (): void =>
  pickFiles(
    (files) =>
      void openFolder(files[0]?.webkitRelativePath.split("/")[0] ?? "The folder", ({ pickedFolder }) =>
        pickedFolder(files),
      ),
    "",
    { webkitdirectory: true },
  );

export function openDropped(entries: readonly FileSystemEntry[], files: readonly File[]): Promise<void> {
  if (!entries.some(({ isDirectory }) => isDirectory)) return openFiles(files);
  const name = listed(entries.map((entry) => entry.name));
  return openFolder(name, ({ droppedFolders }) => whileListing(name, (signal) => droppedFolders(entries, signal)));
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
