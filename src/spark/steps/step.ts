import type { LacunaError } from "../../core/errors.ts";
import type { SparkJob } from "../job.ts";
import { refusal } from "../sql.ts";
import type { StepChain, StepView } from "./chain.ts";

/** Runs a job that a step needs before it can be written. For printed SQL, it says which columns a `dropColumns` step drops. */
export type ColumnDecider = (position: number, job: SparkJob<string[]>) => Promise<readonly string[]>;

export interface Deciding {
  decide: ColumnDecider;
  /** The script is printed and run later, so it must check that the answers of `decide` still hold. */
  isForLater: boolean;
}

export const refusedStep = ({ title }: StepView, advice: string): LacunaError =>
  refusal(title.replace("Step", "step"), advice);

/** Adds one step's SQL to the chain. Throws a `LacunaError` when the step cannot run, or Spark cannot honour it. */
export type SparkStep<S> = (chain: StepChain, step: S, view: StepView, deciding: Deciding) => void | Promise<void>;
