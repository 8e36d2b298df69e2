import { expect, test } from "vitest";
import { describeUnitChange, unitChange } from "./unit-change.ts";

const unit = (after, before = "") => ({ before, after });

test("a change of unit is described in words", () => {
  expect(describeUnitChange(unitChange([unit(" oz."), unit("oz."), unit(" ounce")], unit("")))).toBe(
    'remove "oz." and "ounce" from the amounts in',
  );
  expect(describeUnitChange(unitChange([unit("$")], unit("", "$")))).toBe('write the unit as "$" in');
});

test("a pattern that was edited by hand is not", () => {
  const step = unitChange([unit(" oz")], unit(""));
  for (const edit of [{ find: step.find.replace("oz", "o.*") }, { with: "$1$1" }, { regex: false }])
    expect(describeUnitChange({ ...step, ...edit })).toBeUndefined();
});
