import type { Warning } from "../core/errors.ts";
import type { Job, Progress } from "../core/job.ts";
import type { DeclaredColumn } from "../core/metadata/types.ts";
import type { Profiles } from "../core/profile/profile.ts";
import { matchInPlace, type PatternMatcher } from "../core/recipe/pattern.ts";
import { ArrayPool } from "../core/score/array-pool.ts";
import { type NamedSource, TableFiles } from "../io/combined/file.ts";
import type { Bytes } from "../io/source.ts";
import { memoryThenBlobs, type SpoolMaker } from "../io/spool.ts";
import { startJob } from "./job.ts";

/** What is known of a file from elsewhere than its bytes. */
export interface Provenance {
  columns?: readonly DeclaredColumn[] | undefined;
  /** Warnings raised while downloading the file or reading its metadata. */
  warnings?: readonly Warning[] | undefined;
}

export interface EngineOptions {
  /** Where temporary copies go. In memory or browser storage, unless given. */
  makeSpool?: SpoolMaker;
  provenance?: Provenance | undefined;
  /** Reads only a sample of a Parquet file. */
  mostParquetRows?: number;
  /** Runs the patterns of rules and filters. Without it they run in place, where a slow one cannot be stopped. */
  matchPattern?: PatternMatcher;
  /** Reads a column of another file for a `reference` rule, when `setReference` has not handed it over. */
  readReference?: (file: string, key: string) => Promise<readonly string[]>;
  /** Hears the progress of every query that brings no listener of its own. */
  onProgress?: (progress: Progress) => void;
}

/** All that an engine holds about its table. */
export class EngineCache {
  readonly options: EngineOptions;
  readonly file: TableFiles;
  readonly arrays = new ArrayPool();
  /** The results of each memoized computation. See `memoize`. */
  readonly results = new Map<object, unknown>();
  /** The reference lists that rules can look values up in, by `referenceKey`. */
  readonly references = new Map<string, { id: number; values: readonly string[] }>();
  /** Background passes stand still until this time on the performance clock. */
  heldUntil = 0;
  private lastId = 0;

  constructor(files: readonly NamedSource[], options: EngineOptions) {
    this.options = options;
    this.file = new TableFiles(files, options.makeSpool ?? memoryThenBlobs(), {
      declared: options.provenance?.columns,
      mostParquetRows: options.mostParquetRows,
    });
  }

  /** A short name for a result, for the keys of what is computed from it. */
  newId(): number {
    return ++this.lastId;
  }
}

/** How a running query reaches its caller. */
export interface Listeners {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Gets the profiles of the rows so far, during a long pass. */
  onProfiles?: ((profiles: Profiles) => void) | undefined;
  /** Takes an export, piece by piece. */
  write?: ((bytes: Bytes) => Promise<void>) | undefined;
}

/** What every query and computation gets first. Each request has its own. */
export interface QueryContext extends Listeners {
  cache: EngineCache;
  signal: AbortSignal;
}

export type Query<Args, Result> = (context: QueryContext, args: Args) => Promise<Result>;

export const jobOf = ({ signal, onProgress }: QueryContext): Job => startJob(signal, onProgress);

/** For a pass that the score does not wait for. It leaves the processor to a drag. */
export const backgroundJobOf = ({ signal, onProgress, cache }: QueryContext): Job =>
  startJob(signal, onProgress, () => cache.heldUntil);

export const matcherOf = ({ cache }: QueryContext): PatternMatcher => cache.options.matchPattern ?? matchInPlace;
