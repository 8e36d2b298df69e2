import { withFirstSteps } from "../../core/recipe/contexts.ts";
import { requireRows } from "../../core/steps/step.ts";
import { byCurrentName } from "../../core/table/find-column.ts";
import type { ColumnHints, InferredReading } from "../../core/values/infer-reading.ts";
import { readingAfterSteps } from "../analysis/profiles.ts";
import type { Query } from "../context.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";

export interface ReadingRequest {
  column: string;
  /** How many of the recipe's steps run first. */
  steps: number;
  hints: Partial<ColumnHints>;
}

/** How a column's text becomes values, had the recipe said `hints` of it. Undefined for a column that is not there. */
export const columnReading: Query<Request & ReadingRequest, InferredReading | undefined> = async (context, request) => {
  const recipe = withFirstSteps(request.recipe, request.steps);
  // Before any step, no rule has a say.
  if (!recipe.steps?.length) recipe.rules = [];
  const { bound, result, resultKey } = await evaluate(context, {
    recipe,
    context: request.context,
    skipFailedSteps: true,
  });
  const table = requireRows(result.table, "Reading values");
  const column = byCurrentName(table)(request.column);
  if (column === undefined || table.columns[column]!.origin === "expected") return undefined;
  const reading = await readingAfterSteps(context, bound, { table, tableKey: resultKey }, column, request.hints);
  return bound.hints[column]?.dateFormat ? { ...reading, isOrderShown: true } : reading;
};
