import { LRUCache } from "lru-cache";
import { cancelled } from "../core/errors.ts";
import type { Query, QueryContext } from "./context.ts";

export interface Computation<Args, Result> {
  /** All that the result depends on, as JSON. */
  key(args: Args): unknown;
  /** How many results are kept, the least recently used going first. With `sizeOf`, their total size. */
  keep: number;
  sizeOf?(result: Result): number;
  compute: Query<Args, Result>;
}

export interface Memoized<Args, Result> extends Query<Args, Result> {
  /** The result, if it is already known. It starts nothing. */
  peek(context: QueryContext, args: Args): Result | undefined;
}

interface Running<Result> {
  result: Promise<Result>;
  waiters: Set<QueryContext>;
  stop: AbortController;
}

interface Store<Result> {
  done: LRUCache<string, { result: Result }>;
  running: Map<string, Running<Result>>;
}

/** Settles as `promise` does, or rejects as cancelled as soon as `signal` aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal, onAbort: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      reject(cancelled());
      onAbort();
    };
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * Keeps a computation's results in the engine's cache. Requests for one key share one run and each hear its progress.
 * The run stops only when all of them have been cancelled. A failure is not kept.
 */
export function memoize<Args, Result>(computation: Computation<Args, Result>): Memoized<Args, Result> {
  const { keep, sizeOf = () => 1, compute } = computation;
  const keyOf = (args: Args): string => JSON.stringify(computation.key(args));

  function storeOf({ cache }: QueryContext): Store<Result> {
    if (!cache.results.has(computation)) {
      const done: Store<Result>["done"] = new LRUCache({
        maxSize: keep,
        // One result that is larger than the limit still has to be kept.
        sizeCalculation: ({ result }) => Math.min(keep, sizeOf(result)),
      });
      cache.results.set(computation, { done, running: new Map() });
    }
    return cache.results.get(computation) as Store<Result>;
  }

  function start(context: QueryContext, key: string, args: Args): Running<Result> {
    const { done, running } = storeOf(context);
    const [waiters, stop] = [new Set([context]), new AbortController()];
    const shared: QueryContext = {
      cache: context.cache,
      signal: stop.signal,
      onProgress: (progress) => waiters.forEach((waiter) => waiter.onProgress?.(progress)),
      onProfiles: context.onProfiles && ((profiles) => waiters.forEach((waiter) => waiter.onProfiles?.(profiles))),
    };
    const result = compute(shared, args)
      .then((value) => (done.set(key, { result: value }), value))
      .finally(() => stop.signal.aborted || running.delete(key));
    return running.set(key, { result, waiters, stop }).get(key)!;
  }

  async function get(context: QueryContext, args: Args): Promise<Result> {
    if (context.signal.aborted) throw cancelled();
    const [{ done, running }, key] = [storeOf(context), keyOf(args)];
    const known = done.get(key);
    if (known) return known.result;
    const { result, waiters, stop } = running.get(key) ?? start(context, key, args);
    waiters.add(context);
    return unlessAborted(result, context.signal, () => {
      if (!waiters.delete(context) || waiters.size > 0) return;
      stop.abort();
      running.delete(key);
    });
  }

  return Object.assign(get, {
    peek: (context: QueryContext, args: Args) => storeOf(context).done.get(keyOf(args))?.result,
  });
}
