import { useEffect, useEffectEvent, useState } from "react";
import type { Fill } from "../core/fill/registry.ts";
import { withSteps } from "../core/steps/edit-steps.ts";
import type { Backtest, FillPreview } from "../engine/analysis/fill-reports.ts";
import { askWorker } from "./ask-worker.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { useFile } from "./hooks.ts";
import { useReply } from "./insight.ts";
import { activeFile, draftOf, fileById, type OpenFile, updateFile } from "./store.ts";

/** Lets typing pause before a preview starts. */
const PREVIEW_DELAY_MS = 150;

export function useBacktest(step: Fill, position: number): Attempt<Backtest> | undefined {
  const earlier = useFile(({ answer }) => JSON.stringify(answer.question.recipe.steps?.slice(0, position)));
  const { column, by, orderBy, k, match, method } = step;
  const key = JSON.stringify([
    earlier,
    column,
    by,
    orderBy,
    k,
    match,
    (method === "previous" || method === "linear") && method,
  ]);
  return useReply(
    key,
    (file) => attempt(file, (service) => service.backtest(file.answer.question, step, position)),
    true,
  );
}

/** Works a step out without adding it to the recipe, and has the grid show its cells. */
export function useFillPreview(step: Fill | undefined, position: number): Attempt<FillPreview> | undefined {
  const revision = useFile(({ details }) => details?.revision);
  const key = JSON.stringify([step, position, revision]);
  const [reply, setReply] = useState<{ key: string; value: Attempt<FillPreview> }>();

  const preview = useEffectEvent(async (file: OpenFile, isWanted: () => boolean) => {
    if (!step) return;
    const { recipe, context } = file.answer.question;
    const upToStep = withSteps(recipe, (steps) => [...steps.slice(0, position), step]);
    updateFile(file.id, { preview: {} });
    const value = await attempt(file, (service) => service.previewFill({ recipe: upToStep, context }));
    if (!value || !isWanted()) return;
    const withFilters = withSteps(upToStep, (steps) => [
      ...steps,
      ...(recipe.steps ?? []).slice(position).filter(({ op }) => op !== "fill"),
    ]);
    updateFile(file.id, { preview: "fault" in value ? undefined : { question: { recipe: withFilters, context } } });
    setReply({ key, value });
  });

  useEffect(() => {
    const { id } = activeFile()!;
    let isWanted = true;
    const timer = setTimeout(() => void preview(fileById(id)!, () => isWanted), PREVIEW_DELAY_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      const file = fileById(id);
      updateFile(id, { preview: undefined });
      void askWorker(file, (service) => service.cancelReading(draftOf(file!).question.recipe));
    };
  }, [key]);
  return reply?.key === key ? reply.value : undefined;
}
