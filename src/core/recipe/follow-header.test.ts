import { expect, test } from "vitest";
import { withColumnSettings, withDefaultMarkers, withFileMarkers } from "./edit-columns.ts";
import { followHeader, nextHeader } from "./follow-header.ts";

const recipeFor = (name) => ({
  version: 1,
  columns: [
    { name, missing: ["?"] },
    { name: "kg", appliesWhen: { column: name, present: true } },
  ],
  contexts: [{ name: "Use", weights: { [name]: 3, gone: 1 }, required: [name] }],
  steps: [
    { op: "fill", column: "kg", method: "previous", by: name, orderBy: name },
    { op: "fill", column: name, method: "constant", value: "aÃ±o" },
    { op: "trim", columns: [name, "kg"] },
    { op: "replace", column: name, values: [{ from: "aÃ±o", to: "aÃ±o" }], where: [{ column: name, in: ["aÃ±o"] }] },
    { op: "reconcile", column: "kg", by: [name] },
    { op: "edit", by: [name], cells: [{ row: ["aÃ±o"], column: name, from: "aÃ±o", to: null }] },
    { op: "dropRows", unless: [{ column: name, present: true }] },
    { op: "dropDuplicates", columns: [name] },
    { op: "split", column: name, at: "aÃ±o", into: ["first", "rest"] },
    { op: "rename", column: name, to: "year" },
    { op: "dropColumns", columns: [name, "year"] },
  ],
  key: [name],
  rules: [
    { check: "compare", column: "kg", is: "<", other: name, where: [{ column: name, in: ["aÃ±o"] }] },
    { check: "consistent", column: "kg", by: [name] },
    { check: "reference", column: name, file: "years.csv", key: "aÃ±o" },
  ],
  audit: { column: name },
});

test("a column that only got another name takes every mention along, and no value", () => {
  const before = { read: {}, names: ["aÃ±o", "kg"] };
  const after = { read: { encoding: "utf-8" }, names: ["año", "kg"] };
  expect(followHeader({ recipe: recipeFor("aÃ±o") }, before, after)).toEqual({ recipe: recipeFor("año") });
});

test("the settings of another sheet's columns are set aside, and return with them", () => {
  const [first, second, third] = [["year", "kg"], ["town", "kg"], ["id"]].map((names, sheet) => ({
    read: { sheet: String(sheet) },
    names,
  }));
  const moved = followHeader({ recipe: recipeFor("year") }, first, second);
  expect(moved.recipe.contexts).toEqual([{ name: "Use", weights: { gone: 1 }, required: [] }]);
  expect(moved.recipe.columns.map(({ name }) => name)).toEqual(["kg"]);

  const back = followHeader(followHeader(moved, second, third), third, first);
  expect(back.setAside).toBeUndefined();
  expect(back.recipe.contexts).toEqual(recipeFor("year").contexts);
  expect(back.recipe.columns).toEqual(expect.arrayContaining(recipeFor("year").columns));
});

test("a column that was renamed and then set aside returns under the name that it has by then", () => {
  let [state, header] = [{ recipe: recipeFor("año") }, { read: {}, names: ["año", "kg"] }];
  for (const names of [["a?o", "kg"], ["one long column"], ["x", "y", "z"], ["año", "kg"]]) {
    const next = nextHeader(header, { read: {}, names });
    [state, header] = [followHeader(state, header, next), next];
  }
  const { contexts, steps, key, rules, audit, columns } = recipeFor("año");
  expect(state).toEqual({
    recipe: { version: 1, contexts, steps, key, rules, audit, columns: expect.arrayContaining(columns) },
  });
});

test("a setting that is taken back leaves no bare name behind, which would make the column expected", () => {
  const columns = [
    { name: "a", markers: ["NA"] },
    { name: "b", markers: [] },
  ];
  const edited = withFileMarkers({ version: 1 }, columns, (markers) => [...markers, "tbd"]);
  expect(edited.columns).toEqual([{ name: "a", missing: ["NA", "tbd"] }]);
  expect(withDefaultMarkers(edited, ["a", "b"])).toEqual({ version: 1 });
  expect(withColumnSettings(edited, ["a", "b"], new Map([[0, { missing: undefined }]])).columns).toBeUndefined();
});

test("a column that the recipe expects stays expected when the markers go back to the defaults", () => {
  const recipe = { version: 1, columns: [{ name: "a" }, { name: "gone", missing: ["x"] }] };
  expect(withDefaultMarkers(recipe, ["a"]).columns).toEqual([{ name: "a" }, { name: "gone" }]);
});
