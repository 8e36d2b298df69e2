import { transfer } from "comlink";
import type { Warning } from "../core/errors.ts";
import type { Progress } from "../core/job.ts";
import type { Metadata } from "../core/metadata/types.ts";
import type { Listeners, Provenance, Query } from "../engine/context.ts";
import { Engine, type TableInput } from "../engine/engine.ts";
import { startJob } from "../engine/job.ts";
import { parseLink } from "../io/portal/link.ts";
import { blobSink } from "../io/spool.ts";
import { disposableMatcher } from "./match-pattern.ts";
import { PAGE_QUERIES, type PageQuery } from "./queries.ts";
import { warmUp } from "./warm-up.ts";

export interface Fetched {
  source: File;
  address: string;
  metadata: Metadata | undefined;
  warnings: Warning[];
}

/** Calls a listener of the query with this id. One serves all queries, since each callback costs a message channel. */
export type Notify = (id: number, listener: keyof Listeners, value: unknown) => Promise<void>;

/** These give large arrays that the engine does not keep, so they are moved to the page and not copied. */
const TRANSFERRED = new Set<PageQuery>(["rowHashes", "cellHashes"]);

/** The worker's side of `WorkerClient`: the engine, over one table. */
export class TableService {
  private stopWarmUp: (() => void) | undefined;
  private engine!: Engine;
  private notify!: Notify;
  private readonly running = new Map<number, AbortController>();

  warmUp(): void {
    this.stopWarmUp ??= warmUp();
  }

  /** Takes a lock for as long as the worker lives. Nothing else tells a page that its worker was killed. */
  holdLock(name: string): Promise<void> {
    return new Promise((held, refused) => {
      navigator.locks.request(name, () => new Promise(() => held())).catch(refused);
    });
  }

  /** Downloads a data set from its link. Ending the worker cancels the download. */
  async download(link: string, token: string | undefined, onProgress: (progress: Progress) => void): Promise<Fetched> {
    const { download } = await import("../io/portal/download.ts");
    const job = startJob(undefined, onProgress);
    const { name, address, sink, metadata, warnings } = await download(parseLink(link), {
      newSink: async () => blobSink(),
      job,
      token,
    });
    return { source: new File(sink.parts, name, { lastModified: 0 }), address, metadata, warnings };
  }

  open(file: TableInput, provenance: Provenance, notify: Notify): void {
    this.stopWarmUp?.();
    this.engine = new Engine(file, { provenance, matchPattern: disposableMatcher() });
    this.notify = notify;
  }

  query(id: number, name: PageQuery, args: unknown, listeners: (keyof Listeners)[]): Promise<unknown> {
    const stop = new AbortController();
    this.running.set(id, stop);
    const forward = (listener: keyof Listeners) => (value: unknown) =>
      this.notify(id, listener, value instanceof Uint8Array ? transfer(value, [value.buffer]) : value);
    const options = { ...Object.fromEntries(listeners.map((each) => [each, forward(each)])), signal: stop.signal };
    return this.engine
      .run(PAGE_QUERIES[name] as Query<unknown, unknown>, args, options)
      .then((result) => (TRANSFERRED.has(name) ? transfer(result, [(result as Int32Array).buffer]) : result))
      .finally(() => this.running.delete(id));
  }

  cancel(id: number): void {
    this.running.get(id)?.abort();
  }
}
