import type { FillMethod } from "../../core/fill/method-names.ts";
import type { Fill } from "../../core/fill/registry.ts";
import { listed, quoted } from "../../core/wording.ts";

export const METHOD_LABELS: Record<FillMethod, string> = {
  auto: "Auto: lowest back-test error",
  constant: "Constant",
  mean: "Mean",
  median: "Median",
  mode: "Most common value",
  lookup: "Lookup",
  previous: "Previous value",
  linear: "Linear interpolation",
  nearest: "Nearest rows",
  regression: "Regression",
};

export const keysOf = ({ by }: Pick<Fill, "by">): string[] => [by ?? []].flat();

/** Such as "median by store", or "previous in order of day". */
export function describeMethod(step: Pick<Fill, "method" | "by" | "orderBy" | "value" | "match">): string {
  const { method, value, orderBy, match } = step;
  if (method === "constant")
    return value === null ? "absent fields as null" : `with ${typeof value === "string" ? quoted(value) : value}`;
  return [
    method,
    keysOf(step).length > 0 && `by ${listed(keysOf(step))}`,
    orderBy && `in order of ${orderBy}`,
    match && "with real values",
  ]
    .filter(Boolean)
    .join(" ");
}
