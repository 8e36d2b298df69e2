import { expect, test } from "vitest";
import { cellValuesIn } from "./held-values.ts";

test.each([
  [{ op: "replace", column: "a", values: [{ from: "x", to: null }] }, ["replaced values"]],
  [{ op: "replaceText", column: "a", find: "x", with: "" }, ["replaced values"]],
  [{ op: "edit", by: ["id"], cells: [{ row: ["7"], column: "a", from: "x", to: "y" }] }, ["edited rows"]],
  [{ op: "set", column: "a", value: 0 }, ["written values"]],
  [{ op: "dropRows", unless: [{ column: "a", in: ["x"] }] }, ["filter values"]],
  [{ op: "set", column: "a", value: null, where: [{ column: "a", min: 3 }] }, []],
  [{ op: "rename", column: "a", to: "b" }, []],
  [{ op: "split", column: "a", pattern: "[,;]", into: ["b", "c"] }, []],
])("says which cell values %j holds", (step, kinds) => {
  expect(cellValuesIn({ steps: [step] })).toEqual(kinds);
});
