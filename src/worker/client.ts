import { proxy, type Remote, wrap } from "comlink";
import { cancelled, LacunaError } from "../core/errors.ts";
import type { Progress } from "../core/job.ts";
import type { Listeners, Provenance } from "../engine/context.ts";
import type { CallOptions, TableInput } from "../engine/engine.ts";
import { keepErrorFields } from "./errors.ts";
import type { PageArgs, PageQuery, PageResult } from "./queries.ts";
import type { Fetched, Notify, TableService } from "./service.ts";

keepErrorFields();

/** A session's way to its engine. Tests supply one that runs the engine in place. */
export interface EngineClient {
  /** Called when the engine ends unasked. */
  onDeath: ((error: LacunaError) => void) | undefined;
  open(file: TableInput, provenance: Provenance): Promise<void>;
  query<Name extends PageQuery>(name: Name, args: PageArgs<Name>, options?: CallOptions): Promise<PageResult<Name>>;
  /** Queries that are still running fail as cancelled. */
  close(): void;
}

const workerDied = (): LacunaError =>
  new LacunaError(
    "worker-died",
    "The background task that reads this file stopped, perhaps for lack of memory. Your recipe is kept.",
  );

/** One worker, for one table. Unlike Comlink's, its calls fail when the worker ends. */
export class WorkerClient implements EngineClient {
  onDeath: EngineClient["onDeath"];

  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private service: Remote<TableService> | undefined = wrap<TableService>(this.worker);
  private readonly waiting = new Set<(error: LacunaError) => void>();
  private readonly listeners = new Map<number, Listeners>();
  private lastId = 0;
  private ending: LacunaError | undefined;

  constructor() {
    this.worker.addEventListener("error", this.die);
    // Locks need a secure origin. Without them, only an error event reveals a death.
    this.watchLock().catch(() => undefined);
  }

  get isAlive(): boolean {
    return this.ending === undefined;
  }

  warmUp(): void {
    this.call((service) => service.warmUp()).catch(() => undefined);
  }

  download(link: string, token: string | undefined, onProgress: (progress: Progress) => void): Promise<Fetched> {
    return this.call((service) => service.download(link, token, proxy(onProgress)));
  }

  open(file: TableInput, provenance: Provenance): Promise<void> {
    return this.call((service) => service.open(file, provenance, proxy(notifier(this.listeners))));
  }

  async query<Name extends PageQuery>(
    name: Name,
    args: PageArgs<Name>,
    { signal, ...listeners }: CallOptions = {},
  ): Promise<PageResult<Name>> {
    if (signal?.aborted) throw cancelled();
    const id = ++this.lastId;
    const cancel = (): void => {
      this.listeners.delete(id);
      this.call((service) => service.cancel(id)).catch(() => undefined);
    };
    const given = (Object.keys(listeners) as (keyof Listeners)[]).filter((key) => listeners[key]);
    this.listeners.set(id, listeners);
    signal?.addEventListener("abort", cancel);
    try {
      const result = await this.call((service) => service.query(id, name, args, given));
      // The reply may have been on its way already.
      if (signal?.aborted) throw cancelled();
      return result as PageResult<Name>;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.listeners.delete(id);
    }
  }

  close(reason = cancelled()): void {
    this.ending ??= reason;
    this.worker.terminate();
    // Comlink holds the worker until its proxy is collected. A listener or an unanswered call would hold that proxy, and the file.
    this.service = undefined;
    this.worker.removeEventListener("error", this.die);
    for (const reject of this.waiting) reject(this.ending);
    this.waiting.clear();
  }

  private call<T>(request: (service: Remote<TableService>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.waiting.add(reject);
      request(this.service!)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  private async watchLock(): Promise<void> {
    const name = `lacuna-worker-${crypto.randomUUID()}`;
    await this.call((service) => service.holdLock(name));
    await navigator.locks.request(name, this.die);
  }

  private readonly die = (): void => {
    if (this.ending) return;
    const error = workerDied();
    this.close(error);
    this.onDeath?.(error);
  };
}

/** It stands outside the class so that its message port does not keep a closed client, and the file, in memory. */
const notifier =
  (listeners: ReadonlyMap<number, Listeners>): Notify =>
  async (id, listener, value) =>
    listeners.get(id)?.[listener]?.(value as never);

let spare: WorkerClient | undefined;

/** Starts a worker ahead of need, so that opening a file does not wait for one. Warming it up takes processor time. */
export function prepareClient(warmsUp = false): void {
  if (!spare?.isAlive) spare = new WorkerClient();
  if (warmsUp) spare.warmUp();
}

export function takeClient(): WorkerClient {
  prepareClient();
  const client = spare!;
  spare = undefined;
  return client;
}
