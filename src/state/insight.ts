import { proxy } from "comlink";
import { useEffect, useEffectEvent, useState } from "react";
import type { Profiles } from "../core/profile/profile.ts";
import type { Focus } from "../core/rows/focus.ts";
import type { Insights } from "../engine/queries/gaps.ts";
import { askWorker } from "./ask-worker.ts";
import { shareDateOrders } from "./date-orders.ts";
import { useFile } from "./hooks.ts";
import {
  activeFile,
  changeRowOrder,
  fileById,
  getState,
  type Insight,
  type OpenFile,
  setState,
  updateFile,
  useStore,
} from "./store.ts";

type Ask = keyof Insights;
type Reply<K extends Ask> = Awaited<ReturnType<Insights[K]>>;

function ask<K extends Ask>(file: OpenFile, what: K, ...args: Parameters<Insights[K]>): Promise<Reply<K> | undefined> {
  return askWorker(file, (service) => service.insight(file.answer.question, what, args) as Promise<Reply<K>>);
}

/** Profiles a file and looks for the causes of its gaps. The results fill in as they come. */
export async function analyse(file: OpenFile): Promise<void> {
  const { id, answer } = file;
  const { key } = answer.description;
  const update = (change: Partial<Insight>): void => {
    const insight = fileById(id)?.insight;
    if (insight?.key === key) updateFile(id, { insight: { ...insight, ...change } });
  };
  updateFile(id, { insight: { key, isProfiled: false } });
  const onInterim = proxy((profiles: Profiles) => fileById(id)?.insight?.isProfiled || update({ profiles }));
  const profiles = await askWorker(file, (service) => service.profiles(answer.question, onInterim));
  if (!profiles || fileById(id)?.insight?.key !== key) return;
  update({ profiles, isProfiled: true });
  shareDateOrders(file, profiles);
  update({ explanations: await ask(fileById(id)!, "explanations") });
}

export function stopAnalysis(): void {
  const file = activeFile();
  if (!file) return;
  const { focus } = getState().rowOrder;
  if (focus?.cell ?? focus?.group ?? focus?.times ?? focus?.breaking !== undefined) focusOn(undefined);
  updateFile(file.id, { isStopped: true });
  void askWorker(file, (service) => service.stopAnalysis());
}

export function resumeAnalysis(): void {
  const file = activeFile();
  if (file) updateFile(file.id, { isStopped: false, insight: undefined });
}

/** Narrows the grid to the rows behind something that was clicked. A second click on it widens the grid again. */
export function focusOn(focus: Focus | undefined, label = ""): void {
  if (activeFile()?.answer.description.countedUnder) return;
  const isSame = JSON.stringify(focus) === JSON.stringify(getState().rowOrder.focus);
  setState({ focusLabel: label });
  changeRowOrder({ focus: isSame ? undefined : focus, bin: undefined, show: "all" });
}

export const useIsFocused = (focus: Focus | undefined): boolean =>
  useStore(
    ({ rowOrder }) =>
      focus !== undefined && rowOrder.focus !== undefined && JSON.stringify(rowOrder.focus) === JSON.stringify(focus),
  );

/** Nothing, rather than the profiles of the table as it was read before. */
export const useInsight = (): Insight | undefined =>
  useFile(({ insight, answer }) => (insight?.key === answer.description.key ? insight : undefined));

/** A reply that is asked for again when `key` or the table changes, and with `live` also after each finished edit. */
export function useReply<T>(
  key: string,
  request: (file: OpenFile) => Promise<T | undefined>,
  live = false,
): T | undefined {
  const fullKey = useFile(({ answer }) => `${key} ${answer.description.key}`);
  const revision = useFile(({ details }) => (live ? details?.revision : 0));
  const isStopped = useFile((file) => file.isStopped);
  const [reply, setReply] = useState<{ key: string; value: T }>();
  const send = useEffectEvent(() => request(activeFile()!));
  useEffect(() => {
    let isWanted = true;
    if (!isStopped) void send().then((value) => isWanted && value !== undefined && setReply({ key: fullKey, value }));
    return () => void (isWanted = false);
  }, [fullKey, revision, isStopped]);
  return reply?.key === fullKey ? reply.value : undefined;
}

const FOLLOWS_WEIGHTS = new Set<Ask>(["groups", "biases"]);

export const useInsightOf = <K extends Ask>(what: K, ...args: Parameters<Insights[K]>): Reply<K> | undefined =>
  useReply(JSON.stringify([what, args]), (file) => ask(file, what, ...args), FOLLOWS_WEIGHTS.has(what));
