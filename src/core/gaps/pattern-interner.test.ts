import { expect, test } from "vitest";
import { range } from "../../testing/property.ts";
import { PatternInterner } from "./pattern-interner.ts";

test("equal masks share an id, also after growth and after a rarer plane appears", () => {
  const interner = new PatternInterner(64);
  const add = (plane, bits) => {
    interner[plane][1] = bits | (1 << 31);
    return interner.add();
  };
  const addAll = () =>
    ["missing", "absent", "notApplicable"].flatMap((plane) => range(300).map((bits) => add(plane, bits)));
  expect(addAll()).toEqual(range(900));
  expect(addAll()).toEqual(range(900));
  const { counts, missing, absent, notApplicable } = interner.table();
  expect([...counts]).toEqual(range(900).map(() => 2));
  expect([missing, absent, notApplicable].map((plane) => plane[2 * 305 + 1])).toEqual([0, 2 ** 31 + 5, 0]);
});
