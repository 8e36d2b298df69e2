import type { DropDuplicates } from "../../core/steps/drop-duplicates.ts";
import { ROW_ORDER } from "../cells.ts";
import { allOf } from "./edits.ts";
import { hasValue, keyOf, sameKey } from "./groups.ts";
import type { SparkStep } from "./step.ts";

export const dropDuplicates: SparkStep<DropDuplicates> = (chain, { columns, keep = "first" }, view) => {
  const named = columns?.map((name) => chain.column(name, view));
  const key = keyOf(named ?? chain.remaining.filter(({ vanished }) => !vanished));
  // Two rows that lack their identifier are not known to be the same thing.
  const group = sameKey(chain, view, allOf(chain.kept, ...(named ?? []).map(hasValue)), key);
  // Scores that differ only by the noise of their sums are a tie.
  const order = { first: ROW_ORDER, last: `${ROW_ORDER} DESC`, best: `round(${chain.score}, 10) DESC, ${ROW_ORDER}` };
  chain.keepRows(view, [`row_number() OVER (${group} ORDER BY ${order[keep]}) = 1`]);
};
