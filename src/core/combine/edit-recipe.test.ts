import { expect, test } from "vitest";
import { withAlias, withFileRead, withoutAlias } from "./edit-recipe.ts";

test("a join carries the settings, weights and rules of the name that goes, and the name that stays wins", () => {
  const recipe = {
    version: 1,
    columns: [{ name: "Lat", aliases: ["y"], missing: ["0"] }],
    contexts: [
      { name: "A", weights: { Lat: 0.2 }, required: ["Lat"] },
      { name: "B", weights: { latitude: 3, Lat: 0.2 }, required: ["Lat", "latitude"] },
    ],
    key: ["Lat"],
  };
  expect(withAlias(recipe, "latitude", "Lat")).toEqual({
    version: 1,
    columns: [{ name: "latitude", aliases: ["Lat", "y"], missing: ["0"] }],
    contexts: [
      { name: "A", weights: { latitude: 0.2 }, required: ["latitude"] },
      { name: "B", weights: { latitude: 3 }, required: ["latitude"] },
    ],
    key: ["latitude"],
  });
});

test("a join or a file's setting that is taken back leaves nothing in the recipe", () => {
  const empty = { version: 1 };
  expect(withoutAlias(withAlias(empty, "b", "a"), "b", "a")).toEqual(empty);
  expect(withFileRead(withFileRead(empty, "a.csv", { skipRows: 1 }), "a.csv", { skipRows: undefined })).toEqual(empty);
});
