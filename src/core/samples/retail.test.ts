import { expect, test } from "vitest";
import { openEngine } from "../../testing/queries.ts";
import { RETAIL_RECIPE, retailCsv } from "./retail.ts";

test("the sample's rules show its wrong values", async () => {
  const { query } = await openEngine(retailCsv());
  const verdicts = await query("ruleVerdicts", { rules: RETAIL_RECIPE.rules });
  expect(verdicts.map(({ status, broken }) => `${status} ${broken}`)).toEqual([
    "fail 1",
    "fail 48",
    "fail 17",
    "warn 8",
    "pass 0",
  ]);
});
