import type { Job, Progress } from "../core/job.ts";
import type { Recipe } from "../core/recipe/schema.ts";
import type { SourceTable } from "../io/table-file.ts";
import { indexKey } from "./index-key.ts";
import { startJob } from "./job.ts";

interface Reading {
  key: string;
  table: Promise<SourceTable>;
  stop: AbortController;
}

/** Keeps the last table that was read, so that a failed or cancelled change of settings costs nothing to take back. */
export class TableCache {
  private readonly open: (recipe: Recipe, job: Job) => Promise<SourceTable>;
  private readonly onProgress: ((progress: Progress) => void) | undefined;
  private finished: { key: string; table: SourceTable } | undefined;
  private readonly running = new Map<string, Reading>();

  constructor(open: TableCache["open"], onProgress?: (progress: Progress) => void) {
    this.open = open;
    this.onProgress = onProgress;
  }

  async get(recipe: Recipe): Promise<SourceTable> {
    const key = indexKey(recipe);
    if (this.finished?.key === key) return this.finished.table;
    return (this.running.get(key) ?? this.start(key, recipe)).table;
  }

  /** Stops reading under any settings but these. Those who waited get a cancellation. */
  cancelOthers(recipe?: Recipe): void {
    const wanted = recipe && indexKey(recipe);
    for (const { key, stop } of this.running.values()) {
      if (key === wanted) continue;
      stop.abort();
      this.running.delete(key);
    }
  }

  private start(key: string, recipe: Recipe): Reading {
    const stop = new AbortController();
    const table = this.open(recipe, startJob(stop.signal, this.onProgress))
      .then((opened) => (stop.signal.aborted ? opened : (this.finished = { key, table: opened }).table))
      .finally(() => stop.signal.aborted || this.running.delete(key));
    const reading = { key, table, stop };
    this.running.set(key, reading);
    return reading;
  }
}
