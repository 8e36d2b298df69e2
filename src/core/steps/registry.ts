import type { z } from "zod";
import { letterCase } from "./case.ts";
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
import { type StepKind, stepTitle } from "./step.ts";
import { trim } from "./trim.ts";

/** Every kind of step, by its `op`. The editors and the Spark compiler each need an entry for every key. */
export const STEP_KINDS = {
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

export type Op = keyof typeof STEP_KINDS;
export type StepOf<K extends Op> = z.infer<ReturnType<(typeof STEP_KINDS)[K]["schema"]>>;
export type Step = StepOf<Op>;

export const kindOf = (step: Step): StepKind<Step> => STEP_KINDS[step.op];

export const isOn = (step: Step): boolean => step.enabled !== false;

/** The names that steps give to columns. */
export const newNames = (steps: readonly Step[] = []): string[] =>
  steps.flatMap((step) => kindOf(step).newNames?.(step) ?? []);

/** Whether a step has to read the file, and so may take long. */
export const isSlow = (step: Step): boolean => isOn(step) && kindOf(step).dependsOn(step).values;

/** Starts a step's messages, as in `Step 2 (trim "city")`. */
export const titleOf = (step: Step, position: number): string => stepTitle(position, kindOf(step).describe(step));
