import type { EngineCache, Query } from "./context.ts";
import { unlessAborted } from "./memo.ts";

const LINGER_MS = 400;

/**
 * Keeps a memoized run going for a moment after its last request is cancelled, or until another is asked for. Each
 * scroll and each move of a slider replaces the grid's request, and must not start a long pass over.
 */
export function lingering<Args, Result>(query: Query<Args, Result>): Query<Args, Result> {
  const abandoned = new WeakMap<EngineCache, AbortController[]>();
  return (context, args) => {
    const hold = new AbortController();
    const onProgress: typeof context.onProgress = (progress) =>
      context.signal.aborted || context.onProgress?.(progress);
    const result = query({ ...context, signal: hold.signal, onProgress }, args);
    const held = abandoned.get(context.cache) ?? [];
    abandoned.set(context.cache, held);
    for (const earlier of held.splice(0)) earlier.abort();
    return unlessAborted(result, context.signal, () => {
      held.push(hold);
      setTimeout(() => hold.abort(), LINGER_MS);
    });
  };
}
