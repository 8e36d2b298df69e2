import type { SetValue } from "../../core/steps/set.ts";
import { cellSql, ifDifferent, rowsOf, UNTYPED } from "./edits.ts";
import type { SparkStep } from "./step.ts";

export const set: SparkStep<SetValue> = async (chain, step, view) => {
  const column = chain.column(step.column, view);
  const rows = await rowsOf(chain, view, step.where);
  const text = ifDifferent(column, cellSql(chain, column, step.value));
  chain.change(view, [{ column, text: rows ? `if(${rows}, ${text}, ${column.text})` : text, typeAfter: UNTYPED }]);
};
