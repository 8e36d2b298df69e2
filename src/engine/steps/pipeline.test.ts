import { describe, expect, test, vi } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { ALL_ROWS, bytesWritten, openEngine } from "../../testing/queries.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const TEXT = "a,b,v\n x,p ,2\ny ,q,\nz,r,4\n,,gone\n";
const MEAN = { op: "fill", column: "v", method: "mean" };
const trim = (...columns) => ({ op: "trim", columns });
const requestOf = (...steps) => ({ recipe: plainRecipe({ missing: ["gone"], steps }) });

/** An engine whose passes over the file are counted. */
function watched(text) {
  const source = memorySource(text);
  const reader = vi.spyOn(source, "reader");
  return { engine: new Engine(source), passes: () => reader.mock.calls.length };
}

describe("after a change of missing values", () => {
  const old = { recipe: plainRecipe({ missing: [], steps: [{ ...MEAN, method: "mode" }] }) };
  const changed = requestOf(MEAN);
  const window = { ...ALL_ROWS, columns: [2], skipSlowSteps: true };

  /** The passes that the new figures take, while `meanwhile` is called over and over. */
  async function passesWith(meanwhile) {
    const { engine, passes } = watched(TEXT);
    await engine.query("scores", old);
    const before = passes();
    let [isDone, rounds] = [false, 0];
    const figures = engine.query("scores", changed).finally(() => (isDone = true));
    for (; !isDone; rounds++) await Promise.all([meanwhile(engine), new Promise(setImmediate)]);
    expect((await figures).steps).toMatchObject([{ filled: 2 }]);
    return { passes: passes() - before, rounds };
  }

  test("rows under the old and the new recipe, asked for while a fill runs, cost no pass of their own", async () => {
    const scroll = async (engine) => {
      for (const request of [old, changed, old, changed]) await engine.query("rows", { ...request, ...window });
    };
    const scrolled = await passesWith(scroll);
    expect(scrolled.rounds).toBeGreaterThan(0);
    expect(scrolled.passes).toBe((await passesWith(() => {})).passes);
  });
});

test("neighbouring trims are one pass, and a change of weights or thresholds is none", async () => {
  const { engine, passes } = watched(TEXT);
  await engine.query("scores", requestOf());
  const before = passes();
  await engine.query("scores", requestOf(trim("a"), trim("b")));
  const { recipe } = requestOf(trim("a"), trim("b"), { op: "dropRows", below: 0.5 });
  await engine.query("scores", { recipe: { ...recipe, contexts: [{ name: "A", weights: { a: 3 } }] } });
  expect(passes() - before).toBe(1);
});

test("the same trims count alike, whether they run together or a step that is off parts them", async () => {
  const engine = new Engine(memorySource("a,b\n x,\n y,q\u200B\n"));
  const off = { op: "dropRows", below: 1, enabled: false };
  for (const between of [[], [off]]) {
    const { steps, result } = await engine.query("scores", requestOf(trim("a"), ...between, trim("b")));
    expect([steps[0].changed, steps.at(-1).changed, result.mean]).toEqual([2, 1, 0.75]);
  }
});

test("a request that skips slow steps shows trimmed cells, and marks the count as stale until it is made", async () => {
  const engine = new Engine(memorySource(TEXT));
  const request = { ...requestOf(trim("a")), skipSlowSteps: true };
  expect((await engine.query("scores", request)).steps).toMatchObject([{ changed: 0, isStale: true }]);
  expect(await engine.query("cells", { ...request, rows: [0], columns: [0] })).toEqual([["x"]]);
  await engine.query("scores", requestOf(trim("a")));
  expect((await engine.query("scores", request)).steps).toMatchObject([{ changed: 2, isStale: false }]);
});

describe.each([
  ["fill", { ...MEAN, column: "b" }, /^Step 2 .*needs numbers/],
  ["trim", trim("b", "vv"), /^Step 2 .*no column "vv". The closest is "v"/],
])("a %s that cannot run", (_, failing, cause) => {
  const request = requestOf(trim("a"), failing, MEAN, { op: "dropRows", below: 0.5 });
  const skipping = { ...request, skipFailedSteps: true };

  test("is left out with its error when asked, while the others run", async () => {
    const engine = new Engine(memorySource(TEXT));
    const scores = await engine.query("scores", skipping);
    expect(scores.steps.map(({ error }) => error)).toEqual([
      undefined,
      expect.stringMatching(cause),
      undefined,
      undefined,
    ]);
    expect(scores).toMatchObject({
      steps: [{ changed: 2 }, { changed: 0, filled: 0 }, { filled: 2 }, { rows: 1 }],
      warnings: [{ code: "step-failed" }],
    });
    expect(await engine.query("scores", { ...skipping, isDragging: true })).toEqual(scores);
    expect(String(await bytesWritten(engine, skipping))).toBe("a,b,v\nx,p ,2\ny,q,3\nz,r,4\n");
  });

  test("fails any other query, before and after one that left it out", async () => {
    const engine = new Engine(memorySource(TEXT));
    await expect(engine.query("scores", request)).rejects.toThrow(cause);
    await engine.query("scores", skipping);
    await expect(engine.query("scores", request)).rejects.toThrow(cause);
  });
});

describe("what the grid shows", () => {
  const steps = [MEAN, { op: "dropRows", below: 0.5 }, { op: "dropColumns", below: 1 }];
  const opened = () => openEngine("a,b,v\nx,p,2\ny,,\nz,r,4\n,,\n", { read: { keepEmptyRows: true }, steps });

  test("is what a copied cell holds", async () => {
    const { query } = await opened();
    expect(await query("cells", { rows: [3, 1, 0], columns: [2, 0] })).toEqual([
      ["3", ""],
      ["3", "y"],
      ["2", "x"],
    ]);
  });

  test.each([
    ["all", "same", "a,b,v\nx,p,2\ny,,3\nz,r,4\n,,3\n"],
    ["rejected", "same", "a,b,v\n,,3\n"],
    ["rejected", "jsonl", '{"a":null,"b":null,"v":3}\n'],
  ])("is what an export of the selected rows holds: %s, as %s", async (show, format, expected) => {
    const { engine, request } = await opened();
    expect(String(await bytesWritten(engine, { ...request, part: "selected", filter: { show }, format }))).toBe(
      expected,
    );
  });
});
