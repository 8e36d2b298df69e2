import { isCancelled } from "../../core/errors.ts";
import { describedColumns, followHeader, type Header, nextHeader } from "../../core/recipe/follow-header.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { listed, quoted } from "../../core/wording.ts";
import type { CallOptions } from "../../engine/engine.ts";
import { readKey } from "../../engine/tables/read-key.ts";
import type { Description, Request, Scores } from "../../engine/types.ts";
import type { Draft } from "../recipe/history.ts";
import { Lane } from "./lane.ts";
import type { Session } from "./session.ts";
import { type Failure, fileColumnNames, type Result, type SessionState } from "./types.ts";

/** If a move waited for the reply to the one before, one late reply would make every later one a frame late. */
const OVERLAPPING_MOVES = 2;

const isSameRead = (a: Recipe["read"], b: Recipe["read"]): boolean =>
  readKey({ version: 1, read: a }) === readKey({ version: 1, read: b });

/** The column names under the current read settings, if the result shows them. */
export function headerOf({ result, history }: SessionState): Header | undefined {
  const { read } = history.current.request.recipe;
  if (!result || !isSameRead(result.request.recipe.read, read)) return undefined;
  return { read, names: fileColumnNames(result.description) };
}

/**
 * Keeps a session's result up to date with its recipe. Each change is first scored without the slow steps that have
 * yet to run, so that the figures follow at once. Those steps come next, and the details last.
 */
export class ResultLoop {
  private readonly session: Session;
  private readonly lanes = { reading: new Lane(), steps: new Lane(), details: new Lane() };
  private asked: Request | undefined;
  /** The result whose slow steps, or else details, have been asked for. */
  private continued: Result | undefined;
  private progressOf: AbortSignal | undefined;

  constructor(session: Session) {
    this.session = session;
  }

  loadFirst(options: CallOptions): Promise<void> {
    this.asked = this.session.draft.request;
    return this.score(this.asked, this.session.state.edits, { skipSlowSteps: true }, options);
  }

  follow(): void {
    const { draft, state } = this.session;
    const result = state.result!;
    if (draft.request !== this.asked) return this.start(draft, result);
    if (state.isDragging || result.request !== draft.request || result === this.continued) return;
    this.continued = result;
    const { request, revision } = result;
    if (result.isPartial) this.run("steps", (options) => this.score(request, revision, {}, options));
    else this.lanes.details.run((signal) => this.loadDetails(result, signal));
  }

  retry(): void {
    this.asked = undefined;
    this.session.update({ failure: undefined });
  }

  private start(draft: Draft, shown: Result): void {
    const { failure, isDragging, edits } = this.session.state;
    const { request } = draft;
    const previous = this.asked;
    this.asked = request;
    if (failure) {
      // The file would be read again only to fail in the same way.
      const key = readKey(request.recipe);
      if (previous && key === readKey(previous.recipe) && key !== readKey(shown.request.recipe)) return;
      this.session.update({ failure: undefined });
    }
    const prefetched = this.session.prefetcher?.scoresFor(request);
    if (prefetched) return this.show(request, edits, shown.description, prefetched);
    const task = async (options: CallOptions): Promise<void> => {
      if (draft.header && !isSameRead(draft.header.read, request.recipe.read)) return this.followHeader(draft, options);
      return this.score(request, edits, { skipSlowSteps: true, isDragging }, options);
    };
    this.run("reading", task, isDragging ? OVERLAPPING_MOVES : 1);
  }

  /** Runs a task in the lane of its stage, and puts its progress and its failure in the session's state. */
  private run(stage: "reading" | "steps", task: (options: CallOptions) => Promise<void>, most?: number): void {
    const { session, asked } = this;
    this.lanes[stage].run(async (signal, markSlow) => {
      const onProgress: CallOptions["onProgress"] = (progress) => {
        // The steps are working on a table that is being replaced.
        if (stage === "reading") this.lanes.steps.cancel();
        this.progressOf = signal;
        session.update({ progress });
        markSlow();
      };
      try {
        await task({ signal, onProgress });
      } catch (error) {
        const failure: Failure = { error, stage };
        if (!isCancelled(error) && session.canQuery && asked === this.asked) session.update({ failure });
      }
      // A task that was replaced hands its pass over, and the bar must not blink meanwhile.
      const isHandedOver = signal.aborted && session.state.status === "computing";
      if (session.state.progress && !isHandedOver && (this.progressOf === signal || this.progressOf?.aborted))
        session.update({ progress: undefined });
    }, most);
  }

  private async score(
    request: Request,
    revision: number,
    how: { skipSlowSteps?: boolean; isDragging?: boolean },
    options: CallOptions,
  ): Promise<void> {
    const known = this.session.state.result?.description;
    const args = { ...request, ...how, skipFailedSteps: true, knownKey: known?.key };
    const { scores, description = known! } = await this.session.query("figures", args, options);
    this.show(request, revision, description, scores);
  }

  private show(request: Request, revision: number, given: Description, scores: Scores): void {
    const { result: old, progress } = this.session.state;
    if (old && revision < old.revision) return;
    const isPartial = scores.areRulesStale || scores.steps.some(({ isStale }) => isStale);
    if (!isPartial) this.lanes.steps.cancel();
    const isNewTable = given.key !== old?.description.key;
    this.session.update({
      result: { request, revision, description: isNewTable ? given : old.description, scores, isPartial },
      progress: isPartial && !isNewTable ? progress : undefined,
      ...(isNewTable && { analysis: undefined }),
    });
  }

  private async loadDetails({ request, revision }: Result, signal: AbortSignal): Promise<void> {
    try {
      const values = await this.session.query("details", { ...request, skipFailedSteps: true }, { signal });
      this.session.update({ details: { revision, values } });
    } catch (error) {
      if (!isCancelled(error) && this.session.canQuery && request === this.asked)
        this.session.update({ failure: { error, stage: "reading" } });
    }
  }

  /** The amended draft is a new request, which is then scored like any other. */
  private async followHeader(draft: Draft, options: CallOptions): Promise<void> {
    const { read, columns } = draft.request.recipe;
    const names = await this.session.query("columnNames", { read, columns }, options);
    if (this.session.draft !== draft) return;
    // Without columns the settings are about to fail, and the recipe waits for better ones.
    if (names.length === 0)
      return this.score(draft.request, this.session.state.edits, { skipSlowSteps: true }, options);
    const header = nextHeader(draft.header!, { read, names });
    const { recipe, setAside } = followHeader({ ...draft.request, setAside: draft.setAside }, draft.header!, header);
    this.session.amend({ request: { ...draft.request, recipe }, header, setAside });
    if (!setAside && !draft.setAside) return;
    const text =
      setAside &&
      `Read this way, the file lacks ${listed(describedColumns(setAside).map(quoted))}. ` +
        "The weights and settings of those columns are set aside, and return when the columns do.";
    this.session.update({ notice: text ? { tone: "info", text } : undefined });
  }
}
