import type { Reconcile } from "../../core/steps/reconcile.ts";
import { cannotRun } from "../../core/steps/step.ts";
import { allOf, rowsOf, UNTYPED } from "./edits.ts";
import { comparedText, hasValue, keyOf, sameKey } from "./groups.ts";
import type { SparkStep } from "./step.ts";

export const reconcile: SparkStep<Reconcile> = async (chain, step, view) => {
  const column = chain.column(step.column, view);
  const by = step.by.map((name) => chain.column(name, view));
  if (by.includes(column)) throw cannotRun(view.title, "a column cannot be grouped by itself");
  const rows = await rowsOf(chain, view, step.where);
  const group = sameKey(chain, view, allOf(chain.kept, ...[column, ...by].map(hasValue)), keyOf(by));
  const vote = comparedText(column);
  // The window of the whole group comes first, so that its shuffle serves the other two.
  const { wins } = chain.define(view, { wins: `count(*) OVER (${group}) < 2 * count(*) OVER (${group}, ${vote})` });
  // A row that has no vote is alone in its group, and so wins.
  const majority = `max(if(${wins}, ${vote}, NULL)) OVER (${group})`;
  const text = `if(${allOf(`NOT ${wins}`, rows)}, coalesce(${majority}, ${column.text}), ${column.text})`;
  chain.change(view, [{ column, text, typeAfter: UNTYPED }]);
};
