import { cancelled } from "../core/errors.ts";
import { blobSource, type ByteSource } from "../io/source.ts";
import { EngineCache, type EngineOptions, type Listeners, type Query } from "./context.ts";
import { unlessAborted } from "./memo.ts";
import { type ArgsOf, QUERIES, type QueryName, type ResultOf } from "./queries/index.ts";

/**
 * A cancelled request's work goes on this long. The request that replaces it often needs the same read of the file,
 * or the same fill, and takes that over.
 */
const HANDOVER_MS = 200;

export interface CallOptions extends Listeners {
  signal?: AbortSignal | undefined;
}

/**
 * One file, and every query about it. Each query brings its recipe, and the engine redoes only the work that the
 * changed part of it needs: the file is read again for missing values and read settings, never for weights.
 */
export class Engine {
  private readonly cache: EngineCache;

  constructor(input: Blob | ByteSource, options: EngineOptions = {}) {
    this.cache = new EngineCache(input instanceof Blob ? blobSource(input) : input, options);
  }

  query<Name extends QueryName>(name: Name, args: ArgsOf<Name>, options?: CallOptions): Promise<ResultOf<Name>> {
    return this.run(QUERIES[name] as Query<ArgsOf<Name>, ResultOf<Name>>, args, options);
  }

  /** Runs a query that is not in the engine's own map, such as one that needs the Spark compiler. */
  run<Args, Result>(
    query: Query<Args, Result>,
    args: Args,
    { signal, write, onProgress = this.cache.options.onProgress, onProfiles }: CallOptions = {},
  ): Promise<Result> {
    if (signal?.aborted) return Promise.reject(cancelled());
    // Cancelled work goes on for a while, and may be shared, so it must not call a listener that has gone.
    const untilCancelled = <T>(listener: ((value: T) => void) | undefined): typeof listener =>
      listener && ((value) => signal?.aborted || listener(value));
    const stop = new AbortController();
    const result = query(
      {
        cache: this.cache,
        signal: stop.signal,
        onProgress: untilCancelled(onProgress),
        onProfiles: untilCancelled(onProfiles),
        write: write && ((bytes) => (signal?.aborted ? Promise.reject(cancelled()) : write(bytes))),
      },
      args,
    );
    return signal ? unlessAborted(result, signal, () => setTimeout(() => stop.abort(), HANDOVER_MS)) : result;
  }
}
