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
  const votes = allOf(chain.kept, ...[column, ...by].map(hasValue));
  const { vote } = chain.define(view, { vote: `if(${votes}, ${comparedText(column)}, NULL)` });
  const group = sameKey(chain, view, `if(${vote} IS NULL, NULL, ${keyOf(by)})`);
  // The window of the whole group comes first, so that its shuffle serves the other two.
  const { voters } = chain.define(view, { voters: `count(*) OVER (${group})` });
  const { wins } = chain.define(view, { wins: `2 * count(*) OVER (${group}, ${vote}) > ${voters}` });
  const { majority } = chain.define(view, { majority: `max(if(${wins}, ${vote}, NULL)) OVER (${group})` });
  const text = `if(${allOf(`${majority} <> ${vote}`, rows)}, ${majority}, ${column.text})`;
  chain.change(view, [{ column, text, typeAfter: UNTYPED }]);
};
