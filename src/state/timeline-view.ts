import type { AuditSettings } from "../core/recipe/schema.ts";
import type { Request } from "../engine/types.ts";
import { getState, type OpenFile, setState, type TimelineView, useStore } from "./store.ts";

export const changeTimelineView = (change: TimelineView): void =>
  setState(({ timelines, activeId }) => ({
    timelines: { ...timelines, [activeId!]: { ...timelines[activeId!], ...change } },
  }));

export const useAsOf = (): string | undefined => useStore(({ timelines, activeId }) => timelines[activeId!]?.asOf);

export const asOfFor = ({ id }: OpenFile): string | undefined => getState().timelines[id]?.asOf;

/** The recipe's audit, or else the guess that the Timeline showed, for as long as its column holds dates. */
function shownAudit({ id, history, result }: OpenFile): AuditSettings | undefined {
  const guess = getState().timelines[id]?.guess;
  const fits = result.description.columns.some(({ name, type }) => name === guess?.column && type === "date");
  return history.current.request.recipe.audit ?? (fits ? guess : undefined);
}

/** A guessed audit joins the recipe only in what is saved, so that a look at the Timeline is no edit. */
export function requestToSave(file: OpenFile): Request {
  const [{ request }, audit] = [file.session.draft, shownAudit(file)];
  return audit ? { ...request, recipe: { ...request.recipe, audit } } : request;
}
