import { cancelled, isCancelled, LacunaError } from "../../core/errors.ts";
import { EMPTY_RECIPE } from "../../core/recipe/contexts.ts";
import type { CallOptions } from "../../engine/engine.ts";
import type { Request } from "../../engine/types.ts";
import type { EngineClient } from "../../worker/client.ts";
import type { PageArgs, PageQuery, PageResult } from "../../worker/queries.ts";
import { partsOf } from "../intake/combined-file.ts";
import { type Draft, type History, newDraft, newHistory, redone, undone, withEdit } from "../recipe/history.ts";
import { BackgroundWork } from "./background-work.ts";
import { headerOf, ResultLoop } from "./result-loop.ts";
import type { SliderPrefetcher } from "./slider-prefetcher.ts";
import type { SessionState, SourceFile, Status } from "./types.ts";

/** After these errors no query can succeed. */
const FATAL_CODES = new Set(["worker-died", "file-changed"]);

export const isFatal = (error: unknown): boolean => error instanceof LacunaError && FATAL_CODES.has(error.code);

function statusOf({ status, failure, result, history }: SessionState): Status {
  if (status === "closed") return "closed";
  if (failure) return "failed";
  if (!result) return "loading";
  return result.request === history.current.request && !result.isPartial ? "ready" : "computing";
}

/** Chooses the recipe that a file starts with. A summary brings `ownRecipe`, the one that it was counted under. */
export type ChooseHistory = (names: readonly string[], ownRecipe: Request["recipe"] | undefined) => Promise<History>;

let lastId = 0;

/** One open file: its engine, its recipe with the undo history, and the latest results. It knows of no other file. */
export class Session {
  readonly id = ++lastId;
  readonly background = new BackgroundWork(this);
  /** That of the slider which was used last. Any other edit ends it, since its scores may no longer hold. */
  prefetcher: SliderPrefetcher | undefined;
  state: SessionState;

  private readonly client: EngineClient;
  private readonly results = new ResultLoop(this);
  private readonly listeners = new Set<() => void>();

  constructor(client: EngineClient, file: SourceFile) {
    this.client = client;
    this.state = {
      ...file,
      status: "loading",
      detectedNames: [],
      history: newHistory(newDraft({ recipe: EMPTY_RECIPE })),
      edits: 0,
      isDragging: false,
      isStopped: false,
    };
    client.onDeath = (error) => this.update({ failure: { error, stage: "file" } });
  }

  get draft(): Draft {
    return this.state.history.current;
  }

  /** False once the session is closed, or its file must be opened again. */
  get canQuery(): boolean {
    return this.state.status !== "closed" && this.state.failure?.stage !== "file";
  }

  /** Reads the file as far as its first scores. If that fails, it throws, and the session is of no further use. */
  async load(chooseHistory: ChooseHistory): Promise<void> {
    const { source, metadata, warnings } = this.state;
    const options: CallOptions = { onProgress: (progress) => this.update({ progress }) };
    try {
      await this.client.open(partsOf(source) ?? source, { columns: metadata?.columns, warnings });
      // A file that needs overrides fails here. It may still open under its recipe, or else fails again below.
      const detectedNames = await this.query("columnNames", {}, options).catch(() => []);
      const ownRecipe = await this.query("ownRecipe", {}, options).catch(() => undefined);
      this.update({ detectedNames, history: await chooseHistory(detectedNames, ownRecipe) });
      await this.results.loadFirst(options);
    } catch (error) {
      if (!isCancelled(error)) this.update({ failure: { error, stage: "file" }, progress: undefined });
      this.client.close();
      throw error;
    }
  }

  close(): void {
    this.update({ status: "closed", progress: undefined });
    this.listeners.clear();
    this.client.close();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Every change goes through here, so that the status and the running queries always follow from the state. */
  update(change: Partial<SessionState>): void {
    if (this.state.status === "closed") return;
    const state = { ...this.state, ...change };
    this.state = { ...state, status: statusOf(state) };
    if (this.state.result && this.canQuery) {
      this.results.follow();
      this.background.follow();
    }
    for (const listener of this.listeners) listener();
  }

  async query<Name extends PageQuery>(
    name: Name,
    args: PageArgs<Name>,
    options?: CallOptions,
  ): Promise<PageResult<Name>> {
    if (!this.canQuery) throw this.state.status === "closed" ? cancelled() : this.state.failure!.error;
    try {
      return await this.client.query(name, args, options);
    } catch (error) {
      if (isFatal(error)) this.update({ failure: { error, stage: "file" }, progress: undefined });
      throw error;
    }
  }

  /** An edit that can be undone. Consecutive edits with the same `gesture` are one undo. */
  edit(change: (request: Request) => Request, gesture?: string): void {
    const { draft } = this;
    const request = change(draft.request);
    const header =
      draft.header ?? (request.recipe.read === draft.request.recipe.read ? undefined : headerOf(this.state));
    this.addEdit({ ...draft, request, header }, gesture);
  }

  /** Puts another recipe in the place of this one, as an edit that can be undone. */
  replace(draft: Draft): void {
    this.addEdit(draft);
  }

  /** Changes the current draft and adds nothing to undo. */
  amend(change: Partial<Draft>): void {
    this.setPrefetcher(undefined);
    this.setHistory({ ...this.state.history, current: { ...this.draft, ...change } });
  }

  undo(): void {
    this.moveInHistory(undone);
  }

  redo(): void {
    this.moveInHistory(redone);
  }

  setPrefetcher(prefetcher: SliderPrefetcher | undefined): void {
    this.prefetcher?.end();
    this.prefetcher = prefetcher;
  }

  /** Until `endDrag` or `endGesture`, slow steps, details and storage wait. A key that is down counts as a drag. */
  beginDrag(): void {
    if (!this.state.isDragging) this.update({ isDragging: true });
  }

  /** Unlike after `endGesture`, the next edit of the same control still joins this undo. */
  endDrag(): void {
    if (this.state.isDragging) this.update({ isDragging: false });
  }

  endGesture(): void {
    const { isDragging, history } = this.state;
    if (isDragging || history.gesture) this.update({ isDragging: false, history: { ...history, gesture: undefined } });
  }

  /** Adds a sentence to the notice that is showing, unless it has it already. */
  addToNotice(text: string): void {
    const { notice } = this.state;
    if (!notice?.text.includes(text))
      this.update({ notice: { tone: "info", ...notice, text: [notice?.text, text].join(" ").trim() } });
  }

  /** Asks again for a result that failed. */
  retry(): void {
    this.results.retry();
  }

  private addEdit(draft: Draft, gesture?: string): void {
    if (this.state.notice?.explainsUndo) this.update({ notice: undefined });
    this.setHistory(withEdit(this.state.history, draft, gesture));
  }

  private moveInHistory(move: (history: History) => History): void {
    this.endGesture();
    // It speaks of the recipe as it was.
    this.update({ notice: undefined });
    this.setHistory(move(this.state.history));
  }

  private setHistory(history: History): void {
    if (history === this.state.history) return;
    if (history.gesture !== this.prefetcher?.stops.gesture) this.setPrefetcher(undefined);
    this.update({ history, edits: this.state.edits + 1 });
  }
}
