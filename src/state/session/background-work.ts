import { isCancelled, messageOf } from "../../core/errors.ts";
import type { Progress } from "../../core/job.ts";
import type { CallOptions } from "../../engine/engine.ts";
import type { Description } from "../../engine/types.ts";
import type { PageArgs, PageQuery, PageResult } from "../../worker/queries.ts";
import type { Session } from "./session.ts";
import type { Analysis, Result } from "./types.ts";

/** The queries of a session that its result does not wait for, and the analysis that every table gets. */
export class BackgroundWork {
  private readonly session: Session;
  private readonly progress = new Map<object, Progress>();
  private analysed: { description: Description; stop: AbortController } | undefined;

  constructor(session: Session) {
    this.session = session;
  }

  /** A query whose progress shows as the session's background progress. */
  async query<Name extends PageQuery>(
    name: Name,
    args: PageArgs<Name>,
    options: CallOptions = {},
  ): Promise<PageResult<Name>> {
    const publish = (): void => this.session.update({ backgroundProgress: [...this.progress.values()].at(-1) });
    const onProgress = (progress: Progress): void => {
      this.progress.set(onProgress, progress);
      publish();
      options.onProgress?.(progress);
    };
    try {
      return await this.session.query(name, args, { ...options, onProgress });
    } finally {
      if (this.progress.delete(onProgress)) publish();
    }
  }

  follow(): void {
    const { result, details, isStopped } = this.session.state;
    const { description, scores } = result!;
    if (this.analysed && (isStopped || this.analysed.description !== description)) {
      this.analysed.stop.abort();
      this.analysed = undefined;
    }
    // The figures beside the score come first. So do rules, which profile the columns that they need.
    const isWaitingForSteps = scores.steps.some(({ isStale }) => isStale);
    if (this.analysed || isStopped || description.countedUnder || !(details || isWaitingForSteps)) return;
    this.analysed = { description, stop: new AbortController() };
    void this.analyse(result!, this.analysed.stop.signal);
  }

  /** Profiles the columns and looks for the causes of gaps. The findings fill in as they come. */
  private async analyse({ request }: Result, signal: AbortSignal): Promise<void> {
    const update = (analysis: Analysis): void => void (signal.aborted || this.session.update({ analysis }));
    try {
      const onProfiles: CallOptions["onProfiles"] = (profiles) => update({ profiles, isProfiled: false });
      const profiles = await this.query("profiles", request, { signal, onProfiles });
      update({ profiles, isProfiled: true });
      update({ profiles, isProfiled: true, explanations: await this.query("explanations", request, { signal }) });
    } catch (error) {
      if (isCancelled(error) || !this.session.canQuery) return;
      this.session.update({
        isStopped: true,
        notice: { tone: "error", title: "The analysis stopped", text: messageOf(error) },
      });
    }
  }
}
