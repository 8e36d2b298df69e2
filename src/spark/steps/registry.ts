import { isOn, kindOf, type Op, type Step, type StepOf, titleOf } from "../../core/steps/registry.ts";
import { letterCase } from "./case.ts";
import type { StepChain } from "./chain.ts";
import { convert } from "./convert.ts";
import { dropColumns } from "./drop-columns.ts";
import { dropDuplicates } from "./drop-duplicates.ts";
import { dropRows } from "./drop-rows.ts";
import { edit } from "./edit.ts";
import { fill } from "./fill.ts";
import { reconcile } from "./reconcile.ts";
import { rename } from "./rename.ts";
import { replaceText } from "./replace-text.ts";
import { replace } from "./replace.ts";
import { set } from "./set.ts";
import { split } from "./split.ts";
import type { Deciding, SparkStep } from "./step.ts";
import { trim } from "./trim.ts";

/** The SQL of every kind of step. A kind that Spark cannot honour still needs an entry, which throws a `refusal`. */
const SPARK_STEPS: { [K in Op]: SparkStep<StepOf<K>> } = {
  fill,
  dropRows,
  dropColumns,
  trim,
  case: letterCase,
  replace,
  replaceText,
  convert,
  split,
  set,
  reconcile,
  edit,
  rename,
  dropDuplicates,
};

const sparkStepOf = <K extends Op>(op: K): SparkStep<StepOf<K>> => SPARK_STEPS[op];

/** Adds the steps that are switched on. */
export async function addSteps(chain: StepChain, steps: readonly Step[], deciding: Deciding): Promise<void> {
  for (const [position, step] of steps.entries()) {
    if (!isOn(step)) continue;
    const view = { position, title: titleOf(step, position) };
    await sparkStepOf(step.op)(chain, step, view, deciding);
    chain.endStep(view);
    chain.rules.steps = position + 1;
    // As in a local run, a threshold leaves the invalid cells as they are.
    if (kindOf(step).dependsOn(step).values) await chain.rules.markInvalid();
  }
}
