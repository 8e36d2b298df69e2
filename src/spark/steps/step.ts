import type { SparkJob } from "../job.ts";
import type { StepChain, StepView } from "./chain.ts";

/** Says which columns a `dropColumns` step drops: by running `job`, or from what is known of the data. */
export type ColumnDecider = (position: number, job: SparkJob<string[]>) => Promise<readonly string[]>;

export interface Deciding {
  decide: ColumnDecider;
  /** The script is printed and run later, so it must check that the answers of `decide` still hold. */
  isForLater: boolean;
}

/** Adds one step's SQL to the chain. Throws a `LacunaError` when the step cannot run, or Spark cannot honour it. */
export type SparkStep<S> = (chain: StepChain, step: S, view: StepView, deciding: Deciding) => void | Promise<void>;
