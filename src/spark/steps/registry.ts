import { isOn, kindOf, type Op, type Step, type StepOf } from "../../core/steps/registry.ts";
import { stepTitle } from "../../core/steps/step.ts";
import { refusal } from "../sql.ts";
import type { StepChain } from "./chain.ts";
import { dropColumns } from "./drop-columns.ts";
import { dropDuplicates } from "./drop-duplicates.ts";
import { dropRows } from "./drop-rows.ts";
import { fill } from "./fill.ts";
import { rename } from "./rename.ts";
import { replace } from "./replace.ts";
import { set } from "./set.ts";
import type { Deciding, SparkStep } from "./step.ts";
import { trim } from "./trim.ts";

const refuse: SparkStep<Step> = (_chain, _step, { title }) => {
  throw refusal(title.replace("Step", "step"), "Run it without Spark.");
};

/** The SQL of every kind of step. A kind that Spark cannot honour still needs an entry, which throws a `refusal`. */
const SPARK_STEPS: { [K in Op]: SparkStep<StepOf<K>> } = {
  fill,
  dropRows,
  dropColumns,
  trim,
  case: refuse,
  replace,
  replaceText: refuse,
  convert: refuse,
  split: refuse,
  set,
  reconcile: refuse,
  edit: refuse,
  rename,
  dropDuplicates,
};

const sparkStepOf = <K extends Op>(op: K): SparkStep<StepOf<K>> => SPARK_STEPS[op];

/** Adds the steps that are switched on. */
export async function addSteps(chain: StepChain, steps: readonly Step[], deciding: Deciding): Promise<void> {
  for (const [position, step] of steps.entries()) {
    if (!isOn(step)) continue;
    const view = { position, title: stepTitle(position, kindOf(step).describe(step)) };
    await sparkStepOf(step.op)(chain, step, view, deciding);
    chain.endStep(view);
    chain.rules.steps = position + 1;
    // As in a local run, a threshold leaves the invalid cells as they are.
    if (kindOf(step).dependsOn(step).values) await chain.rules.markInvalid();
  }
}
