import { describe, expect, test } from "vitest";
import { range } from "../../testing/property.ts";
import { ALL_ROWS, csvOf, openEngine } from "../../testing/queries.ts";
import { exported } from "../../testing/tables.ts";
import { stepAccounts } from "./account.ts";

const fill = (column, method, rest) => ({ op: "fill", column, method, ...rest });
const column = (cells) =>
  csvOf(
    "id,v",
    cells.map((cell, row) => [`r${row}`, cell]),
  );
const lastLine = async (text, settings) => (await exported(text, settings)).text.trimEnd().split("\n").at(-1);
const scoresOf = async (text, settings) => (await openEngine(text, settings)).query("scores");
const codesOf = async (text, settings) => (await scoresOf(text, settings)).warnings.map(({ code }) => code);
const notNegative = (name) => [{ check: "range", column: name, min: 0 }];

describe("an invalid cell", () => {
  test.each(["mean", "median", "mode", "previous", "nearest", "regression", "auto"])(
    "teaches %s nothing, and stays",
    async (method) => {
      const textWith = (cell) =>
        csvOf("g,v", [
          ...range(12).map((row) => ["ab"[row % 2], 10 + (row % 3)]),
          ...range(20).map(() => ["a", cell]),
          ["a", ""],
        ]);
      const steps = [fill("v", method)];
      const { text } = await exported(textWith(-999), {
        steps,
        rules: notNegative("v"),
        output: { escapeFormulas: false },
      });
      expect(text.match(/-999/g)).toHaveLength(20);
      expect(text).toMatch(/a,1[012]\n$/);
    },
  );

  test("is no key and no place in an order", async () => {
    const rules = notNegative("k");
    expect(await lastLine("v,k\na,-1\nb,1\n,-1\n", { rules, steps: [fill("v", "lookup", { by: ["k"] })] })).toBe(",-1");
    expect(await lastLine("v,k\na,-1\nb,5\n,1\n", { rules, steps: [fill("v", "previous", { orderBy: "k" })] })).toBe(
      ",1",
    );
  });

  test.each(["regression", "nearest"])("predicts for %s as a gap does", async (method) => {
    const textWith = (cell) =>
      csvOf("v,x", [...range(40).map((row) => [2 * row, row % 9 === 0 ? cell : row]), ["", 30]]);
    const steps = [fill("v", method)];
    expect(await lastLine(textWith(-999), { steps, rules: notNegative("x") })).toBe(
      await lastLine(textWith(""), { steps }),
    );
  });

  test("is judged after the step before", async () => {
    const steps = [fill("k", "constant", { value: -1 }), fill("v", "lookup", { by: ["k"] })];
    expect((await scoresOf("v,k,id\na,,1\nb,1,2\n,,3\n", { steps, rules: notNegative("k") })).steps).toMatchObject([
      { filled: 2 },
      { filled: 0 },
    ]);
  });

  test("is not back-tested", async () => {
    const { query } = await openEngine(column([...range(10), -999, ""]), { rules: notNegative("v") });
    expect((await query("backtest", { step: fill("v", "auto") })).methods[0].error).toBeLessThan(5);
  });
});

describe("a suspected gap", () => {
  const text = column([...range(20), -999, -999, ""]);
  const steps = [fill("v", "mean")];

  test("is warned of by a fill and by a back-test", async () => {
    const { query } = await openEngine(text, { steps });
    const warnings = [
      { code: "suspected-gap", count: 2, message: expect.stringContaining('"-999" in 2 cells of "v"') },
    ];
    expect(await query("scores")).toMatchObject({ warnings, steps: [{ suspects: [{ source: 1, value: "-999" }] }] });
    expect(await query("backtest", { step: steps[0] })).toMatchObject({ warnings });
  });

  test("is not once nothing learns from it", async () => {
    expect(await codesOf(text, { steps, missing: ["-999"] })).toEqual([]);
    expect(await codesOf(text, { steps, rules: notNegative("v") })).toEqual([]);
    expect(await codesOf(column([...range(20), "unknown", ""]), { steps })).toEqual(["misfits"]);
  });

  test("in another column counts only where that is a key or a predictor", async () => {
    const towns = csvOf("town,v", [
      ...range(12).map((row) => [["Lyon", "Paris", "Not Available"][row % 3], row]),
      ["Lyon", ""],
    ]);
    const codes = (step) => codesOf(towns, { steps: [step], missing: [] });
    expect(await codes(fill("v", "mean"))).toEqual([]);
    expect(await codes(fill("v", "mean", { by: ["town"] }))).toEqual(["suspected-gap"]);
    expect(await codes(fill("v", "nearest"))).toEqual(["suspected-gap"]);
  });
});

test.each([
  [range(30).map(() => "x"), /all known values are the same/],
  [["1", "1.0", "1", "1.00", "1"], /all known values are the same/],
])("a back-test that cannot tell says why, and auto fills nothing: %#", async (cells, why) => {
  const text = column([...cells, ""]);
  const step = fill("v", "auto");
  const { query } = await openEngine(text);
  expect(await query("backtest", { step })).toMatchObject({ methods: [], inconclusive: expect.stringMatching(why) });
  expect(await scoresOf(text, { steps: [step] })).toMatchObject({
    steps: [{ filled: 0, unfilled: 1 }],
    warnings: [{ code: "unfilled", message: expect.stringMatching(why) }],
  });
  expect((await scoresOf(text, { steps: [fill("v", "mode")] })).steps[0].filled).toBe(1);
});

test("with few values a back-test says that it cannot tell, and auto fills with a warning", async () => {
  const [text, step] = [column(["a", "b", "a", ""]), fill("v", "auto")];
  const { query } = await openEngine(text);
  expect((await query("backtest", { step })).inconclusive).toMatch(/fewer than 5 values/);
  expect(await scoresOf(text, { steps: [step] })).toMatchObject({
    steps: [{ filled: 1 }],
    warnings: [{ code: "untested" }],
  });
});

test("a guess is marked and counted apart from a lookup and a constant, and so is a lookup by a guessed key", async () => {
  const steps = [
    fill("store", "mode"),
    fill("zip", "lookup", { by: ["store"] }),
    fill("note", "constant", { value: "ok" }),
  ];
  const { query } = await openEngine("store,zip,note\nN,1,a\nN,,\n,,b\n", { steps });
  expect((await query("rows", { ...ALL_ROWS, columns: range(3) })).rows.map(({ states }) => states)).toEqual([
    ["present", "present", "present"],
    ["present", "filled", "filled"],
    ["guessed", "guessed", "present"],
  ]);
  expect(await query("changes")).toMatchObject({ filled: 4, guessed: 2 });
  expect(stepAccounts(steps, (await query("scores")).steps).map(({ outcome }) => outcome)).toEqual([
    "filled 1 cell (1 guessed)",
    "filled 2 cells (1 guessed)",
    "filled 1 cell",
  ]);
});

test.each([
  [["1", "2"], "none given", ["constant-type"]],
  [["1", "2"], 2.5, ["constant-type"]],
  [["1 kg", "2 kg"], "3 g", ["constant-type"]],
  [["2024-03-01", "2024-03-02"], "soon", ["constant-type"]],
  [["1.5", "2"], 0, []],
  [["2024-03-01", "2024-03-02"], "2024-01-01", []],
  [["a", "b"], 0, []],
  [["", ""], "a", []],
])("among %j, the constant %j gives the warnings %j", async (cells, value, codes) => {
  expect(await codesOf(column([...cells, ""]), { steps: [fill("v", "constant", { value })] })).toEqual(codes);
});

test("a new column with no name is questioned", async () => {
  expect((await scoresOf("a\n1\n", { steps: [fill(" ", "constant", { value: 0 })] })).warnings).toMatchObject([
    { code: "column-added", message: expect.stringContaining("no name") },
  ]);
});

describe.each(["mean", "regression", "nearest", "auto"])("%s fills", (method) => {
  const rows = range(30).map((row) => ["ab"[row % 2], 10 + 2 * (row % 2)]);
  const step = fill("n", method, method === "mean" ? { by: ["g"] } : {});
  const split = { op: "split", column: "both", at: "/", into: ["g", "n"] };
  const renames = [
    { op: "rename", column: "x", to: "g" },
    { op: "rename", column: "y", to: "n" },
  ];

  test.each([
    ["renamed columns", csvOf("x,y", [...rows, ["b", ""]]), renames, "b,12"],
    ["the parts of a split", csvOf("both", [...rows.map((row) => [row.join("/")]), ["b"]]), [split], "b,12"],
    [
      "converted numbers",
      csvOf("g,n", [...rows.map(([g, n]) => [g, `${n} kg`]), ["b", ""]]),
      [{ op: "convert", column: "n", to: "number" }],
      "b,12",
    ],
    [
      "converted dates",
      csvOf("g,n", [...rows.map(([g, n]) => [g, `${n + 10}/03/2024`]), ["b", ""]]),
      [{ op: "convert", column: "n", to: "date" }],
      "b,2024-03-22",
    ],
  ])("%s", async (_, text, before, line) => {
    const steps = [...before, step];
    expect(await lastLine(text, { steps })).toBe(line);
    const { distribution } = await (await openEngine(text, { steps })).query("previewStep");
    expect(distribution.reduce((sum, { filled }) => sum + filled, 0)).toBe(1);
  });
});

describe("a filtered conversion among decimal commas", () => {
  const steps = [{ op: "convert", column: "p", to: "number", where: [{ column: "g", in: ["a"] }] }, fill("p", "mean")];
  const settings = { read: { delimiter: ";", decimal: "," }, steps };

  test("does not leave both marks in one column", () =>
    expect(exported("g;p\na;1,250\na;2,125\nb;3,5\nb;\n", settings)).rejects.toThrow("Convert the whole column"));

  test("is read by its point afterwards", async () =>
    expect(await lastLine("g;p\na;1,250\na;2,125\nb;3\nb;\n", settings)).toBe("b;2.125"));
});
