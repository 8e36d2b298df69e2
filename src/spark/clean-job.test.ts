import { expect, test } from "vitest";
import { FILL_METHODS } from "../core/fill/registry.ts";
import { cleanJob } from "./clean-job.ts";
import { sourceFromRecipe } from "./source.ts";

function jobFor(steps, { names = ["id", "City", "note"], dropped = [], output = {} } = {}) {
  const recipe = { version: 1, columns: names.map((name) => ({ name })), steps, output };
  const request = { source: sourceFromRecipe("file:/data/*.jsonl", recipe), recipe };
  return cleanJob(request, { location: "file:/out", format: "same" }, async () => dropped);
}

const changedColumns = ({ sql }) => [...sql.matchAll(/AS changed\d+_(\w+)_step_\d+/g)].map(([, name]) => name);

test("a trim finds its columns by loose name, each once", async () => {
  expect(changedColumns(await jobFor([{ op: "trim", columns: [" city", "City"] }]))).toEqual(["city"]);
});

test("a trim of every column leaves out a dropped one, and takes in an added one", async () => {
  const steps = [
    { op: "dropColumns", below: 0.5 },
    { op: "fill", method: "constant", column: "source", value: " shop " },
    { op: "trim" },
  ];
  expect(changedColumns(await jobFor(steps, { dropped: ["note"] }))).toEqual(["id", "city", "source"]);
});

test("steps that are switched off add no SQL, even those that Spark would refuse", async () => {
  const steps = [
    { op: "trim", enabled: false },
    { op: "fill", column: "note", method: "linear", enabled: false },
  ];
  expect((await jobFor(steps)).sql).toBe((await jobFor([])).sql);
});

test.each(
  Object.keys(FILL_METHODS).filter((method) => !["constant", "lookup", "mean", "median", "mode"].includes(method)),
)("the %s fill is refused by name", async (method) => {
  await expect(jobFor([{ op: "fill", column: "note", method }])).rejects.toMatchObject({
    code: "not-on-spark",
    message: expect.stringContaining(`step 1 (fill "note" by ${method}). It fills by constant, by lookup, by mean`),
  });
});

test("the name of a trimmed column stays text", async () => {
  const name = "it's;\n`${x}` /*";
  const { sql } = await jobFor([{ op: "trim", columns: [name] }], { names: ["id", name] });
  expect(sql).toContain("'it\\'s;\\n`\\u0024{x}` /*'");
  const outsideLiterals = sql.replace(/'(?:[^'\\]|\\.)*'/g, "");
  expect(outsideLiterals).not.toMatch(/['`$]|\/\*|;(?!\n)/);
});

test("missing values are blanked in a conversion, unless the recipe keeps them", async () => {
  const written = async (output) => (await jobFor([], { output })).sql.split("named_struct").at(-1);
  expect(await written({})).toContain(", NULL, ");
  expect(await written({ blankMissing: false })).not.toContain(", NULL, ");
});

test("the report takes each count from its own field", async () => {
  const job = await jobFor([{ op: "trim" }, { op: "fill", method: "lookup", column: "note", by: "id" }]);
  expect(await job.read(["cleaned\t10\t8\t5\t6\t3\t0\t7\t0\t0\t2"])).toMatchObject({
    rowsIn: 10,
    rowsOut: 8,
    filled: 3,
    changed: 7,
    warnings: [{ code: "unfilled", count: 2 }],
  });
});
