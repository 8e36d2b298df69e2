import { type Remote, wrap } from "comlink";
import { cancelled, LacunaError } from "../core/errors.ts";
import { keepErrorFields } from "./errors.ts";
import type { TableService } from "./service.ts";

keepErrorFields();

export type ServiceRequest<T> = (service: Remote<TableService>) => Promise<T>;

const workerDied = (): LacunaError =>
  new LacunaError(
    "worker-died",
    "The background task that reads this file stopped, perhaps for lack of memory. Your recipe is kept.",
  );

/** One worker, for one file. Unlike Comlink's, its calls fail when the worker ends. */
export class TableClient {
  /** Called when the worker ends unasked. */
  onDeath: ((error: LacunaError) => void) | undefined;

  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly service = wrap<TableService>(this.worker);
  private readonly waiting = new Set<(error: LacunaError) => void>();
  private ending: LacunaError | undefined;

  constructor() {
    this.worker.addEventListener("error", this.die);
    // Locks need a secure origin. Without them, only an error event reveals a death.
    this.watchLock().catch(() => undefined);
  }

  get isAlive(): boolean {
    return this.ending === undefined;
  }

  call<T>(request: ServiceRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.waiting.add(reject);
      request(this.service)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  close(reason = cancelled()): void {
    this.ending ??= reason;
    this.worker.terminate();
    // Comlink holds the worker until its proxy is collected, and the listener would hold that proxy, and the file.
    this.worker.removeEventListener("error", this.die);
    for (const reject of this.waiting) reject(this.ending);
    this.waiting.clear();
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

let spare: TableClient | undefined;

/** Starts a worker ahead of need, so that opening a file does not wait for one. Warming it up takes processor time. */
export function prepareClient(warmsUp = false): void {
  if (!spare?.isAlive) spare = new TableClient();
  if (warmsUp) spare.call((service) => service.warmUp()).catch(() => undefined);
}

export function takeClient(): TableClient {
  prepareClient();
  const client = spare!;
  spare = undefined;
  return client;
}
