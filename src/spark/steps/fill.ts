import { droppedWarning } from "../../core/fill/warnings.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { byCurrentName, byFirstName } from "../../core/table/find-column.ts";
import { sparkFillOf } from "../fill/registry.ts";
import type { SparkStep } from "./step.ts";

export const fill: SparkStep<Fill> = async (chain, given, view, deciding) => {
  const step = { ...given, position: view.position };
  const method = sparkFillOf(step);
  const { table } = chain;
  const column = chain.columns[byCurrentName(table)(step.column) ?? -1];
  // A constant would otherwise add the old name of a renamed column as a new one.
  if (!column && byFirstName(table)(step.column) !== undefined) chain.column(step.column, view);
  if (column?.isDropped) chain.warnings.push(droppedWarning(step));
  else await method(chain, step, view, column, deciding);
};
