import { type PlacedFill, stepName } from "../../core/fill/bind-step.ts";
import type { FillMethod } from "../../core/fill/registry.ts";
import { listed } from "../../core/wording.ts";
import { refusal } from "../sql.ts";
import { lookup, mean, median, mode } from "./by-group.ts";
import { constant } from "./constant.ts";
import type { SparkFill } from "./method.ts";

const SPARK_FILLS: Partial<Record<FillMethod, SparkFill>> = { constant, lookup, mean, median, mode };

/** Refuses a method that has no entry here. */
export function sparkFillOf(step: PlacedFill): SparkFill {
  const method = SPARK_FILLS[step.method];
  if (method) return method;
  const known = Object.keys(SPARK_FILLS).map((name) => `by ${name}`);
  throw refusal(
    stepName(step).replace("Step", "step"),
    `It fills ${listed(known, known.length, known.length)} only. Switch the step off, or run without Spark.`,
  );
}
