import { droppedWarning } from "../../core/fill/warnings.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { columnFinder } from "../../core/names.ts";
import { sparkFillOf } from "../fill/registry.ts";
import type { SparkStep } from "./step.ts";

export const fill: SparkStep<Fill> = (chain, given, view) => {
  const step = { ...given, position: view.position };
  const method = sparkFillOf(step);
  const column = chain.columns[columnFinder(chain.names)(step.column) ?? -1];
  if (column?.isDropped) chain.warnings.push(droppedWarning(step));
  else method(chain, step, view, column);
};
