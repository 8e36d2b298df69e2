import { expect, test } from "vitest";
import { bindContext } from "./contexts.ts";
import { withFileMarkers, withoutColumn, withRead } from "./edit-columns.ts";
import { freeContextName, withOnlyWeights, withRequired, withWeight } from "./edit-contexts.ts";

test("an edit replaces the recipe's other spellings of a column", () => {
  const context = { name: "use", weights: { " ZIP": 3, qty: 2 }, required: ["Zip"] };
  expect(withWeight(context, ["zip", "qty"], "zip", 0).weights).toEqual({ qty: 2, zip: 0 });
  expect(withRequired(context, ["zip", "qty"], "zip", false).required).toEqual([]);
});

test("columns that differ only in letter case keep their own weights", () => {
  expect(withWeight({ name: "use", weights: { Kind: 3 } }, ["Kind", "kind"], "kind", 0).weights).toEqual({
    Kind: 3,
    kind: 0,
  });
});

test("__proto__ takes a weight like any name", () => {
  const names = ["__proto__", "b"];
  expect([...bindContext(withWeight({ name: "use" }, names, "__proto__", 0.5), names).weights]).toEqual([0.5, 1]);
  expect([...bindContext(withOnlyWeights({ name: "use" }, ["__proto__"]), names).weights]).toEqual([1, 0]);
});

test("a marker for the file leaves each column its own others", () => {
  const columns = [
    { name: "iso", markers: ["null"] },
    { name: "rain", markers: ["null", "NA"] },
  ];
  expect(withFileMarkers({ version: 1 }, columns, (markers) => [...markers, "tbd"])).toEqual({
    version: 1,
    missing: ["null", "tbd"],
    columns: [{ name: "rain", missing: ["null", "NA", "tbd"] }],
  });
});

test("a forgotten column leaves no trace", () => {
  const recipe = {
    version: 1,
    columns: [{ name: "zip" }],
    contexts: [{ name: "use", weights: { Zip: 1, qty: 2 }, required: ["zip"] }],
  };
  expect(withoutColumn(recipe, "zip")).toEqual({
    version: 1,
    columns: [],
    contexts: [{ name: "use", weights: { qty: 2 }, required: [] }],
  });
});

test("a read setting goes back to detection", () => {
  expect(withRead({ version: 1, read: { delimiter: ";" } }, { delimiter: undefined })).toStrictEqual({ version: 1 });
});

test("a copy gets a free name", () => {
  expect(freeContextName(["Stock copy", "stock copy 2"], "Stock copy")).toBe("Stock copy 3");
});
