import { expect, test, vi } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { openEngine } from "../../testing/queries.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const ORDERS =
  "id,zip,qty,ordered,shipped\nA1,02134,2,2024-03-01,2024-03-02\nA2,2134,5,2024-03-01,2024-02-28\nA3,,-1,2024-03-31 10:00,2024-03-31\nA1,98122 ,lots,2024-03-04,\n";
const ZIP = { check: "pattern", column: "zip", pattern: "^[0-9]{5}$" };
const QTY = { check: "range", column: "qty", min: 0 };

test.each([
  [ZIP, 3, 2],
  [QTY, 4, 2],
  [{ ...QTY, where: [{ column: "id", in: ["A1"] }] }, 2, 1],
  [{ check: "present", column: "zip" }, 4, 1],
  [{ check: "type", column: "qty", type: "integer" }, 4, 1],
  [{ check: "format", column: "ordered", format: "iso-date" }, 4, 1],
  [{ check: "length", column: "zip", max: 5 }, 3, 1],
  [{ check: "allowed", column: "qty", values: [2, 5] }, 4, 2],
  [{ check: "range", column: "ordered", max: "2024-03-31" }, 4, 0],
  [{ check: "compare", column: "shipped", is: ">=", other: "ordered" }, 3, 1],
  [{ check: "unique", columns: ["id"] }, 4, 1],
  [{ check: "unique" }, 4, 0],
  [{ check: "consistent", column: "qty", by: ["id"] }, 4, 2],
])("counts %j", async (rule, checked, broken) => {
  const { query } = await openEngine(ORDERS);
  expect(await query("ruleVerdicts", { rules: [rule] })).toMatchObject([{ checked, broken }]);
});

test("an invalid cell costs its weight until a step repairs it", async () => {
  const { query } = await openEngine(ORDERS, { rules: [ZIP, QTY], steps: [{ op: "trim" }] });
  expect((await query("scores", { skipSlowSteps: true })).areRulesStale).toBe(true);
  const { score, result, invalid } = await query("scores");
  expect(invalid).toEqual([0, 2, 2, 0, 0]);
  expect(score.mean).toBeCloseTo(14 / 20);
  expect(result.mean).toBeCloseTo(15 / 20);
});

test("a rule is not evaluated again for a new weight, name or tolerance", async () => {
  const source = memorySource(ORDERS);
  const reader = vi.spyOn(source, "reader");
  const engine = new Engine(source);
  await engine.query("scores", { recipe: plainRecipe({ rules: [ZIP, QTY] }) });
  const passes = reader.mock.calls.length;
  const recipe = plainRecipe({
    rules: [{ ...ZIP, name: "Zip", tolerance: 0.5 }],
    contexts: [{ name: "post", weights: { zip: 6 } }],
  });
  expect((await engine.query("scores", { recipe })).score.mean).toBeCloseTo(21 / 40);
  expect(reader.mock.calls.length).toBe(passes);
});
