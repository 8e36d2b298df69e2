import { withFirstSteps } from "../../core/recipe/contexts.ts";
import { requireRows } from "../../core/steps/step.ts";
import { type CommonChanges, commonChanges } from "../../core/table/common-changes.ts";
import { byCurrentName } from "../../core/table/find-column.ts";
import { scan } from "../../core/table/scan.ts";
import { keepsColumn, keptColumns } from "../../core/table/table.ts";
import { converted } from "../../core/values/convert.ts";
import { DATE_FORMATS, type DateFormat, isCounted } from "../../core/values/types.ts";
import { jobOf, type Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { evaluate, type Evaluation } from "../steps/evaluation.ts";
import { scoresOf } from "../steps/figures.ts";
import { toolsFor } from "../steps/step-tools.ts";
import type { Request, Scores } from "../types.ts";
import { previewStep, type StepPreview } from "./fills.ts";

export interface StepsPreview extends StepPreview {
  changes: CommonChanges;
  before: Scores["result"];
  after: Scores["result"];
}

const changesOf = memoize({
  key: ({ before, after }: Record<"before" | "after", Evaluation>) => [before.resultKey, after.resultKey],
  keep: 8,
  compute: (context, { before, after }) =>
    commonChanges(before.result.table, requireRows(after.result.table, "A preview"), jobOf(context)),
});

/** What the recipe's steps from `position` on do to the table that the earlier ones leave. */
export const previewSteps: Query<Request & { position: number }, StepsPreview> = async (context, request) => {
  const { recipe, position } = request;
  const before = await evaluate(context, { ...request, recipe: withFirstSteps(recipe, position) });
  const after = await evaluate(context, request);
  return {
    ...(await previewStep(context, request)),
    changes: await changesOf(context, { before, after }),
    before: scoresOf(before).result,
    after: scoresOf(after).result,
  };
};

/** The names of the columns that the steps leave, in their order. */
export const namesAfterSteps: Query<Request, string[]> = async (context, request) => {
  const { table } = (await evaluate(context, request)).result;
  const filledIn = table.edits.map(({ column }) => column).filter((column) => keepsColumn(table, column));
  return [...new Set([...keptColumns(table), ...filledIn])].map((column) => table.columns[column]!.name);
};

export interface AmbiguousDate {
  text: string;
  readings: { dateFormat: DateFormat; date: string }[];
}

/** A date of this column, after the steps, with each way to read it. Null when the column shows which way is meant. */
export const ambiguousDate: Query<Request & { column: string }, AmbiguousDate | null> = async (context, request) => {
  const { bound, result, resultKey } = await evaluate(context, request);
  const table = requireRows(result.table, "Converting");
  const column = byCurrentName(table)(request.column);
  if (column === undefined) return null;
  const { job, readingOf } = toolsFor(context, { bound, table, tableKey: resultKey });
  const reading = await readingOf(column, { type: "date" });
  if (!reading.isOrderGuessed) return null;
  const orders = DATE_FORMATS.filter((format) => !isCounted(format));
  for await (const { rowCount, columns } of scan(table, { columns: [column], job, task: "Reading dates" })) {
    for (let at = 0; at < rowCount; at++) {
      if (!columns[0]!.hasValue(at)) continue;
      const text = columns[0]!.text(at);
      const readings = orders
        .flatMap((dateFormat) => {
          const date = converted(text, "date", { ...reading, dateFormat });
          return date === undefined ? [] : { dateFormat, date };
        })
        .filter(({ date }, place, all) => all.findIndex((each) => each.date === date) === place);
      if (readings.length > 1) return { text, readings };
    }
  }
  return null;
};
