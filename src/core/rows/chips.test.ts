import { expect, test } from "vitest";
import { withChip } from "./chips.ts";

const on = (tests, column = "a") => ({ condition: { column, ...tests } });
const after = (...clicked) =>
  clicked.reduce((chips, focus) => withChip(chips, { focus }, ["a", "b"]), []).map(({ focus }) => focus);

test.each([
  [{ bin: 0 }, { bin: 4 }],
  [on({ in: ["x"] }), on({ in: ["y"] })],
  [on({ in: ["x"] }), { missing: [0] }],
  [on({ present: false }), on({ notIn: ["x"] })],
  [on({ in: ["x"] }), on({ notIn: ["x"] })],
  [on({ notIn: ["x"] }), on({ in: ["x"] })],
  [on({ min: 1 }), on({ min: 0 })],
  [{ missing: [0], notMissing: [1] }, { missing: [1] }],
  [{ group: { column: 0, values: ["x"] } }, on({ in: ["y"] })],
])("%j gives way to %j", (first, second) => expect(after(first, second)).toEqual([second]));

test.each([
  [{ bin: 0 }, { missing: [0] }],
  [{ missing: [0] }, { missing: [1] }],
  [on({ in: ["x"] }), on({ in: ["y"] }, "b")],
  [on({ min: 1 }), on({ max: 5 })],
  [on({ contains: "x" }), on({ contains: "y" })],
])("%j combines with %j", (first, second) => expect(after(first, second)).toEqual([first, second]));

test("an excluded value joins those excluded, or leaves those chosen", () => {
  expect(after(on({ notIn: ["x"] }), on({ notIn: ["y"] }))).toEqual([on({ notIn: ["x", "y"] })]);
  expect(after(on({ in: ["x", "y"] }), on({ notIn: ["y"] }))).toEqual([on({ in: ["x"] })]);
});
