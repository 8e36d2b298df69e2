import { distance } from "fastest-levenshtein";
import { totalCount } from "../collections.ts";
import type { Warning } from "../errors.ts";
import { closestName } from "../names.ts";
import type { SuspectedGap } from "../steps/step.ts";
import { describeCentury } from "../values/date-survey.ts";
import type { InferredReading } from "../values/infer-reading.ts";
import type { ColumnType } from "../values/types.ts";
import { listed, plural, quoted } from "../wording.ts";
import { type PlacedFill, stepName } from "./bind-step.ts";
import type { Loaded } from "./load.ts";

const warning = (step: PlacedFill, code: string, text: string, count?: number): Warning => ({
  code,
  message: `${stepName(step)} ${text}.`,
  ...(count !== undefined && { count }),
});

export const whyNoNumbers = (type: ColumnType): string =>
  type === "date"
    ? "it would have to write a new date, which it can only in ISO spelling with no offset, or as digits such as 20240131. Use mode, lookup, previous or nearest"
    : "it needs numbers, and the column holds other values. Use mode, lookup or previous, or set the column's type";

export const misfitsWarning = (step: PlacedFill, cells: number): Warning =>
  warning(step, "misfits", `does not learn from ${plural(cells, "value")} of another type or unit`, cells);

export const unfilledWarning = (step: PlacedFill, cells: number, why: string): Warning =>
  warning(step, "unfilled", `leaves ${plural(cells, "cell")} missing: ${why}`, cells);

export const droppedWarning = (step: PlacedFill): Warning =>
  warning(step, "unfilled", "does nothing, since an earlier step drops the column");

export const inconclusiveWarning = (step: PlacedFill, cells: number, why: string): Warning =>
  unfilledWarning(
    step,
    cells,
    `a back-test cannot tell which method is right, since ${why}. Name a method to fill them`,
  );

export const untestedWarning = (step: PlacedFill, why: string): Warning =>
  warning(step, "untested", `may have chosen the wrong method, since ${why}`);

export function suspectWarnings(step: PlacedFill, suspects: readonly SuspectedGap[]): Warning[] {
  if (suspects.length === 0) return [];
  const values = suspects.map(
    ({ name, value, count }) => `${quoted(value)} in ${plural(count, "cell")} of ${quoted(name)}`,
  );
  const text = `learns from what may be gaps in disguise: ${listed(values)}. To leave a value out, add it to its column's "missing"`;
  return [warning(step, "suspected-gap", text, totalCount(suspects))];
}

export function whyUnfilled(
  { method }: PlacedFill,
  { groups, order }: { groups: unknown; order?: unknown },
  hasKnown: boolean,
): string {
  if (!hasKnown) return "the column has no usable value to go by";
  if (method === "lookup") return "the key is missing or invalid, or its other rows have no value or disagree";
  if (method !== "previous" && method !== "linear")
    return groups ? "the group has no value, or its key is missing or invalid" : "the value found is itself a marker";
  return `no known value stands ${method === "previous" ? "before" : "on both sides of"} the gap${groups ? " in its group" : ""}${order ? ", or its place in the order is missing" : ""}`;
}

export function fillWarnings(
  step: PlacedFill,
  { data, known, misfits, isOrderAlphabetical }: Loaded,
  { unfilled, uninformed }: { unfilled: number; uninformed: number },
  order: InferredReading | undefined,
): Warning[] {
  const orderBy = quoted(step.orderBy ?? "");
  return [
    unfilled > 0 && unfilledWarning(step, unfilled, whyUnfilled(step, data, known.length > 0)),
    uninformed > 0 &&
      warning(
        step,
        "no-predictors",
        `has no predictor in ${plural(uninformed, "row")}, and fills in the column's typical value there`,
        uninformed,
      ),
    misfits > 0 && misfitsWarning(step, misfits),
    order?.isOrderGuessed &&
      warning(
        step,
        "date-order",
        `reads the dates in ${orderBy} ${order.dateFormat}, which is a guess. Set that column's dateFormat`,
      ),
    order?.isCenturyGuessed &&
      warning(
        step,
        "date-century",
        `reads the two-digit years in ${orderBy} as ${describeCentury(order.centuryStart!)}, which is a guess. Set that column's centuryStart`,
      ),
    isOrderAlphabetical &&
      warning(step, "text-order", `orders ${orderBy} alphabetically, since it holds no numbers or dates`),
  ].flatMap((each) => each || []);
}

/** `marker` is a value that itself counts as missing. `others` are the columns, when the step adds one. */
export function constantWarnings(
  step: PlacedFill,
  marker: string | null,
  others: readonly string[],
  misfit?: string,
): Warning[] {
  const closest = closestName(step.column, others);
  const mayBeMistyped = closest !== undefined && distance(closest, step.column) <= Math.min(2, step.column.length / 4);
  return [
    marker !== null && warning(step, "unfilled", `writes ${quoted(marker)}, which itself counts as missing`),
    misfit !== undefined && warning(step, "constant-type", misfit),
    others.length > 0 && step.column.trim() === "" && warning(step, "column-added", "adds a column with no name"),
    mayBeMistyped &&
      warning(step, "column-added", `adds a new column, though the file has one called ${quoted(closest)}`),
  ].flatMap((each) => each || []);
}
