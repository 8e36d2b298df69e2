import { useEffect, useState } from "react";
import type { Cell } from "../core/table/table.ts";
import type { RowOrder, RowRange, RowWindow } from "../engine/types.ts";
import { askWorker } from "./ask-worker.ts";
import { useFile } from "./hooks.ts";
import { newestWins } from "./newest-wins.ts";
import { activeFile, type Answer, fileById, getState, useStore } from "./store.ts";

/** Ranking more patterns than this would hold up the figures of a drag, so the rows then wait for it to pause. */
const QUICKLY_RANKED_PATTERNS = 20_000;
/** Drawing the rows for each move of a slider would cost the figures their frame. */
const DRAG_DELAY_MS = 120;

export interface LoadedRows extends RowWindow {
  request: RowRange;
  answer: Answer;
}

/** One window of rows. It follows the figures, so that it never holds them up. `request` must be memoised. */
export function useRows(request: RowRange, withSteps = true): LoadedRows | undefined {
  const [run] = useState(newestWins);
  const [loaded, setLoaded] = useState<LoadedRows>();
  // It listens to the store itself, since the grid would else be rendered for every answer of a drag.
  useEffect(() => {
    const { activeId } = getState();
    let timer: number | undefined;
    const load = (): void => {
      clearTimeout(timer);
      timer = undefined;
      run(async () => {
        const file = fileById(activeId);
        if (!file) return;
        const { answer, preview } = file;
        const { recipe, context } = answer.question;
        const question = withSteps
          ? (answer.hurried ?? preview?.question ?? answer.question)
          : { recipe: { ...recipe, steps: [] }, context };
        const rows = await askWorker(file, (service) => service.rows(question, request));
        if (rows) setLoaded({ ...rows, request, answer });
      });
    };
    load();
    const unsubscribe = useStore.subscribe((state, before) => {
      const [file, old] = [fileById(activeId, state), fileById(activeId, before)];
      if (!file || (file.answer === old?.answer && file.preview?.question === old.preview?.question)) return;
      if (!state.dragging) return load();
      const waitsForPause = file.answer.description.patterns > QUICKLY_RANKED_PATTERNS;
      if (waitsForPause) clearTimeout(timer);
      if (waitsForPause || timer === undefined) timer = window.setTimeout(load, DRAG_DELAY_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [request, withSteps, run]);
  return loaded;
}

export function findRow(order: RowOrder, row: number): Promise<number | null | undefined> {
  const file = activeFile();
  return askWorker(file, (service) => service.positionOf(file!.answer.question, order, row));
}

export async function wholeCell(row: number, column: number): Promise<Cell> {
  const file = activeFile();
  return (await askWorker(file, (service) => service.cells(file!.answer.question, [row], [column])))?.[0]?.[0];
}

/** The first lines of the active file, in the encoding that it is read in. */
export function useExcerpt(): string[] | undefined {
  const description = useFile((file) => file.answer.description);
  const [lines, setLines] = useState<string[]>();
  useEffect(() => {
    const file = activeFile();
    void askWorker(file, (service) => service.excerpt(file!.answer.question)).then(
      (excerpt) => activeFile()?.answer.description === description && setLines(excerpt),
    );
  }, [description]);
  return lines;
}
