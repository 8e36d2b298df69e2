import { isCancelled, LacunaError, messageOf, type Warning } from "../../core/errors.ts";
import type { Progress } from "../../core/job.ts";
import { combinedMetadata, withoutCopiedItems } from "../../core/metadata/sources.ts";
import type { Metadata } from "../../core/metadata/types.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { takeClient, type WorkerClient } from "../../worker/client.ts";
import { addFile } from "../open-files.ts";
import { followReferences } from "../references.ts";
import { Session } from "../session/session.ts";
import type { Message, Pairing, SourceFile } from "../session/types.ts";
import { followDateOrders } from "../storage/date-orders.ts";
import { storedTypedItems } from "../storage/metadata.ts";
import { keepRecipeStored } from "../storage/recipes.ts";
import { getState, setState, showMessage } from "../store.ts";
import { CombinedFile } from "./combined-file.ts";
import { copyOffer, firstRecipe, type Starter } from "./first-recipe.ts";
import { isSameFile, namedPairing } from "./metadata-files.ts";
import { reportUnopened } from "./unopened.ts";

interface Opening extends Starter {
  source: File | { link: string; token: string | undefined };
  address?: string | undefined;
  /** It comes with the rows. */
  metadata?: Metadata | undefined;
  /** Without one, the file gets the metadata file of its name. Null gives it none. */
  pairing?: Pairing | null | undefined;
  warnings?: Warning[] | undefined;
  /** The session whose place and recipe it takes. */
  replaces?: Session | undefined;
  /** The file on screen stays there. */
  isBeside?: boolean;
  onOpened?: (() => void) | undefined;
}

const queue: Opening[] = [];
let loadingClient: WorkerClient | undefined;
let listing: AbortController | undefined;

/** The open session that a file takes the place of: the same file or link, or a file that must be opened again. */
function sessionReplacedBy(
  { source: file, address }: Pick<SourceFile, "source" | "address">,
  { replaces }: Opening,
): Session | undefined {
  return getState().files.find((open) => {
    if (replaces) return open.session === replaces;
    if (address || open.address) return open.address === address;
    return isSameFile(open.source, file) || (!open.session.canQuery && open.source.name === file.name);
  })?.session;
}

const showProgress = (progress: Progress | undefined): void =>
  setState(({ loading }) => ({ loading: loading && { ...loading, progress } }));

/** Leaves one file out of a combined table, which then says so among its warnings. */
function waysWithout(file: string | undefined, opening: Opening): NonNullable<Message["actions"]> {
  const { source, warnings = [] } = opening;
  if (!(source instanceof CombinedFile) || file === undefined) return [];
  const parts = source.parts.filter(({ name }) => name !== file);
  const warning = { code: "file-left-out", message: `${file} was left out, so the table lacks its rows.` };
  const run = (): void =>
    enqueue([{ ...opening, source: new CombinedFile(parts, source.folder), warnings: [...warnings, warning] }]);
  return parts.length > 0 ? [{ label: "Combine without it", run }] : [];
}

/** Other ways in which a file that failed may open. */
function waysPast({ code, remedy }: LacunaError, opening: Opening, recipe: Recipe | undefined): Message["actions"] {
  const retry = (label: string, change: Partial<Opening>): Message["actions"] => [
    { label, run: () => enqueue([{ ...opening, ...change }]) },
  ];
  if (code === "portal") return retry("Try again", {});
  if (code === "bad-metadata") return retry("Open it without metadata", { pairing: null });
  if (!recipe) return [];
  if (remedy) return retry(remedy.label, { recipe: withRead(recipe, remedy.read) });
  return recipe.read ? retry("Detect how to read it", { recipe: { ...recipe, read: {} } }) : [];
}

async function fetched(
  { source, address, metadata, warnings }: Opening,
  client: WorkerClient,
): Promise<Partial<SourceFile> & { source: File }> {
  if (source instanceof File) return { source, address, metadata, warnings };
  showProgress({ task: "Connecting", done: 0 });
  const file = await client.download(source.link, source.token, showProgress);
  setState({ loading: { name: file.source.name, size: file.source.size } });
  return file;
}

/** The file with its metadata. Where it replaces an open copy, it has what that had, unless it brings its own. */
async function obtain(opening: Opening, client: WorkerClient): Promise<SourceFile> {
  const { source, address, metadata, warnings } = await fetched(opening, client);
  const earlier = sessionReplacedBy({ source, address }, opening)?.state;
  const standing = earlier ? earlier.pairing : namedPairing(source.name);
  // A guess replaces nothing.
  const given = opening.pairing?.isGuess ? (standing ?? opening.pairing) : (opening.pairing ?? standing);
  const pairing = opening.pairing === null ? undefined : given;
  const before = earlier?.metadataSources ?? {};
  const metadataSources =
    pairing === earlier?.pairing
      ? { ...before, own: metadata ?? before.own }
      : {
          own: metadata ?? before.own,
          fromFile: pairing?.metadataFile.read(source.name),
          typed: withoutCopiedItems(before),
        };
  return {
    source,
    address: address ?? earlier?.address,
    // A file that was left out of one combination may be in the next.
    warnings: warnings ?? (source instanceof CombinedFile && !opening.replaces ? [] : (earlier?.warnings ?? [])),
    pairing,
    metadataSources,
    metadata: combinedMetadata(metadataSources),
  };
}

const nameOf = ({ source }: Opening): string =>
  source instanceof File ? source.name : source.link.replace(/^https?:..|\?.*/g, "");

async function load(session: Session, opening: Opening): Promise<void> {
  const { source, metadata } = session.state;
  const old = sessionReplacedBy(session.state, opening);
  const isReread = old !== undefined && old === opening.replaces;
  const oldHistory = old?.state.history;
  // A notice with actions is tied to the old session.
  let notice = isReread && !old.state.notice?.actions ? old.state.notice : undefined;
  const stopShowing = session.subscribe(() => session.state.progress && showProgress(session.state.progress));
  await session.load(async (names, ownRecipe) => {
    // A schema goes into the recipe once: not when the file is only read again.
    if (isReread) return oldHistory!;
    const first = await firstRecipe(session, names, { fallback: ownRecipe, ...opening }, oldHistory);
    notice = first.notice ?? (old || opening.recipe ? undefined : await copyOffer(session, names));
    return first.history;
  });
  stopShowing();
  // The old session stayed on screen meanwhile, and may have been edited.
  if (old && old.state.history !== oldHistory && !opening.recipe) session.update({ history: old.state.history });
  const metadataSources = {
    ...session.state.metadataSources,
    typed: session.state.metadataSources?.typed ?? storedTypedItems(source.name, session.state.detectedNames),
  };
  session.update({ notice, metadataSources, metadata: combinedMetadata(metadataSources) });

  const { tab, isComparing, activeId, rowOrder, shownColumn } = getState();
  const staysBehind = opening.isBeside && activeId !== null && activeId !== old?.id;
  const firstTab = isReread && tab === "compare" ? tab : source instanceof CombinedFile ? "files" : "overview";
  addFile(session, old, {
    waitingRecipe: null,
    waitingMetadata: getState().waitingMetadata.filter((each) => each !== session.state.pairing?.metadataFile),
    tab: metadata || ((isComparing || isReread) && tab === "scorecard") ? "scorecard" : firstTab,
    ...(staysBehind && { activeId, rowOrder, shownColumn, tab }),
  });
  keepRecipeStored(session, opening.recipe !== undefined);
  followDateOrders(session);
  followReferences(session);
}

async function open(opening: Opening, client: WorkerClient): Promise<void> {
  let session: Session | undefined;
  try {
    session = new Session(client, await obtain(opening, client));
    await load(session, opening);
    opening.onOpened?.();
  } catch (error) {
    client.close();
    if (isCancelled(error)) return;
    const { source, address, warnings, metadataSources, pairing } = session?.state ?? {};
    const again: Opening = {
      ...opening,
      ...(source && { source, address, warnings, metadata: metadataSources?.own, pairing: pairing ?? null }),
      replaces: undefined,
    };
    const recipe = session?.draft.request.recipe;
    const ways =
      error instanceof LacunaError ? [...waysPast(error, again, recipe)!, ...waysWithout(error.file, again)] : [];
    const cause = recipe?.read && !opening.recipe ? " It was read with the settings that you last chose for it." : "";
    reportUnopened(nameOf(again), messageOf(error) + cause, ways);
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
    await open(opening, loadingClient);
  }
  loadingClient = undefined;
  setState({ loading: null });
}

export function enqueue(openings: Opening[]): void {
  queue.push(...openings);
  if (!loadingClient) void drainQueue();
}

/** Opens a file that the one on screen needs, such as a reference list. */
export const openBeside = (source: File): void => enqueue([{ source, isBeside: true }]);

/** Shows that a folder is being listed, unless a file is loading, and lets Cancel stop it. */
export async function whileListing<T>(name: string, list: (signal: AbortSignal) => Promise<T>): Promise<T> {
  listing = new AbortController();
  if (!loadingClient) setState({ loading: { name, progress: { task: "Listing files", done: 0 } } });
  try {
    return await list(listing.signal);
  } finally {
    if (!loadingClient) setState({ loading: null });
  }
}

export function cancelLoading(): void {
  listing?.abort();
  queue.length = 0;
  loadingClient?.close();
}
