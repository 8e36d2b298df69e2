import { proxy } from "comlink";
import type { Progress } from "../core/job.ts";
import { isCancelled, LacunaError, messageOf } from "../core/problems.ts";
import { withRead } from "../core/recipe/edit-columns.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { withFillsOff } from "../core/steps/edit-steps.ts";

import { prepareClient, type TableClient, takeClient } from "../worker/client.ts";
import { chooseDraft, type DraftChoice, newDraftId, type Starter } from "./choose-draft.ts";
import { pickFiles } from "./pick-files.ts";
import { isRecipeFile, openRecipe, readRecipe } from "./recipe-files.ts";
import {
  ALL_ROWS,
  draftOf,
  fileById,
  getState,
  type Message,
  type OpenFile,
  setState,
  showMessage,
  updateFile,
} from "./store.ts";

export { prepareClient };

interface Opening extends Starter {
  source: File;
  /** The broken file whose place and recipe it takes. */
  replaces?: OpenFile;
}

const queue: Opening[] = [];
let loadingClient: TableClient | undefined;
let lastFileId = 0;

const isSameFile = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

function reportProgress(id: number, client: TableClient, progress: Progress): void {
  const file = fileById(id);
  if (client === loadingClient) setState(({ loading }) => ({ loading: loading && { ...loading, progress } }));
  else if (file && file.settled !== draftOf(file).question) updateFile(id, { rereading: progress });
  else if (file?.preview && !file.preview.question) updateFile(id, { preview: { progress } });
}

function adopt(file: OpenFile, choice: DraftChoice, replaces: OpenFile | undefined): void {
  const { files, drafts, message } = getState();
  const old = files.find(
    ({ id, source, broken }) =>
      id === replaces?.id || isSameFile(source, file.source) || (broken && source.name === file.source.name),
  );
  old?.client.close();
  file.client.onDeath = (error) => reportFailure(file.id, error);
  setState({
    files: old ? files.map((each) => (each === old ? file : each)) : [...files, file],
    activeId: file.id,
    drafts: { [file.draftId]: { question: choice.question, past: [], future: [] }, ...drafts },
    // The failure of an earlier file in the same drop stays in view.
    message: message?.tone === "error" ? message : (choice.message ?? null),
    waitingRecipe: null,
    tab: "overview",
    shownColumn: 0,
    rowOrder: ALL_ROWS,
    soughtRow: null,
  });
}

/** Other recipes under which a file that failed may open. */
function waysPast({ code, remedy }: LacunaError, source: File, recipe: Recipe): Message["actions"] {
  const retry = (label: string, other: Recipe): Message["actions"] => [
    { label, run: () => enqueue([{ source, recipe: other }]) },
  ];
  if (remedy) return retry(remedy.label, withRead(recipe, remedy.read));
  if (code === "bad-step") return retry("Open it with the fills switched off", withFillsOff(recipe));
  return recipe.read ? retry("Detect how to read it", { ...recipe, read: {} }) : [];
}

async function load(opening: Opening, client: TableClient): Promise<void> {
  const { source, replaces } = opening;
  const id = ++lastFileId;
  let choice: DraftChoice | undefined;
  try {
    await client.call((service) =>
      service.open(
        source,
        proxy((progress: Progress) => reportProgress(id, client, progress)),
        proxy((analysing: Progress | null) => updateFile(id, { analysing })),
      ),
    );
    // A file that needs overrides fails here. It may still open under its recipe, or else fails again below.
    const detectedNames = await client.call((service) => service.columnNames({})).catch(() => []);
    choice =
      replaces && fileById(replaces.id)
        ? { question: draftOf(replaces).question, draftId: replaces.draftId }
        : await chooseDraft(source, detectedNames, opening);
    const { question, draftId = newDraftId() } = choice;
    const { summary, description } = await client.call((service) => service.summarize(question));
    const answer = { question, summary, description: description!, revision: getState().edits };
    adopt({ id, source, detectedNames, client, draftId, answer, settled: question }, choice, replaces);
  } catch (error) {
    client.close();
    if (isCancelled(error)) return;
    const actions = choice && error instanceof LacunaError ? waysPast(error, source, choice.question.recipe) : [];
    showMessage({ tone: "error", title: `${source.name} could not be opened`, text: messageOf(error), actions });
  }
}

/** Files open one after another, each in a worker of its own. Until one has opened, the work on screen stays. */
async function drainQueue(): Promise<void> {
  showMessage(null);
  for (let opening; (opening = queue.shift());) {
    loadingClient = takeClient();
    setState({ loading: { name: opening.source.name, size: opening.source.size } });
    await load(opening, loadingClient);
  }
  loadingClient = undefined;
  setState({ loading: null });
}

function enqueue(openings: Opening[]): void {
  queue.push(...openings);
  if (!loadingClient) void drainQueue();
}

export function cancelLoading(): void {
  queue.length = 0;
  loadingClient?.close();
}

/** Opens whatever was dropped or picked. A recipe among the files applies to the others. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const areRecipes = await Promise.all(files.map(isRecipeFile));
  const recipeFile = files.findLast((_, at) => areRecipes[at]);
  const sources = files.filter((_, at) => !areRecipes[at]);
  if (sources.length === 0) return recipeFile && openRecipe(recipeFile);
  const recipe = recipeFile ? await readRecipe(recipeFile) : getState().waitingRecipe?.recipe;
  if (recipe || !recipeFile) enqueue(sources.map((source) => ({ source, recipe })));
}

export const openPasted = (text: string): void =>
  enqueue([{ source: new File([text], "Pasted data"), recipe: getState().waitingRecipe?.recipe }]);

export async function openRetailSample(): Promise<void> {
  const { retailCsv, RETAIL_RECIPE } = await import("../core/samples/retail.ts");
  const source = new File([retailCsv()], "retail-sample.csv", { lastModified: 0 });
  enqueue([{ source, recipe: getState().waitingRecipe?.recipe, fallback: RETAIL_RECIPE }]);
}

/** Tells the user why a request about an open file failed. True when the file must be opened again. */
export function reportFailure(id: number, error: unknown): boolean {
  const file = fileById(id);
  if (!file || isCancelled(error)) return false;
  const code = error instanceof LacunaError ? error.code : undefined;
  const reopen = (source?: File): void => source && enqueue([{ source, replaces: file }]);
  const action =
    code === "worker-died"
      ? { label: "Read the file again", run: () => reopen(file.source) }
      : code === "file-changed" && { label: "Open it again…", run: () => pickFiles(([source]) => reopen(source)) };
  if (action) updateFile(id, { broken: true, rereading: undefined });
  showMessage({ tone: "error", title: file.source.name, text: messageOf(error), actions: action ? [action] : [] });
  return Boolean(action);
}

export const showFile = (id: number): void =>
  setState({ activeId: id, message: null, soughtRow: null, rowOrder: ALL_ROWS });

export function closeFile(id: number): void {
  fileById(id)?.client.close();
  const { files, drafts, activeId } = getState();
  const left = files.filter((file) => file.id !== id);
  setState({
    files: left,
    drafts: Object.fromEntries(left.map(({ draftId }) => [draftId, drafts[draftId]!])),
    ...(activeId === id && { activeId: left.at(-1)?.id ?? null, message: null, soughtRow: null, rowOrder: ALL_ROWS }),
  });
}
