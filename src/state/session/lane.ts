/** It handles its own errors, and calls `markSlow` once it turns out to take long. */
export type Task = (signal: AbortSignal, markSlow: () => void) => Promise<void>;

/**
 * Runs requests of one kind, of which only the newest matters. A quick one is left to finish, so that a scroll or a
 * drag keeps getting replies. A slow one is cancelled as soon as another waits.
 */
export class Lane {
  private readonly running = new Set<{ stop: AbortController; isSlow: boolean }>();
  private waiting: { task: Task; most: number } | undefined;

  /** The task starts when fewer than `most` are running, unless a newer one has come by then. */
  run(task: Task, most = 1): void {
    this.waiting = { task, most };
    this.advance();
  }

  cancel(): void {
    this.waiting = undefined;
    for (const { stop } of this.running) stop.abort();
    this.running.clear();
  }

  private advance(): void {
    if (!this.waiting) return;
    const { task, most } = this.waiting;
    for (const other of this.running) if (other.isSlow && this.running.delete(other)) other.stop.abort();
    if (this.running.size >= most) return;
    const run = { stop: new AbortController(), isSlow: false };
    this.waiting = undefined;
    this.running.add(run);
    const markSlow = (): void => {
      run.isSlow = true;
      this.advance();
    };
    void task(run.stop.signal, markSlow).finally(() => {
      this.running.delete(run);
      this.advance();
    });
  }
}
