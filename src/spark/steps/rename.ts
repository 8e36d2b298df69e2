import { requireFreeNames } from "../../core/steps/columns.ts";
import type { Rename } from "../../core/steps/rename.ts";
import type { SparkStep } from "./step.ts";

export const rename: SparkStep<Rename> = (chain, step, view) => {
  const column = chain.column(step.column, view);
  requireFreeNames(chain.table, [step.to], chain.columns.indexOf(column), view.title);
  column.firstName ??= column.name;
  column.name = step.to;
};
