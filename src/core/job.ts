/** Long work calls `checkpoint` often: it reports progress, lets other requests in, and throws once cancelled. */
export interface Job {
  checkpoint(progress: Progress): Promise<void>;
}

export interface Progress {
  /** What is being done, such as "Counting gaps". */
  task: string;
  /** From 0 to 1. */
  done: number;
  rows?: number;
  /** The share of complete cells among the rows seen so far. */
  completeCells?: number;
}

/** For work that nobody watches or cancels. */
export const UNWATCHED: Job = { checkpoint: () => Promise.resolve() };
