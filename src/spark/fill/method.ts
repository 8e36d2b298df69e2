import type { PlacedFill } from "../../core/fill/bind-step.ts";
import type { StepChain, SteppedColumn, StepView } from "../steps/chain.ts";
import type { Deciding } from "../steps/step.ts";

/** Adds one fill's SQL to the chain. `column` is the one that the step names, or undefined if the table lacks it. */
export type SparkFill = (
  chain: StepChain,
  step: PlacedFill,
  view: StepView,
  column: SteppedColumn | undefined,
  deciding: Deciding,
) => void | Promise<void>;
