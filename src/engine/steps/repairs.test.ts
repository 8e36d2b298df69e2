import { describe, expect, test, vi } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";
import { exported, plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const columnOf = (cells) =>
  csvOf(
    "id,v",
    cells.map((cell, row) => [row, cell]),
  );
const cleaned = async (text, ...steps) => (await exported(text, { steps })).text;
const scoresOf = async (text, settings) => (await openEngine(text, settings)).query("scores");
const RENAME = { op: "rename", column: "v", to: "w" };
const SPLIT = { op: "split", column: "v", at: " ", into: ["x", "y"] };

test.each([
  [
    { op: "case", to: "title" },
    ["WOMEN'S wear", "jean-luc", "élan", "n/a"],
    ["Women's Wear", "Jean-Luc", "Élan", "n/a"],
  ],
  [
    {
      op: "replace",
      values: [
        { from: "a", to: "b" },
        { from: "b", to: "a" },
      ],
    },
    ["a", " b ", "ab"],
    ["b", "a", "ab"],
  ],
  [{ op: "replace", values: [{ from: -999, to: null }] }, ["-999.0", "-999 kg", "5"], ["", "-999 kg", "5"]],
  [{ op: "replaceText", find: ".", with: "$&" }, ["a.b.c", "abc"], ["a$&b$&c", "abc"]],
  [
    { op: "replaceText", find: String.raw`^(\w+), (\w+)$`, with: "$2 $1", regex: true },
    ["Lee, Ann", "Bo"],
    ["Ann Lee", "Bo"],
  ],
  [{ op: "replaceText", find: String.raw`^\s+`, with: "_", regex: true }, ["  a", "b "], ["_a", "b "]],
  [
    { op: "convert", to: "number" },
    ["$1,200.50", "$-3", "$12345678901234567890.10", "free"],
    ["1200.50", "-3", "12345678901234567890.10", "free"],
  ],
  [{ op: "convert", to: "number" }, ["2 kg", "3 kg", "4 kg", "500 g"], ["2", "3", "4", "500 g"]],
  [
    { op: "convert", to: "date" },
    ["13/02/2024", "01/02/2024", "30/02/2024"],
    ["2024-02-13", "2024-02-01", "30/02/2024"],
  ],
  [{ op: "convert", to: "date", dateFormat: "month-first" }, ["01/02/2024"], ["2024-01-02"]],
  [{ op: "convert", to: "boolean" }, ["Yes", "NO", "maybe"], ["true", "false", "maybe"]],
  [{ op: "set", value: 0, where: [{ column: "v", present: false }] }, ["", "N/A", "4"], ["0", "0", "4"]],
])("%j", async (step, cells, expected) => {
  expect(await cleaned(columnOf(cells), { ...step, column: "v" })).toBe(columnOf(expected));
});

test.each([
  [[{ op: "convert", column: "v", to: "date" }], /^Step 1 \(convert "v" to dates\) cannot run: .*"dateFormat"/],
  [[{ ...RENAME, to: "id" }], 'two columns named "id"'],
  [[{ ...SPLIT, into: ["x", "id"] }], 'two columns named "id"'],
  [[{ ...SPLIT, into: ["x", "x"] }], 'two columns named "x"'],
  [[RENAME, { op: "case", column: "v", to: "upper" }], /^Step 2 .*an earlier step renames "v" to "w"/],
  [[{ op: "dropColumns", columns: ["v"] }, RENAME], 'an earlier step drops "v"'],
  [[SPLIT, RENAME], 'an earlier step splits "v"'],
  [[{ op: "reconcile", column: "v", by: ["v"] }], "grouped by itself"],
  [[{ op: "trim" }, { op: "set", column: "gone", value: 1 }], 'the file has no column "gone"'],
])("%j cannot run", (steps, message) =>
  expect(scoresOf(columnOf(["01/02/2024"]), { steps, columns: [{ name: "gone" }] })).rejects.toThrow(message),
);

test("a conversion names what it leaves", async () => {
  const { warnings } = await scoresOf(columnOf(["1", "2", "seven", "N/A"]), {
    steps: [{ op: "convert", column: "v", to: "number" }],
  });
  expect(warnings).toMatchObject([{ code: "unconverted", count: 1, message: expect.stringContaining('"seven"') }]);
});

test("reconciling needs more than half of a group", async () => {
  const [before, after] = ["x", "a"].map((odd) => `g,v\n1,a\n1,a\n1,${odd}\n1,\n2,b\n2,c\n,d\n`);
  expect(await cleaned(before, { op: "reconcile", column: "v", by: ["g"] })).toBe(after);
});

describe("an edit", () => {
  const edit = (more = {}) => ({
    op: "edit",
    by: ["id"],
    cells: [{ row: ["b"], column: "v", from: "x", to: "y", ...more }],
  });

  test("finds its row in a file of another order", async () => {
    expect(await cleaned("v,id\nx,b\nx,a\n", edit())).toBe("v,id\ny,b\nx,a\n");
  });

  test.each(["id,v\na,x\n", "id,v\nb,z\n", "id,v\nb,x\nb,x\n", "no,v\nb,x\n"])(
    "lands on no row of %j, and warns",
    async (text) => {
      expect(await scoresOf(text, { steps: [edit()] })).toMatchObject({
        steps: [{ changed: 0 }],
        warnings: [{ code: "edit-unmatched" }],
      });
    },
  );

  test("tells equal rows apart by their occurrence", async () => {
    expect(await cleaned("id,v\nb,x\nb,x\n", edit({ occurrence: 2 }))).toBe("id,v\nb,x\nb,y\n");
  });
});

describe("weights and rules", () => {
  const contexts = [{ name: "A", weights: { id: 1, v: 3 } }];
  const DIGITS = { check: "pattern", column: "v", pattern: String.raw`^\d+$` };

  test("follow a rename", async () => {
    const steps = [RENAME, { op: "replace", column: "w", values: [{ from: "1", to: "one" }] }];
    const { score, result } = await scoresOf(columnOf(["1", "2"]), { contexts, rules: [DIGITS], steps });
    expect([score.mean, result.mean]).toEqual([1, (0.25 + 1) / 2]);
  });

  test("are shared among the parts of a column, which is not dropped by being split", async () => {
    expect((await scoresOf(columnOf(["a"]), { contexts, steps: [SPLIT] })).result).toMatchObject({
      mean: 2.5 / 4,
      droppedColumns: [],
    });
  });

  test("may name a part", async () => {
    const { result, warnings } = await scoresOf(columnOf(["a"]), {
      contexts: [{ name: "A", weights: { x: 1, y: 2 } }],
      steps: [SPLIT],
    });
    expect([result.mean, warnings]).toEqual([0.5, []]);
  });

  test("of the warning level count in a filter on valid cells", async () => {
    const steps = [{ op: "set", column: "v", value: null, where: [{ column: "v", valid: false }] }];
    const { text } = await exported(columnOf(["1", "x"]), { rules: [{ ...DIGITS, level: "warning" }], steps });
    expect(text).toBe(columnOf(["1", ""]));
  });
});

test("after 30 steps, a change of weights reads no row", async () => {
  const source = memorySource(columnOf(["a b", "c", "c", ""]));
  const reader = vi.spyOn(source, "reader");
  const steps = range(6).flatMap((round) => [
    { op: "replaceText", column: "v", find: "a", with: "aa", where: [{ column: "id", present: true }] },
    { op: "set", column: "id", value: round, where: [{ column: "v", in: ["c"] }] },
    { op: "dropDuplicates" },
    RENAME,
    { op: "rename", column: "w", to: "v" },
  ]);
  const engine = new Engine(source);
  const meanUnder = async (v) =>
    (await engine.query("scores", { recipe: plainRecipe({ steps, contexts: [{ name: "A", weights: { v } }] }) })).result
      .mean;
  expect(await meanUnder(1)).toBeCloseTo(2.5 / 3);
  const passes = reader.mock.calls.length;
  expect(await meanUnder(3)).toBeCloseTo(2.25 / 3);
  expect(reader).toHaveBeenCalledTimes(passes);
});
