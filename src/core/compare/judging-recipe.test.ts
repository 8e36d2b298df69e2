import { expect, test } from "vitest";
import { judgingRecipe } from "./judging-recipe.ts";

test("keeps how the other file is read, and nothing of how it is judged", () => {
  const recipe = {
    version: 1,
    read: { delimiter: ";" },
    columns: [{ name: "day", aliases: ["Date"], dateFormat: "day-first" }],
  };
  const own = {
    version: 1,
    read: { skipRows: 2 },
    missing: ["?"],
    columns: [
      { name: "date", aliases: ["Datum"], dateFormat: "month-first" },
      { name: "fee", min: 0 },
    ],
  };
  expect(judgingRecipe(recipe, own)).toEqual({
    version: 1,
    read: { skipRows: 2 },
    columns: [{ name: "day", aliases: ["Date", "Datum"], dateFormat: "month-first" }],
  });
});

test("a column of file names is on both sides or on neither", () => {
  const [plain, named] = [{ version: 1 }, { version: 1, read: { sourceColumn: "file" } }];
  expect(judgingRecipe(plain, named)).toEqual(plain);
  expect(judgingRecipe(named, plain)).toEqual(named);
});
