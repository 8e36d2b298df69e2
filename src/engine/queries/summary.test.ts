import { expect, test } from "vitest";
import { retailCsv } from "../../core/samples/retail.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { forAll } from "../../testing/property.ts";
import { prepare, roughly, scoredTables } from "../../testing/scored-tables.ts";
import { Engine } from "../engine.ts";

const opened = (text) => new Engine(memorySource(text));

test("a summary scores as its table does, and is saved again unchanged", () =>
  forAll(scoredTables, async (table) => {
    const { engine, request } = prepare({ ...table, weights: table.weights.with(0, 1) }, [
      { op: "dropRows", below: 0.6 },
      { op: "dropColumns", below: 0.7 },
    ]);
    const text = await engine.query("summaryFile", request);
    const summary = opened(text);
    const own = { recipe: await summary.query("ownRecipe", {}) };
    expect(await summary.query("scoreReport", own)).toEqual(roughly(await engine.query("scoreReport", request)));
    expect(await summary.query("scores", own)).toEqual(roughly(await engine.query("scores", request)));
    expect(await summary.query("summaryFile", own)).toBe(text);
  }));

const audit = { column: "timestamp", every: "hour", timeZone: "America/Bogota" };
const retail = opened(retailCsv());
const text = await retail.query("summaryFile", { recipe: { version: 1, audit } });

test.each(["hour", "day", "week", "month"])(
  "its hours add up to the audit by %s, under other weights",
  async (every) => {
    const request = { recipe: { version: 1, contexts: [{ name: "Other", weights: { zip_code: 5 } }] } };
    const rules = { ...audit, every, minScore: 0.9 };
    expect(await opened(text).query("audit", { ...request, settings: rules })).toEqual(
      roughly(await retail.query("audit", { ...request, settings: rules })),
    );
  },
);

test("it holds no cell value", () => expect(text).not.toMatch(/T100\d{3}|S07|02134|C\d{4}/));

test("it leaves out the repair steps that hold values, and says so when it is opened", async () => {
  const kept = [
    { op: "trim" },
    { op: "split", column: "name", at: " ", into: ["first", "last"] },
    { op: "fill", column: "city", method: "constant", value: "unknown" },
    { op: "dropRows", below: 0.5 },
  ];
  const where = [{ column: "city", in: ["Secret"] }];
  const quoting = [
    { op: "edit", by: ["name"], cells: [{ row: ["Ann Secret"], column: "city", from: "Secret", to: "Oslo" }] },
    { op: "replace", column: "city", values: [{ from: "Secret", to: null }], enabled: false },
    { op: "replaceText", column: "city", find: "Secret", with: "" },
    { op: "set", column: "city", value: "Secret" },
    { op: "case", column: "city", to: "upper", where },
    { op: "dropRows", unless: [{ column: "city", matches: "^Secret" }] },
  ];
  const recipe = { version: 1, steps: [...quoting, ...kept] };
  const saved = await opened("name,city\nAnn Secret,Secret\nBo Ek,\n").query("summaryFile", { recipe });
  expect(saved).not.toContain("Secret");
  const own = await opened(saved).query("ownRecipe", {});
  expect(own.steps).toEqual(kept);
  const { warnings } = await opened(saved).query("describe", { recipe: own });
  expect(warnings).toMatchObject([{ code: "steps-left-out", count: 6 }]);
});

test("what needs rows says so", async () => {
  const summary = opened(text);
  const request = {
    recipe: { version: 1, missing: ["S07"], steps: [{ op: "fill", column: "amount", method: "mean" }] },
  };
  expect((await summary.query("describe", request)).warnings).toMatchObject([{ code: "fixed-in-summary" }]);
  expect((await summary.query("scores", request)).warnings).toMatchObject([{ code: "needs-rows" }]);
  expect((await summary.query("settledRecipe", request)).columns[0].missing).toContain("null");
  await expect(summary.query("write", { ...request, part: "kept", format: "csv" }, memorySink())).rejects.toThrow(
    "needs the rows",
  );
  await expect(summary.query("audit", { ...request, settings: { ...audit, timeZone: "UTC" } })).rejects.toThrow(
    "counted by hour",
  );
});

test.each([
  [text.slice(0, 5000), "cut off"],
  [text.replace('"version":1', '"version":3'), "Update Lacuna"],
  [text.replace('["PPPPPPPP",', '["PPPPPPP",'), "one letter for each column"],
  [text.replace('["PPPPPPPP",', '["PPPPPPPP",1'), "do not add up"],
])("a damaged or newer one is refused (%#)", (damaged, cause) =>
  expect(opened(damaged).query("ownRecipe", {})).rejects.toThrow(cause),
);

test("it keeps its context, and the declared columns that the file lacks", async () => {
  const columns = ["a", "b", "c", "d"].map((name) => ({ name, label: name, type: "text" }));
  const engine = new Engine(memorySource("a,b,c\n1,2,3\n"), { provenance: { columns } });
  const recipe = { version: 1, contexts: [{ name: "First" }, { name: "Second", weights: { a: 2 } }] };
  const saved = await engine.query("summaryFile", { recipe, context: "Second" });
  const summary = opened(saved);
  const own = { recipe: await summary.query("ownRecipe", {}), context: await summary.query("ownContext", {}) };
  expect(await summary.query("scoreReport", own)).toMatchObject({ context: "Second", score: { mean: 0.8 } });
  expect((await summary.query("describe", own)).warnings).toMatchObject([{ code: "column-absent" }]);
  expect(await summary.query("summaryFile", own)).toBe(saved);
});
