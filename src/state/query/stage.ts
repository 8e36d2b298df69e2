import { isSlow, type Step } from "../../core/steps/registry.ts";
import { useRecipe } from "../hooks.ts";
import { shownStepCount, useStore } from "../store.ts";
import { gridSteps } from "./rows.ts";

/** Names the table that the grid shows. Undefined while no step changes a value, so that there is only one. */
export function useStage(): string | undefined {
  const count = useStore(shownStepCount);
  const changesValues = useRecipe(({ steps = [] }) => steps.some(isSlow));
  if (useStore(({ previewSteps }) => previewSteps !== undefined)) return "Preview";
  if (count !== undefined) return count === 0 ? "Source" : `After step ${count}`;
  return changesValues ? "After steps" : undefined;
}

export interface Counted {
  /** For a query that counts values. */
  args: { steps: Step[] | undefined; keptOnly: boolean };
  /** Says what it counts. */
  label: string | undefined;
}

/** Profiles and value lists count the grid's table, and leave out dropped rows when it shows the kept ones. */
export function useCounted(): Counted {
  const [stage, steps] = [useStage(), useStore(gridSteps)];
  const isAfter = stage !== undefined && steps?.length !== 0;
  const keptOnly = useStore(({ rowOrder }) => rowOrder.show === "kept") && isAfter;
  return { args: { steps, keptOnly }, label: isAfter ? `${stage}, ${keptOnly ? "kept" : "all"} rows` : stage };
}
