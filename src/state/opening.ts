import { proxy } from "comlink";
import { isCancelled, LacunaError, messageOf, type Warning } from "../core/errors.ts";
import type { Progress } from "../core/job.ts";
import type { Metadata } from "../core/metadata/types.ts";
import { withRead } from "../core/recipe/edit-columns.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import { withFillsOff } from "../core/steps/edit-steps.ts";
import { prepareClient, type TableClient, takeClient } from "../worker/client.ts";
import type { Fetched } from "../worker/service.ts";
import { chooseDraftWithSchema, type DraftChoice, newDraftId, type Starter } from "./choose-draft.ts";
import { withTypedItems } from "./metadata-files.ts";
import { pickFiles } from "./pick-files.ts";
import {
  ALL_ROWS,
  draftOf,
  fileById,
  getState,
  type Message,
  type OpenFile,
  setState,
  showMessage,
  type Tab,
  updateFile,
} from "./store.ts";
import { reportUnopened } from "./unopened.ts";

export { prepareClient };

interface Opening extends Starter {
  source: File | { link: string; token: string | undefined };
  metadata?: ((dataName: string) => Metadata | undefined) | undefined;
  warnings?: Warning[];
  /** The file whose place and recipe it takes. */
  replaces?: OpenFile | undefined;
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

function adopt(file: OpenFile, choice: DraftChoice, replaces: OpenFile | undefined, tab: Tab): void {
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
    waitingMetadata: getState().waitingMetadata.map((each) => ({ ...each, isUsed: true })),
    tab: getState().isComparing && getState().tab === "scorecard" ? "scorecard" : tab,
    shownColumn: 0,
    rowOrder: ALL_ROWS,
    soughtRow: null,
  });
}

/** Other ways in which a file that failed may open. */
function waysPast({ code, remedy }: LacunaError, opening: Opening, recipe: Recipe | undefined): Message["actions"] {
  const retry = (label: string, change: Partial<Opening>): Message["actions"] => [
    { label, run: () => enqueue([{ ...opening, ...change }]) },
  ];
  if (code === "portal") return retry("Try again", {});
  if (code === "bad-metadata") return retry("Open it without metadata", { metadata: undefined });
  if (!recipe) return [];
  if (remedy) return retry(remedy.label, { recipe: withRead(recipe, remedy.read) });
  if (code === "bad-step") return retry("Open it with the fills switched off", { recipe: withFillsOff(recipe) });
  return recipe.read ? retry("Detect how to read it", { recipe: { ...recipe, read: {} } }) : [];
}

async function obtain(
  opening: Opening,
  client: TableClient,
  onProgress: (progress: Progress) => void,
): Promise<Fetched> {
  const { source, replaces, metadata, warnings = replaces?.warnings ?? [] } = opening;
  if (source instanceof File) {
    const earlier = replaces ?? getState().files.find((file) => isSameFile(file.source, source));
    return { source, warnings, metadata: metadata ? metadata(source.name) : earlier?.metadata };
  }
  onProgress({ task: "Connecting", done: 0 });
  const fetched = await client.call((service) => service.download(source.link, source.token, proxy(onProgress)));
  setState({ loading: { name: fetched.source.name, size: fetched.source.size } });
  return fetched;
}

const nameOf = ({ source }: Opening): string =>
  source instanceof File ? source.name : source.link.replace(/^https?:..|\?.*/g, "");

async function load(opening: Opening, client: TableClient): Promise<void> {
  const id = ++lastFileId;
  const onProgress = (progress: Progress): void => reportProgress(id, client, progress);
  let fetched: Fetched | undefined;
  let choice: DraftChoice | undefined;
  try {
    const { source, warnings } = (fetched = await obtain(opening, client, onProgress));
    const provenance = { columns: fetched.metadata?.columns, warnings };
    const onAnalysis = (analysing: Progress | null): void => updateFile(id, { analysing });
    await client.call((service) => service.open(source, provenance, proxy(onProgress), proxy(onAnalysis)));
    // A file that needs overrides fails here. It may still open under its recipe, or else fails again below.
    const detectedNames = await client.call((service) => service.columnNames({})).catch(() => []);
    const own = await client.call((service) => service.ownRecipe()).catch(() => undefined);
    const { replaces } = opening;
    // A schema goes into the recipe once: not when the file is only read again.
    choice =
      replaces && fileById(replaces.id)
        ? { question: draftOf(replaces).question, draftId: replaces.draftId }
        : await chooseDraftWithSchema(source, detectedNames, { fallback: own, ...opening }, fetched.metadata);
    const { question, draftId = newDraftId() } = choice;
    const { summary, description } = await client.call((service) => service.summarize(question));
    const answer = { question, summary, description: description!, revision: getState().edits };
    const metadata = replaces ? fetched.metadata : withTypedItems(fetched.metadata, source.name, detectedNames);
    const file = { id, source, metadata, warnings, detectedNames, client, draftId, answer, settled: question };
    adopt(file, choice, replaces, fetched.metadata ? "scorecard" : "overview");
  } catch (error) {
    client.close();
    if (isCancelled(error)) return;
    const again: Opening = {
      ...opening,
      ...(fetched && { ...fetched, metadata: () => fetched!.metadata }),
      replaces: undefined,
    };
    reportUnopened(
      nameOf(again),
      error,
      error instanceof LacunaError ? waysPast(error, again, choice?.question.recipe) : [],
    );
  }
}

/** Files open one after another, each in a worker of its own. Until one has opened, the work on screen stays. */
async function drainQueue(): Promise<void> {
  showMessage(null);
  for (let opening; (opening = queue.shift());) {
    loadingClient = takeClient();
    setState({
      loading: { name: nameOf(opening), size: opening.source instanceof File ? opening.source.size : undefined },
    });
    await load(opening, loadingClient);
  }
  loadingClient = undefined;
  setState({ loading: null });
}

export function enqueue(openings: Opening[]): void {
  queue.push(...openings);
  if (!loadingClient) void drainQueue();
}

export function cancelLoading(): void {
  queue.length = 0;
  loadingClient?.close();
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
