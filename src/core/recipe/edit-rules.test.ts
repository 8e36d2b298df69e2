import { expect, test } from "vitest";
import { allRules } from "../rules/column-limits.ts";
import { withRule } from "./edit-rules.ts";
import { checkRecipe } from "./parse.ts";

const PRESENT = { check: "present", column: "id" };
const SPELLING = { type: "integer", groupChar: "," };
const RECIPE = checkRecipe({
  version: 1,
  columns: [
    { name: "qty", type: "integer", spelling: SPELLING, min: 0, max: "9" },
    { name: "zip", pattern: "^\\d+$" },
  ],
  rules: [PRESENT],
});
const [, TYPE, RANGE, PATTERN] = allRules(RECIPE);

test("a recipe's rules come first, and then its limits as warnings", () =>
  expect(allRules(RECIPE)).toEqual([
    PRESENT,
    { check: "type", column: "qty", type: "integer", spelling: SPELLING, level: "warning" },
    { check: "range", column: "qty", min: 0, max: 9, spelling: SPELLING, level: "warning" },
    { check: "pattern", column: "zip", pattern: "^\\d+$", trim: true, level: "warning" },
  ]));

test.each([TYPE, RANGE, PATTERN])("an edited $check limit becomes one rule, and the others stay", (limit) => {
  const edited = { ...limit, level: "error" };
  const others = [TYPE, RANGE, PATTERN].filter((each) => each !== limit);
  expect(allRules(checkRecipe(withRule(RECIPE, limit, edited)))).toEqual([PRESENT, edited, ...others]);
  expect(withRule(RECIPE, limit, limit)).toBe(RECIPE);
});

test("a column is still read as the type that was edited", () => {
  const { columns } = withRule(RECIPE, TYPE, { check: "type", column: "qty", type: "number" });
  expect(columns[0]).toEqual({ name: "qty", type: "number", min: 0, max: "9" });
});

test("rules and limits are deleted alike", () =>
  expect(withRule(withRule(RECIPE, PATTERN, undefined), PRESENT, undefined)).toEqual({
    version: 1,
    columns: [RECIPE.columns[0]],
  }));
