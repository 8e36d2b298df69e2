import type { Fill } from "../../core/fill/registry.ts";
import { withFirstSteps } from "../../core/recipe/contexts.ts";
import { requireRows } from "../../core/steps/step.ts";
import { sourceColumn } from "../../core/table/table.ts";
import type { Backtest, FillDistribution } from "../analysis/fill-reports.ts";
import type { Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { evaluate } from "../steps/evaluation.ts";
import { toolsFor, type WorkInput } from "../steps/step-tools.ts";
import type { Request, StepEffect } from "../types.ts";

const fillReports = () => import("../analysis/fill-reports.ts");

const backtestOf = memoize({
  key: ({ tableKey, step }: WorkInput & { step: Fill }) => [tableKey, step],
  keep: 16,
  async compute(context, input) {
    const { job, profilesOf } = toolsFor(context, input);
    const source = { table: requireRows(input.table, "A back-test"), profilesOf };
    return (await fillReports()).backtestColumn(source, { ...input.step, position: undefined }, job);
  },
});

/** Compares the methods that could do this fill, as the step after the recipe's last. */
export const backtest: Query<Request & { step: Fill }, Backtest> = async (context, request) => {
  const { bound, result, resultKey } = await evaluate(context, request);
  return backtestOf(context, { bound, table: result.table, tableKey: resultKey, step: request.step });
};

export interface StepPreview {
  effect: StepEffect;
  /** For a fill: the column's values before it, and what it adds to them. */
  distribution: FillDistribution;
  laterEffects: StepEffect[];
}

/** What the step at `position` does, or else the recipe's last. */
export const previewStep: Query<Request & { position?: number }, StepPreview> = async (context, request) => {
  const { recipe, position = recipe.steps!.length - 1 } = request;
  const upTo = (end: number) => evaluate(context, { ...request, recipe: withFirstSteps(recipe, end) });
  const { effects } = await evaluate(context, request);
  const [effect, laterEffects] = [effects[position]!, effects.slice(position + 1)];
  const { table } = (await upTo(position + 1)).result;
  const edit = table.edits.at(-1);
  if (effect.filled === 0 || sourceColumn(table, edit!.column) === undefined)
    return { effect, laterEffects, distribution: [] };
  const before = await upTo(position);
  const input = { bound: before.bound, table: before.result.table, tableKey: before.resultKey };
  const [profile] = (await toolsFor(context, input).profilesOf([edit!.column])).values();
  return { effect, laterEffects, distribution: (await fillReports()).fillDistribution(profile!, edit!) };
};
