import { LacunaError } from "../../core/errors.ts";
import type { SlowWork } from "../../core/steps/step.ts";
import type { QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import { toolsFor, type WorkInput } from "./step-tools.ts";

/** Thrown in place of starting slow work, when the request asks to skip it. */
export const NOT_RUN_YET = Symbol("not run yet");

/** The kept results may hold this many cells together. That is room for the recipe at hand, and for undo and previews. */
const KEPT_CELLS = 30e6;
const LEAST_CELLS = 20_000;

interface WorkRequest extends WorkInput {
  key: string;
  /** Leads its progress reports. */
  title?: string;
  skipSlowSteps?: boolean | undefined;
}

type Outcome = { cells: number } & ({ value: unknown } | { error: LacunaError });

/** Faults of a step's filter, or of a rule that the filter asks about. */
const FILTER_FAULTS = new Set(["bad-filter", "bad-rule", "slow-pattern"]);

const outcomeOf = memoize({
  key: ({ key }: WorkRequest & { work(tools: SlowWork): Promise<unknown> }) => key,
  keep: KEPT_CELLS,
  sizeOf: ({ cells }: Outcome) => cells,
  async compute(context, request): Promise<Outcome> {
    const { title, work, table } = request;
    const onProgress: QueryContext["onProgress"] = (progress) =>
      context.onProgress?.(title ? { ...progress, task: `${title}: ${progress.task.toLowerCase()}` } : progress);
    // A step's result is sparse. A tenth of a column is a rough measure of it.
    const cells = Math.max(LEAST_CELLS, Math.ceil(table.rowCount / 10));
    try {
      return { cells, value: await work(toolsFor({ ...context, onProgress }, request)) };
    } catch (error) {
      // Finding out that a step cannot run may take a pass too, so that is kept like a result.
      if (!(error instanceof LacunaError)) throw error;
      if (error.code === "bad-step") return { cells: LEAST_CELLS, error };
      if (!FILTER_FAULTS.has(error.code)) throw error;
      return { cells: LEAST_CELLS, error: new LacunaError("bad-step", `${title} cannot run. ${error.message}`) };
    }
  },
});

/** The slow part of a step, run once for each key. */
export async function runOnce<T>(
  context: QueryContext,
  request: WorkRequest,
  work: (tools: SlowWork) => Promise<T>,
): Promise<T> {
  const args = { ...request, work };
  const outcome = request.skipSlowSteps ? outcomeOf.peek(context, args) : await outcomeOf(context, args);
  if (!outcome) throw NOT_RUN_YET;
  if ("error" in outcome) throw outcome.error;
  return outcome.value as T;
}
