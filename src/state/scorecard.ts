import { useEffect, useEffectEvent, useState } from "react";
import type { DataSetReport } from "../core/report/report.ts";
import { type Card, scorecardOf } from "../core/scorecard/card.ts";
import type { DataSet } from "../engine/analysis/scorecard.ts";
import { askWorker } from "./ask-worker.ts";
import { download, downloadJson } from "./destinations.ts";
import { baseName } from "./exporting.ts";
import { draftOf, fileById, getState, type OpenFile, type State, useStore } from "./store.ts";

const dataSetOf = ({ source, metadata }: OpenFile): DataSet => ({ name: source.name, metadata });

const hasRows = ({ answer }: OpenFile): boolean => !answer.description.countedUnder;

/** All that a file's card follows from. Weights and steps are not among it. */
function cardKey(id: number, state: State): string {
  const file = fileById(id, state);
  if (!file) return "";
  const { read, missing, columns } = draftOf(file, state).question.recipe;
  return JSON.stringify([id, read, missing, columns, file.metadata, file.answer.description.key, file.isStopped]);
}

export interface Cards {
  /** Undefined for a file that is not judged yet, or cannot be. */
  cards: (Card | undefined)[];
  isBusy: boolean;
}

/** The last cards stay on screen while a changed standard is checked. */
export function useCards(ids: readonly number[]): Cards {
  const key = useStore((state) => (state.dragging ? undefined : ids.map((id) => cardKey(id, state)).join()));
  const [reply, setReply] = useState({ key: "", cards: new Map<number, Card | undefined>() });
  const ask = useEffectEvent(() =>
    Promise.all(
      ids.map(async (id) => {
        const file = fileById(id)!;
        const card = await askWorker(file.isStopped || !hasRows(file) ? undefined : file, (service) =>
          service.scorecard(draftOf(file).question, dataSetOf(file)),
        );
        return [id, card] as const;
      }),
    ),
  );
  useEffect(() => {
    let isWanted = key !== undefined;
    if (isWanted) void ask().then((cards) => isWanted && setReply({ key: key!, cards: new Map(cards) }));
    return () => void (isWanted = false);
  }, [key]);
  return { cards: ids.map((id) => reply.cards.get(id)), isBusy: key !== undefined && reply.key !== key };
}

export interface ReportChoice {
  format: "html" | "json";
  ofAll: boolean;
  withValues: boolean;
}

/** Gives the saved file's name, or nothing when it failed or was cancelled. */
export async function saveReport(
  { format, ofAll, withValues }: ReportChoice,
  stop: AbortSignal,
): Promise<string | undefined> {
  const files = getState().files.filter((file) => (ofAll ? hasRows(file) : file.id === getState().activeId));
  const reports: DataSetReport[] = [];
  for (const file of files) {
    const report = await askWorker(file, (service) =>
      service.report(draftOf(file).question, dataSetOf(file), withValues),
    );
    if (!report || stop.aborted) return undefined;
    reports.push(report);
  }
  const scorecard = scorecardOf(reports);
  const name = `${files.length === 1 ? baseName(files[0]!.source) : "data-sets"}-report.${format}`;
  if (format === "json") downloadJson(name, (await import("../core/report/json.ts")).reportJson(scorecard));
  else
    download(
      name,
      new Blob([(await import("../core/report/html.ts")).reportHtml(scorecard, new Date())], { type: "text/html" }),
    );
  return name;
}
