import { useEffect, useEffectEvent, useState } from "react";
import { isCancelled, messageOf } from "../../core/errors.ts";
import type { Progress } from "../../core/job.ts";
import type { Watch } from "../../engine/changes/sides.ts";
import { useStore } from "../store.ts";

interface Outcome<T> {
  key: string;
  data?: T;
  error?: string;
  isCancelled?: boolean;
}

export interface Task<T> extends Omit<Outcome<T>, "key"> {
  /** The data of an earlier key, for a view that would rather be late than blank. */
  last: T | undefined;
  isBusy: boolean;
  progress: Progress | undefined;
  cancel(): void;
  restart(): void;
}

/** The last result of each named task, so that a visit to another tab costs nothing. It must not outlive its files. */
const kept = new Map<string, Outcome<unknown>>();
useStore.subscribe((state, before) => {
  if (before.files.some(({ id }) => !state.files.some((file) => file.id === id))) kept.clear();
});

/**
 * Runs work that spans two files, which `useQuery` cannot, and again whenever `key` changes. With an undefined key it runs
 * nothing.
 */
export function useTask<T>(key: string | undefined, run: (watch: Watch) => Promise<T>, keptAs?: string): Task<T> {
  const [outcome, setOutcome] = useState(() => kept.get(keptAs ?? "") as Outcome<T> | undefined);
  const [progress, setProgress] = useState<Progress>();
  const isBusy = key !== undefined && outcome?.key !== key;
  const start = useEffectEvent(run);
  useEffect(() => {
    if (!isBusy) return;
    const stop = new AbortController();
    const { signal } = stop;
    start({ signal, onProgress: (report) => signal.aborted || setProgress(report) }).then(
      (data) => {
        if (signal.aborted) return;
        if (keptAs) kept.set(keptAs, { key, data });
        setOutcome({ key, data });
      },
      (error) =>
        signal.aborted ||
        setOutcome(isCancelled(error) ? { key, isCancelled: true } : { key, error: messageOf(error) }),
    );
    return () => {
      stop.abort();
      setProgress(undefined);
    };
  }, [key, isBusy, keptAs]);
  return {
    ...(outcome?.key === key && outcome),
    last: outcome?.data,
    isBusy,
    progress,
    cancel: () => setOutcome({ key: key!, isCancelled: true }),
    restart: () => setOutcome(undefined),
  };
}
