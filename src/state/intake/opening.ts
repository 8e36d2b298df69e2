import { isCancelled, LacunaError, messageOf, type Warning } from "../../core/errors.ts";
import type { Progress } from "../../core/job.ts";
import type { Metadata } from "../../core/metadata/types.ts";
import { withRead } from "../../core/recipe/edit-columns.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { prepareClient, takeClient, type WorkerClient } from "../../worker/client.ts";
import { addFile } from "../open-files.ts";
import { Session } from "../session/session.ts";
import type { Message, SourceFile } from "../session/types.ts";
import { followDateOrders } from "../storage/date-orders.ts";
import { withTypedItems } from "../storage/metadata.ts";
import { keepRecipeStored } from "../storage/recipes.ts";
import { getState, setState, showMessage } from "../store.ts";
import { copyOffer, firstRecipe, type Starter } from "./first-recipe.ts";
import { reportUnopened } from "./unopened.ts";

export { prepareClient };

interface Opening extends Starter {
  source: File | { link: string; token: string | undefined };
  metadata?: ((dataName: string) => Metadata | undefined) | undefined;
  warnings?: Warning[];
  /** The session whose place and recipe it takes. */
  replaces?: Session | undefined;
}

const queue: Opening[] = [];
let loadingClient: WorkerClient | undefined;

const isSameFile = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** The open session that a file takes the place of: the same file, or one of that name that must be opened again. */
const sessionReplacedBy = (file: File, { replaces }: Opening): Session | undefined =>
  getState().files.find(({ session, source }) =>
    replaces ? session === replaces : isSameFile(source, file) || (!session.canQuery && source.name === file.name),
  )?.session;

const showProgress = (progress: Progress | undefined): void =>
  setState(({ loading }) => ({ loading: loading && { ...loading, progress } }));

/** Other ways in which a file that failed may open. */
function waysPast({ code, remedy }: LacunaError, opening: Opening, recipe: Recipe | undefined): Message["actions"] {
  const retry = (label: string, change: Partial<Opening>): Message["actions"] => [
    { label, run: () => enqueue([{ ...opening, ...change }]) },
  ];
  if (code === "portal") return retry("Try again", {});
  if (code === "bad-metadata") return retry("Open it without metadata", { metadata: undefined });
  if (!recipe) return [];
  if (remedy) return retry(remedy.label, { recipe: withRead(recipe, remedy.read) });
  return recipe.read ? retry("Detect how to read it", { recipe: { ...recipe, read: {} } }) : [];
}

async function obtain(opening: Opening, client: WorkerClient): Promise<SourceFile> {
  const { source, metadata } = opening;
  if (source instanceof File) {
    const earlier = sessionReplacedBy(source, opening)?.state;
    const warnings = opening.warnings ?? earlier?.warnings ?? [];
    return { source, warnings, metadata: metadata ? metadata(source.name) : earlier?.metadata };
  }
  showProgress({ task: "Connecting", done: 0 });
  const fetched = await client.download(source.link, source.token, showProgress);
  setState({ loading: { name: fetched.source.name, size: fetched.source.size } });
  return fetched;
}

const nameOf = ({ source }: Opening): string =>
  source instanceof File ? source.name : source.link.replace(/^https?:..|\?.*/g, "");

async function load(session: Session, opening: Opening): Promise<void> {
  const { source, metadata } = session.state;
  const old = sessionReplacedBy(source, opening);
  const isReread = old !== undefined && old === opening.replaces;
  const oldHistory = old?.state.history;
  let notice: Message | undefined;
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
  session.update({
    notice,
    metadata: isReread ? metadata : withTypedItems(metadata, source.name, session.state.detectedNames),
  });

  const { tab, isComparing, waitingMetadata } = getState();
  addFile(session, old, {
    waitingRecipe: null,
    waitingMetadata: waitingMetadata.map((each) => ({ ...each, isUsed: true })),
    tab: metadata || (isComparing && tab === "scorecard") ? "scorecard" : "overview",
    shownColumn: 0,
  });
  keepRecipeStored(session, opening.recipe !== undefined);
  followDateOrders(session);
}

async function open(opening: Opening, client: WorkerClient): Promise<void> {
  let session: Session | undefined;
  try {
    session = new Session(client, await obtain(opening, client));
    await load(session, opening);
  } catch (error) {
    client.close();
    if (isCancelled(error)) return;
    const { source, warnings, metadata } = session?.state ?? {};
    const again: Opening = {
      ...opening,
      ...(source && { source, warnings, metadata: () => metadata }),
      replaces: undefined,
    };
    const recipe = session?.draft.request.recipe;
    const ways = error instanceof LacunaError ? waysPast(error, again, recipe) : [];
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

export function cancelLoading(): void {
  queue.length = 0;
  loadingClient?.close();
}
