import { expect, test } from "vitest";
import { MOST_COUNTED } from "../../core/table/common-changes.ts";
import { openEngine } from "../../testing/queries.ts";

const TOWNS = "id,town,note\n1, oslo,a b\n2,Lima,c\n3,rome,\n4, oslo,a b\n5,,d e f\n";
const TITLE = { op: "case", column: "town", to: "title" };

async function preview(content, before, added) {
  const { query } = await openEngine(content, { steps: [...before, ...added] });
  return query("previewSteps", { position: before.length });
}

const pairs = ({ changes }) => changes.listed.map(({ from, to, count }) => [from, ...to, count]);

test("lists what several steps make of each value together, the commonest first", async () => {
  const found = await preview(TOWNS, [], [{ op: "trim" }, TITLE]);
  expect(pairs(found)).toEqual([
    [" oslo", "Oslo", 2],
    ["rome", "Rome", 1],
  ]);
  expect([found.effect, ...found.laterEffects].map(({ changed }) => changed)).toEqual([2, 3]);
});

test("starts from the cells and rows that earlier steps leave", async () => {
  const before = [{ op: "trim" }, { op: "dropRows", where: [{ column: "id", in: [4] }] }];
  const found = await preview(TOWNS, before, [{ op: "replace", column: "town", values: [{ from: "oslo", to: null }] }]);
  expect(pairs(found)).toEqual([["oslo", null, 1]]);
  expect([found.before.mean, found.after.mean]).toEqual([expect.closeTo(10 / 12), expect.closeTo(9 / 12)]);
});

test("a cell that ends as it began is no change", async () => {
  const steps = [
    { ...TITLE, to: "upper" },
    { ...TITLE, to: "lower" },
  ];
  expect(pairs(await preview(TOWNS, [], steps))).toEqual([["Lima", "lima", 1]]);
});

test("a split shows each cell beside its parts, and a later step on a part shows that part", async () => {
  const split = { op: "split", column: "note", at: " ", into: ["x", "y"] };
  expect(pairs(await preview(TOWNS, [], [split]))).toEqual([
    ["a b", "a", "b", 2],
    ["c", "c", null, 1],
    ["d e f", "d", "e f", 1],
  ]);
  expect(pairs(await preview(TOWNS, [split], [{ ...TITLE, column: "y" }]))).toEqual([
    ["b", "B", 2],
    ["e f", "E F", 1],
  ]);
});

test("says when it stopped counting, and still gives the whole number of changed cells", async () => {
  const { changes, effect } = await preview(`town\n${"oslo\n".repeat(MOST_COUNTED + 1)}`, [], [TITLE]);
  expect([changes.isSample, changes.listed[0].count, effect.changed]).toEqual([true, MOST_COUNTED, MOST_COUNTED + 1]);
});

test("names the columns that steps leave, in their order", async () => {
  const { query } = await openEngine(TOWNS, {
    steps: [
      { op: "fill", column: "land", method: "constant", value: "NO" },
      { op: "split", column: "town", at: " ", into: ["x", "y"] },
      { op: "rename", column: "note", to: "text" },
      { op: "dropColumns", columns: ["id", "y"] },
    ],
  });
  expect(await query("namesAfterSteps")).toEqual(["x", "text", "land"]);
});

test("an ambiguous date is one whose readings differ, in a column that shows no order", async () => {
  const { query } = await openEngine("a,b\n01/01/2024,13/01/2024\n03/04/2024,03/04/2024\n");
  expect(await query("ambiguousDate", { column: "a" })).toEqual({
    text: "03/04/2024",
    readings: [
      { dateFormat: "day-first", date: "2024-04-03" },
      { dateFormat: "month-first", date: "2024-03-04" },
    ],
  });
  expect(await query("ambiguousDate", { column: "b" })).toBeNull();
});
