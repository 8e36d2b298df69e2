import { useShallow } from "zustand/react/shallow";
import type { Card } from "../../core/scorecard/card.ts";
import { fileById, useStore } from "../store.ts";
import { useQueries } from "./use-query.ts";

export interface Cards {
  /** Undefined for a file that is not scored yet, or cannot be. */
  cards: (Card | undefined)[];
  isBusy: boolean;
  error: string | undefined;
}

/** The open-data metrics of these files. The last cards stay on screen while a changed rule is checked. */
export function useCards(ids: readonly number[]): Cards {
  const metadata = useStore(useShallow((state) => ids.map((id) => fileById(id, state)?.metadata)));
  const asks = ids.map((id, at) => ({ id, args: { name: fileById(id)?.source.name ?? "", metadata: metadata[at] } }));
  const replies = useQueries("scorecard", asks, { keepsLast: true, showsError: true });
  return {
    cards: replies.map(({ data }) => data),
    isBusy: replies.some(({ isBusy }) => isBusy),
    error: replies.find(({ error }) => error)?.error,
  };
}
