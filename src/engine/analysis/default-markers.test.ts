import { expect, test } from "vitest";
import { RARE_MARKERS } from "../../core/gaps/spellings.ts";
import { range } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";

/** The description of each of some columns of cells. */
async function described(...columns) {
  const rows = columns[0].map((_, row) => [row, ...columns.map((cells) => cells[row])]);
  const { engine, request } = await openEngine(csvOf(["id", ...columns.keys()].join(",c"), rows));
  return (await engine.query("describe", request)).columns.slice(1);
}

const SPELLINGS = [
  ".a",
  ".R",
  "._",
  "NaT",
  "NAN",
  "-nan",
  "1.#IND",
  "0000-00-00",
  "#NV",
  "#¡VALOR!",
  ": u",
  "...",
  "x",
  "/",
  '=""',
];

test.each([...SPELLINGS, "\u200B", "\u200E \u2060"])("%j is missing among numbers, and has no vote", async (cell) => {
  expect(await described(["31", cell, "44", cell, "."])).toMatchObject([{ type: "integer", missing: 3 }]);
});

test("every rare spelling counts when it first occurs late in a long file", async () => {
  const [column] = await described([...range(40_000), ...RARE_MARKERS.keys(), ...range(5000)]);
  expect(column).toMatchObject({ type: "integer", missing: RARE_MARKERS.size });
});

test("a column lists only the rare spellings that it holds", async () => {
  const columns = await described(["1", "#NV", ".b"], ["1", "2", "3"]);
  expect(columns.map(({ markers }) => markers.filter((marker) => RARE_MARKERS.has(marker)))).toEqual([
    ["#NV", ".b"],
    [],
  ]);
});

test.each([
  ["ticks", ["x", "-", "x"], 0],
  ["file extensions", [".c", ".h", ".R"], 0],
  ["airports", ["NAN", "SUV", "AKL"], 0],
  ["chromosomes", ["1", "X", "2"], 0],
  ["names", ["Ann", "#WERT!", "/"], 1],
  ["unanswered questions", [".", ".a", ".b"], 3],
])("among %s, %j holds %d gaps", async (_, cells, missing) => {
  expect((await described(["1", "x", "NAN"], cells))[1].missing).toBe(missing);
});
