import { useEffect, useEffectEvent, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Progress } from "../../core/job.ts";
import type { PageQuery } from "../../worker/queries.ts";
import { useFile } from "../hooks.ts";
import { fileById, useStore } from "../store.ts";
import { QueryWatcher, type Reply, type ViewArgs, type WatchOptions } from "./query-watcher.ts";

interface QueryOptions extends WatchOptions {
  /** Keeps the last reply while one for other arguments, or another reading of the file, is on its way. */
  keepsLast?: boolean;
  /** The view shows `error` itself. Without this, an error is thrown to the view's boundary. */
  showsError?: boolean;
}

export interface QueryState<Name extends PageQuery> extends Partial<Reply<Name>> {
  /** A newer reply is on its way. */
  isBusy: boolean;
  progress: Progress | undefined;
}

/** `useQuery` for several open files at once. */
export function useQueries<Name extends PageQuery>(
  name: Name,
  asks: readonly { id: number; args: ViewArgs<Name> }[],
  options: QueryOptions = {},
): QueryState<Name>[] {
  const [watchers] = useState(() => new Map<number, QueryWatcher<Name>>());
  const [replies, setReplies] = useState<Record<number, Reply<Name>>>({});
  const [progress, setProgress] = useState<Progress>();

  const watch = useEffectEvent(() => {
    for (const [id, watcher] of watchers) if (!asks.some((ask) => ask.id === id) && watchers.delete(id)) watcher.stop();
    for (const { id, args } of asks) {
      const session = fileById(id)?.session;
      const onReply = (reply: Reply<Name>): void => setReplies((old) => ({ ...old, [id]: reply }));
      if (session && !watchers.has(id))
        watchers.set(id, new QueryWatcher(session, name, options, { onReply, onProgress: setProgress }));
      watchers.get(id)?.setArgs(args);
    }
  });
  const key = JSON.stringify(asks);
  useEffect(() => watch(), [key]);
  useEffect(
    () => () => {
      watchers.forEach((watcher) => watcher.stop());
      watchers.clear();
    },
    [watchers],
  );

  // Only these words are selected, so that the moves of a drag do not render the view.
  const ages = useStore(
    useShallow((state) =>
      asks.map(({ id }) => {
        const [file, reply] = [fileById(id, state), replies[id]];
        const isIdle = !file?.session.canQuery || (file.isStopped && !options.isLive);
        const isOfTable = reply?.result.description === file?.result.description;
        const isBehind = reply?.result !== file?.result || file?.status === "computing";
        return `${isOfTable ? "same" : "other"} ${isIdle ? "idle" : isBehind ? "behind" : "current"}`;
      }),
    ),
  );
  return asks.map(({ id, args }, at) => {
    const [table, age] = ages[at]!.split(" ");
    const hasArgs = JSON.stringify(replies[id]?.args) === JSON.stringify(args);
    const isFitting = hasArgs && table === "same";
    const reply = isFitting || options.keepsLast ? replies[id] : undefined;
    if (reply?.error !== undefined && isFitting && !options.showsError) throw new Error(reply.error);
    return { ...reply, progress, isBusy: age === "behind" || (age === "current" && !hasArgs) };
  });
}

/**
 * The page's way to the engine. It asks a query about the file on screen, and again after each edit. With undefined
 * `args` it asks nothing. `name` and `options` must not change.
 */
export function useQuery<Name extends PageQuery>(
  name: Name,
  args: ViewArgs<Name> | undefined,
  options?: QueryOptions,
): QueryState<Name> {
  const id = useFile((file) => file.id);
  return useQueries(name, args ? [{ id, args }] : [], options)[0] ?? { isBusy: false, progress: undefined };
}
