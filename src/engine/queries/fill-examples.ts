import { withFirstSteps } from "../../core/recipe/contexts.ts";
import { requireRows } from "../../core/steps/step.ts";
import { byCurrentName } from "../../core/table/find-column.ts";
import type { Query } from "../context.ts";
import { evaluate } from "../steps/evaluation.ts";
import { toolsFor } from "../steps/step-tools.ts";
import type { Request } from "../types.ts";

/** What a fill of a column would start from after the first `steps` steps: values to spell its own by, and counts of cells. */
export const fillExamples: Query<
  Request & { column: string; steps: number },
  { examples: string[]; known: number; gaps: number } | undefined
> = async (context, request) => {
  const recipe = withFirstSteps(request.recipe, request.steps);
  const { bound, result, resultKey } = await evaluate(context, {
    recipe,
    context: request.context,
    skipFailedSteps: true,
  });
  const table = requireRows(result.table, "A fill");
  const target = byCurrentName(table)(request.column);
  if (target === undefined) return undefined;
  const { loadFillData, rowsLacking } = await import("../../core/fill/load.ts");
  const { job, profilesOf } = toolsFor(context, { bound, table, tableKey: resultKey });
  const needs = { target, codes: false, by: [], orderBy: undefined, features: false };
  const gaps = rowsLacking(table, target);
  const { examples, known } = await loadFillData({ table, profilesOf }, needs, gaps, job);
  return { examples, known: known.length, gaps: gaps.length };
};
