import { LacunaError } from "../../core/errors.ts";
import { requireRows, type SlowWork } from "../../core/steps/step.ts";
import type { AnyTable } from "../../core/table/table.ts";
import { profilesAfterSteps } from "../analysis/profiles.ts";
import { jobOf, type QueryContext } from "../context.ts";
import { memoize } from "../memo.ts";
import type { BoundTable } from "../tables/bound-table.ts";

/** Thrown in place of starting slow work, when the request asks to skip it. */
export const NOT_RUN_YET = Symbol("not run yet");

/** The kept results may hold this many cells together. That is room for the recipe at hand, and for undo and previews. */
const KEPT_CELLS = 30e6;
const LEAST_CELLS = 20_000;

/** The table that slow work reads. */
export interface WorkInput {
  bound: BoundTable;
  table: AnyTable;
  tableKey: string;
}

interface WorkRequest extends WorkInput {
  key: string;
  /** Leads its progress reports. */
  title?: string;
  skipSlowSteps?: boolean | undefined;
}

type Outcome = { cells: number } & ({ value: unknown } | { error: LacunaError });

export const toolsFor = (context: QueryContext, { bound, table, tableKey }: WorkInput): SlowWork => ({
  job: jobOf(context),
  profilesOf: (columns) =>
    profilesAfterSteps(context, bound, { table: requireRows(table, "A step"), tableKey }, columns),
});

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
      if (error instanceof LacunaError && error.code === "bad-step") return { cells: LEAST_CELLS, error };
      throw error;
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
