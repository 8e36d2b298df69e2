import { expect, test } from "vitest";
import { openTable } from "../../testing/tables.ts";
import { settleRecipe } from "../recipe/settle.ts";

const column = (...cells) => `id,v\n${cells.map((cell, row) => `r${row},${cell}\n`).join("")}`;

test("a spelling that a saved recipe has not met is reported, unless the list is the user's own", async () => {
  const recipe = settleRecipe({ version: 1 }, (await openTable(column(1, 2, "NA"))).columns);
  const next = column(1, 2, 3, "#NV");
  expect((await openTable(next, recipe)).warnings).toMatchObject([
    { code: "unlisted-markers", message: expect.stringContaining('"#NV" in "v"') },
  ]);
  expect((await openTable(next, { missing: ["NA"] })).warnings).toEqual([]);
});

test.each([
  [[10, 2, 3, "x"], true],
  [[1, 2, 3, "x"], false],
  [[10, 2, "x", "x", "x"], false],
  [[12, "007", 13, "x"], false],
])("among %j, whether x is missing is %s", async (cells, isMarker) => {
  expect((await openTable(column(...cells))).columns[1].markers.includes("x")).toBe(isMarker);
});
