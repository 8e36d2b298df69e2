import { expect, onTestFinished, test, vi } from "vitest";
import { memorySource } from "../testing/bytes.ts";
import { plainRecipe } from "../testing/tables.ts";
import { Engine } from "./engine.ts";

const TEXT = "amount,plan\n1,None\nNA,Basic\n3,\n4,Basic\n";
const meanUnder = async (engine, settings, context) =>
  (await engine.query("scores", { recipe: plainRecipe(settings), context })).score.mean;

test("weights, contexts and steps read nothing again; missing values do", async () => {
  const source = memorySource(TEXT);
  const engine = new Engine(source);
  expect(await meanUnder(engine)).toBe(0.75);
  const reader = vi.spyOn(source, "reader");
  const contexts = [{ name: "A" }, { name: "B", weights: { amount: 0 }, required: ["amount"] }];
  expect(await meanUnder(engine, { contexts, steps: [{ op: "dropRows", below: 1 }] }, "B")).toBe(0.5);
  expect(reader).not.toHaveBeenCalled();
  expect(await meanUnder(engine, { missing: [] })).toBe(0.875);
  expect(reader).toHaveBeenCalled();
});

test("several files are joined again when a column's date order is set", async () => {
  const engine = new Engine([
    { name: "a.csv", source: memorySource("id,day\n1,25/03/2024\n") },
    { name: "b.csv", source: memorySource("id,day\n2,03/26/2024\n") },
  ]);
  const daysUnder = (columns) => engine.query("cells", { recipe: { version: 1, columns }, rows: [0, 1], columns: [1] });
  expect(await daysUnder([])).toEqual([["25/03/2024"], ["26/03/2024"]]);
  expect(await daysUnder([{ name: "day", dateFormat: "month-first" }])).toEqual([["03/25/2024"], ["03/26/2024"]]);
});

test("a cancelled reading rejects, and can be started again", async () => {
  const engine = new Engine(memorySource(TEXT));
  const stop = new AbortController();
  const reading = engine.query("scores", { recipe: plainRecipe() }, { signal: stop.signal });
  stop.abort();
  await expect(reading).rejects.toMatchObject({ code: "cancelled" });
  expect(await meanUnder(engine)).toBe(0.75);
});

test("the request that replaces a cancelled one takes its read over", async () => {
  const passesAfter = async (cancelOne) => {
    const source = memorySource(TEXT);
    const [engine, reader] = [new Engine(source), vi.spyOn(source, "reader")];
    await cancelOne(engine);
    expect(await meanUnder(engine)).toBe(0.75);
    return reader.mock.calls.length;
  };
  const cancelOne = async (engine) => {
    const stop = new AbortController();
    const reading = engine.query("scores", { recipe: plainRecipe() }, { signal: stop.signal });
    stop.abort();
    await expect(reading).rejects.toMatchObject({ code: "cancelled" });
  };
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  expect(await passesAfter(cancelOne)).toBe(await passesAfter(() => {}));
});

test("a cancelled request hears no more progress, and one that comes cancelled starts nothing", async () => {
  const [engine, stop, onProgress] = [new Engine(memorySource(TEXT)), new AbortController(), vi.fn<() => void>()];
  const query = vi.fn<() => Promise<never>>(() => new Promise(() => {}));
  const run = () => engine.run(query, {}, { signal: stop.signal, onProgress });
  const running = run();
  const [[context]] = query.mock.calls;
  context.onProgress({ task: "Reading", done: 0 });
  stop.abort();
  context.onProgress({ task: "Reading", done: 1 });
  await expect(running).rejects.toMatchObject({ code: "cancelled" });
  await expect(run()).rejects.toMatchObject({ code: "cancelled" });
  expect([onProgress.mock.calls.length, query.mock.calls.length]).toEqual([1, 1]);
});

test("a settled recipe judges the next file by the markers of the first", async () => {
  const recipe = await new Engine(memorySource(TEXT)).query("settledRecipe", { recipe: plainRecipe() });
  const next = "amount,plan\n1,None\nNone,Basic\n";
  const missing = async (request) =>
    (await new Engine(memorySource(next)).query("describe", request)).columns.map((column) => column.missing);
  expect(await missing({ recipe })).toEqual([1, 0]);
  expect(await missing({ recipe: plainRecipe() })).toEqual([1, 1]);
});

test("an audit reads the file once, whatever then happens to its rules and the weights", async () => {
  const source = memorySource("day,v\n2024-03-01,1\n2024-03-02,\n");
  let passes = 0;
  const engine = new Engine({ ...source, reader: (start, end) => (passes++, source.reader(start, end)) });
  await engine.query("audit", { recipe: { version: 1 }, settings: { column: "day" } });
  const before = passes;
  const recipe = { version: 1, contexts: [{ name: "Other", weights: { v: 3 } }] };
  const { periods } = await engine.query("audit", {
    recipe,
    settings: { column: "day", every: "week", minScore: 0.9 },
  });
  expect([passes, periods]).toMatchObject([before, [{ score: 0.625, reasons: ["minScore"] }]]);
});

test("a saved recipe keeps the order of day and month that the file showed, and guesses none", async () => {
  const engine = new Engine(
    memorySource("known,either,iso\n03/25/2024,01/02/2024,2024-03-01\n03/04/2024,02/03/2024,2024-03-02\n"),
  );
  const { columns } = await engine.query("savedRecipe", { recipe: plainRecipe() });
  expect(columns.map(({ dateFormat }) => dateFormat)).toEqual(["month-first", undefined, undefined]);
});

test("a drag gives the figures of a fresh engine, and leaves those of other queries as they were", async () => {
  const text = "a,b,c\n1,1,1\n1,,1\n1,1,\n1,,\n";
  const steps = [
    { op: "dropRows", maxMissing: 1 },
    // It fills nothing, so its table has the counts of the step before.
    { op: "fill", column: "a", method: "constant", value: 0 },
    { op: "dropRows", below: 0.7 },
  ];
  const request = (b) => ({ recipe: plainRecipe({ steps, contexts: [{ name: "A", weights: { b } }] }) });
  const engine = new Engine(memorySource(text));
  const settled = await engine.query("details", request(1));
  for (const weight of [0.1, 5, 0.3, 2]) {
    const [dragged] = await Promise.all(
      [weight, 9].map((b) => engine.query("scores", { ...request(b), isDragging: true })),
    );
    expect(dragged).toEqual(await new Engine(memorySource(text)).query("scores", request(weight)));
  }
  expect(await engine.query("details", request(1))).toEqual(settled);
});
