import fc from "fast-check";
import { test } from "vitest";
import { Engine } from "../../engine/engine.ts";
import { memorySource } from "../../testing/bytes.ts";
import { expectAgreement, quotedCell } from "../../testing/spark-agreement.ts";

const CELLS = {
  id: ["1", "2", "3", "4", ""],
  town: ["Oslo", "Oslo", "Oslo", " Oslo", "oslo", "New  York", "N/A", ""],
  fee: ["$1.25", "$2", "$1,000.5", "3.1", "-4", "-999", "7", "", "", ""],
  day: ["13/02/2024", "01/03/2024", "2024-03-05", "2024-03-05", ""],
  paid: ["yes", "yes", "no", "Y", ""],
};
const NAMES = Object.keys(CELLS);
const { constant, constantFrom: oneOf } = fc;
const column = oneOf(...NAMES, "town", "fee", "new");
const columns = fc.uniqueArray(column, { minLength: 1, maxLength: 2 });
const value = oneOf("Oslo", "N/A", " x ", 2.5, true, null);
const where = oneOf(
  [{ column: "fee", min: 2 }],
  [{ column: "town", contains: "oslo" }],
  [{ column: "paid", present: false }],
  [{ column: "town", valid: false }],
  [{ column: "id", notIn: [1, 2] }],
);
const step = (op, keys, optional = {}) =>
  fc.record({ op: constant(op), ...keys, ...optional }, { requiredKeys: ["op", ...Object.keys(keys)] });
const cellEdit = fc.record(
  {
    row: oneOf(["1"], ["2"]),
    column: constant("town"),
    from: oneOf("Oslo", ""),
    to: oneOf("Bern", null),
    occurrence: oneOf(1, 2),
  },
  { requiredKeys: ["row", "column", "from", "to"] },
);

const anyStep = fc.oneof(
  step("trim", { inner: fc.boolean() }, { where }),
  step("case", { column, to: oneOf("lower", "upper", "title") }, { where }),
  step(
    "replace",
    { column, values: fc.array(fc.record({ from: oneOf("Oslo", "yes", -999, 1), to: value })) },
    { where },
  ),
  step(
    "replaceText",
    { column, find: oneOf("o", "\\d+$", "."), with: oneOf("", "$&0"), regex: fc.boolean() },
    { where },
  ),
  step("convert", { column: constant("fee"), to: constant("number") }, { where }),
  step("convert", { column, to: oneOf("date", "boolean") }),
  step("split", { column, at: oneOf(" ", "/", "."), into: oneOf(["new", "rest"], ["town", "new", "rest"]) }),
  step("set", { column, value }, { where }),
  step("reconcile", { column, by: columns }, { where }),
  step("edit", { by: constant(["id"]), cells: fc.array(cellEdit, { maxLength: 4 }) }),
  step("rename", { column, to: constant("new") }),
  step("dropColumns", { columns }),
  step("dropColumns", { below: constant(0.65) }),
  fc.oneof(
    step("dropRows", { where }),
    step("dropRows", { unless: where }),
    step("dropRows", { below: constant(0.6) }),
  ),
  step("dropDuplicates", { keep: oneOf("first", "last", "best") }, { columns }),
  step("fill", { column: constant("fee"), method: oneOf("mean", "median") }, { by: columns }),
  step("fill", { column, method: oneOf("mode", "lookup"), by: columns }),
  step("fill", { column, method: constant("constant"), value }),
);

const settings = fc.record({
  rules: fc.subarray([
    { check: "allowed", column: "town", values: ["Oslo", "New York"] },
    { check: "range", column: "fee", min: 0 },
    { check: "unique", columns: ["id", "day"] },
  ]),
  columns: fc.subarray([{ name: "day", appliesWhen: { column: "paid", in: ["yes", "true"] } }, { name: "gone" }]),
  contexts: fc.subarray([{ name: "own", weights: { town: 3, fee: 0.5, new: 2 }, required: ["id"] }], { minLength: 1 }),
  output: fc.record({ scoreColumns: constant(true), flagFilled: fc.boolean() }),
});

const row = fc.tuple(...Object.values(CELLS).map((cells) => oneOf(...cells)));
const tables = fc.array(row, { minLength: 25, maxLength: 40 });

test("generated repairs, among rules and thresholds", async () => {
  const [seed, numRuns] = [Number(process.env.LACUNA_SEED ?? 1), 3 * Number(process.env.LACUNA_EFFORT ?? 1)];
  const drafts = fc.tuple(tables, settings, fc.array(anyStep, { minLength: 9, maxLength: 9 }));
  const cases = [];
  for (const [rows, own, steps] of fc.sample(drafts, { seed, numRuns })) {
    const content = `${[NAMES, ...rows, rows[0]].map((cells) => cells.map(quotedCell)).join("\n")}\n`;
    const recipe = { version: 1, ...own, steps };
    const effects = (await new Engine(memorySource(content)).query("scores", { recipe, skipFailedSteps: true })).steps;
    cases.push({ content, recipe: { ...recipe, steps: steps.filter((_, at) => !effects[at].error) } });
  }
  await expectAgreement(cases, ["clean"]);
});
