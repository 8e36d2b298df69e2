import { expect, test } from "vitest";
import { ruleWarnings } from "../../core/rules/warnings.ts";
import { valuesInRecipe } from "../../core/recipe/held-values.ts";
import { ALL_ROWS, bytesWritten, csvOf, openEngine } from "../../testing/queries.ts";

const QTY = { check: "range", column: "qty", min: 0 };
const AUDIT = { column: "day" };
/** In the south, on the second day, every quantity is invalid. One cell in the north is missing. */
const SALES = csvOf(
  "day,store,qty",
  Array.from({ length: 200 }, (_, row) =>
    row < 100 ? ["2024-03-01", "north", row === 0 ? "" : row] : ["2024-03-02", "south", -row],
  ),
);
const [NORTH, SOUTH] = [expect.closeTo(299 / 300), expect.closeTo(2 / 3)];

test("groups, periods, contexts and gains follow invalid cells, and completeness does not", async () => {
  const contexts = [{ name: "all" }, { name: "stock", required: ["qty"] }];
  const { query } = await openEngine(SALES, { rules: [QTY], contexts });
  expect((await query("groups", { column: 1, byDay: false })).groups).toMatchObject([{ mean: SOUTH }, { mean: NORTH }]);
  expect((await query("audit", { settings: AUDIT })).periods).toMatchObject([{ score: NORTH }, { score: SOUTH }]);
  expect((await query("compareContexts")).map(({ score }) => score.mean)).toEqual([
    expect.closeTo(499 / 600),
    expect.closeTo(99 / 200),
  ]);
  expect(await query("scoreReport")).toMatchObject({
    completeCells: expect.closeTo(599 / 600),
    completeRows: 0.995,
    columns: [{}, {}, { missing: 1, invalid: 100, completeness: 0.995, gain: expect.closeTo(101 / 600) }],
  });
  expect((await query("report", { name: "sales" })).score.mean).toBeCloseTo(499 / 600);
});

test("a bias warning names the group that invalid cells empty", async () => {
  const { query } = await openEngine(SALES, { rules: [QTY], steps: [{ op: "dropRows", below: 1 }] });
  expect(await query("biases")).toContainEqual(expect.objectContaining({ value: "south" }));
});

test("the rows behind a gain are the missing and the invalid ones, under the rules of the moment", async () => {
  const { query, request } = await openEngine(SALES, { rules: [QTY] });
  const asked = { ...ALL_ROWS, columns: [2], chips: [{ focus: { unusable: 2 } }] };
  expect((await query("rows", asked)).total).toBe(101);
  const recipe = { ...request.recipe, rules: [{ ...QTY, min: -149 }] };
  expect((await query("rows", { ...asked, recipe })).total).toBe(51);
});

test("a summary keeps invalid cells, in a new version only if there are some", async () => {
  const rules = [QTY, { ...QTY, min: -149 }, { check: "present", column: "qty" }];
  const settings = { rules, audit: AUDIT, contexts: [{ name: "all", weights: { gone: 1 } }] };
  const data = await openEngine(SALES, settings);
  const text = await data.query("summaryFile");
  expect(JSON.parse(text)).toMatchObject({
    version: 2,
    patterns: [
      ["PPI", 100],
      ["PPP", 99],
      ["PPM", 1],
    ],
  });
  const summary = await openEngine(text, settings);
  expect((await summary.query("scoreReport")).columns).toEqual((await data.query("scoreReport")).columns);
  expect((await summary.query("audit", { settings: AUDIT })).periods).toMatchObject([
    { score: expect.closeTo(299 / 400) },
    { score: 0.5 },
  ]);
  expect(await summary.query("summaryFile")).toBe(text);

  const described = await summary.query("describe");
  expect(ruleWarnings(summary.request.recipe, described)).toEqual([]);
  expect(ruleWarnings({ version: 1 }, described)).toMatchObject([{ code: "fixed-in-summary" }]);
  const sound = await openEngine(SALES, { rules: [{ ...QTY, min: -500 }] });
  expect(JSON.parse(await sound.query("summaryFile")).version).toBe(1);
});

test("says which values of the recipe a summary holds", () => {
  expect(valuesInRecipe({ version: 1, rules: [{ ...QTY, where: [{ column: "store", in: ["north"] }] }] })).toEqual([
    "missing-value markers",
    "limits",
    "filter values",
  ]);
});

test("the reason for a rejected row names the part of a split column that it lacks", async () => {
  const { engine, request } = await openEngine("id,name\n1,Ana Berg\n2,Cher\n", {
    steps: [
      { op: "split", column: "name", at: " ", into: ["given", "family"] },
      { op: "dropRows", below: 1 },
    ],
    output: { rejectReasons: true },
  });
  expect(String(await bytesWritten(engine, { ...request, part: "rejected" }))).toContain("(drop rows): missing family");
});

test("a rejected row says which step dropped it, for the cells that counted then", async () => {
  const { engine, request, query } = await openEngine("id,reason,qty,note\n1,a,10,\n2,,,\n3,c,-1,\n4,,-1,n\n5,e,,n\n", {
    rules: [QTY],
    contexts: [{ name: "all", weights: { note: 0 } }],
    steps: [
      { op: "dropRows", maxMissing: 2 },
      { op: "fill", column: "qty", method: "constant", value: -5 },
      { op: "dropRows", below: 1 },
    ],
    output: { rejectReasons: true },
  });
  const written = async (part) => new TextDecoder().decode(await bytesWritten(engine, { ...request, part }));
  expect((await written("rejected")).split("\n")).toEqual([
    "id,reason,qty,note,source_row,reason_2",
    '2,,,,2,"Step 1 (drop rows): missing reason, qty, note"',
    "3,c,-1,,3,Step 3 (drop rows): invalid qty",
    "4,,-1,n,4,Step 3 (drop rows): missing reason; invalid qty",
    "5,e,,n,5,Step 3 (drop rows): invalid qty",
    "",
  ]);
  expect(await written("kept")).toBe("id,reason,qty,note\n1,a,10,\n");
  expect(await query("exportedColumns", { part: "rejected", format: "same" })).toBe(6);
});
