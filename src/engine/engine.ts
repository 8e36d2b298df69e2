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

/** One of the files of a table. Its name may have folders, with `/` between them: `day=2024-03-01/part-0.parquet`. */
export interface NamedFile<Source = Blob> {
  name: string;
  source: Source;
}

/** A file, or several that are read as one table, in this order. */
export type TableInput<Source = Blob> = Source | readonly NamedFile<Source>[];

export interface CallOptions extends Listeners {
  signal?: AbortSignal | undefined;
}

/**
 * One table, and every query about it. Each query brings its recipe, and the engine redoes only the work that the
 * changed part of it needs: the file is read again for missing values and read settings, never for weights.
 */
export class Engine {
  private readonly cache: EngineCache;

  constructor(input: TableInput<Blob | ByteSource>, options: EngineOptions = {}) {
    const files = "size" in input ? [{ name: input instanceof File ? input.name : "", source: input }] : input;
    this.cache = new EngineCache(
      files.map(({ name, source }) => ({ name, source: source instanceof Blob ? blobSource(source) : source })),
      options,
    );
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
