import { isCancelled, messageOf } from "../../core/errors.ts";
import type { Progress } from "../../core/job.ts";
import type { Step } from "../../core/steps/registry.ts";
import type { Request, RowWindow } from "../../engine/types.ts";
import type { PageArgs, PageQuery, PageResult } from "../../worker/queries.ts";
import { Lane } from "../session/lane.ts";
import type { Session } from "../session/session.ts";
import type { Result } from "../session/types.ts";

/** Ranking more patterns than this would hold up the figures of a drag, so the rows then wait for it to pause. */
const QUICKLY_RANKED_PATTERNS = 20_000;
/** Drawing the rows for each move of a slider would cost the figures their frame. */
const DRAG_DELAY_MS = 120;

/** A query's own arguments. With `steps`, it is about those in place of the recipe's. */
export type ViewArgs<Name extends PageQuery> = Omit<PageArgs<Name>, keyof Request> & { steps?: Step[] | undefined };

export interface WatchOptions {
  /** For the rows: it follows a drag, waits for no slow step, and runs even while the analysis is stopped. */
  isLive?: boolean;
  /** Lets typing pause before new arguments are sent. */
  delayMs?: number;
}

export interface Reply<Name extends PageQuery> {
  args: ViewArgs<Name>;
  /** The figures that it belongs with. */
  result: Result;
  data?: PageResult<Name>;
  error?: string;
}

export interface WatchListener<Name extends PageQuery> {
  onReply(reply: Reply<Name>): void;
  onProgress(progress: Progress | undefined): void;
}

/** What to send so that a reply agrees with the figures on screen. */
export function requestFor({ request, isPartial }: Result, steps: Step[] | undefined, isLive = false): Request {
  const recipe = steps ? { ...request.recipe, steps } : request.recipe;
  return { ...request, recipe, skipFailedSteps: true, skipSlowSteps: isLive && isPartial };
}

/** The rows that a running search has found so far. They are asked for again until it ends. */
const isUnfinished = (data: unknown): boolean => (data as Partial<RowWindow> | undefined)?.isPartial === true;

/**
 * Asks one query again whenever its arguments or a session's result change. It needs no key of what the query depends
 * on: the engine has that, and replies from its cache when nothing that matters has changed.
 */
export class QueryWatcher<Name extends PageQuery> {
  private readonly session: Session;
  private readonly name: Name;
  private readonly options: WatchOptions;
  private readonly listener: WatchListener<Name>;
  private readonly lane = new Lane();
  private readonly unsubscribe: () => void;
  private args: ViewArgs<Name> | undefined;
  private asked: Result | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The result for which the timer was last set. */
  private awaited: Result | undefined;

  constructor(session: Session, name: Name, options: WatchOptions, listener: WatchListener<Name>) {
    this.session = session;
    this.name = name;
    this.options = options;
    this.listener = listener;
    this.unsubscribe = session.subscribe(() => this.follow());
  }

  setArgs(args: ViewArgs<Name>): void {
    if (JSON.stringify(args) === JSON.stringify(this.args)) return;
    this.args = args;
    if (!this.options.delayMs) return this.ask();
    this.lane.cancel();
    this.askAfter(this.options.delayMs);
  }

  stop(): void {
    this.unsubscribe();
    clearTimeout(this.timer);
    this.lane.cancel();
  }

  private get mayRun(): boolean {
    return this.session.canQuery && (this.options.isLive === true || !this.session.state.isStopped);
  }

  private follow(): void {
    const { result, isDragging } = this.session.state;
    if (!this.mayRun) {
      this.asked = undefined;
      return this.lane.cancel();
    }
    if (result === this.asked) return;
    if (!isDragging) return this.timer && this.options.delayMs ? undefined : this.ask();
    if (!this.options.isLive || result === this.awaited) return;
    if (!this.timer || result!.description.patterns > QUICKLY_RANKED_PATTERNS) this.askAfter(DRAG_DELAY_MS);
  }

  private askAfter(ms: number): void {
    clearTimeout(this.timer);
    this.awaited = this.session.state.result;
    this.timer = setTimeout(() => this.ask(), ms);
  }

  private ask(): void {
    const { session, name, listener } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.mayRun) return;
    const [args, result] = [this.args!, session.state.result!];
    this.asked = result;
    this.lane.run(async (signal, markSlow) => {
      const { steps, ...own } = args;
      const sent = { ...own, ...requestFor(result, steps, this.options.isLive) } as PageArgs<Name>;
      const onProgress = (progress: Progress): void => {
        listener.onProgress(progress);
        markSlow();
      };
      try {
        const data = await session.background.query(name, sent, { signal, onProgress });
        listener.onReply({ args, result, data });
        if (isUnfinished(data) && args === this.args && !signal.aborted) this.askAfter(0);
      } catch (error) {
        if (!isCancelled(error) && session.canQuery) listener.onReply({ args, result, error: messageOf(error) });
      }
      listener.onProgress(undefined);
    });
  }
}
