import { expect, test } from "vitest";
import { bothEngines } from "../../testing/spark-agreement.ts";
import { range } from "../../testing/property.ts";
import { cleanJob } from "../clean-job.ts";
import { javaReplacement } from "./replace-text.ts";

const CONTENT = "id;town;fee;day;month\n1;Oslo;1,5;01/02/2024;20240131\n2;Bern;2,5;03/04/2024;20240301\n3;;;;\n";

async function printed(steps, { content = CONTENT, hasSample = true } = {}) {
  const { request } = await bothEngines({ content, recipe: { steps } });
  const own = hasSample ? request : { ...request, sampleReading: undefined, sampleFill: undefined };
  return (await cleanJob(own, { location: "file:/out", format: "same" }, async () => [], true)).sql;
}

const renamed = { op: "rename", column: "town", to: "city" };
const where = [{ column: "id", min: 2 }];

test.each([
  [[renamed, { op: "case", column: "town", to: "upper" }], "bad-step", 'an earlier step renames "town" to "city"'],
  [[renamed, { op: "fill", column: "town", method: "constant", value: 1 }], "bad-step", "an earlier step renames"],
  [[{ op: "split", column: "town", at: " ", into: ["id", "b"] }], "bad-step", 'two columns named "id"'],
  [[{ op: "dropRows", where: [{ column: "twon", present: true }] }], "bad-step", 'The closest is "town"'],
  [[{ op: "convert", column: "day", to: "date" }], "bad-step", "more than one order"],
  [[{ op: "fill", column: "town", method: "mean" }], "bad-step", "it needs numbers"],
  [[{ op: "fill", column: "month", method: "median" }], "not-on-spark", "only in ISO spelling"],
  [[{ op: "convert", column: "fee", to: "number", where }], "not-on-spark", "Convert the whole column"],
  [
    [{ op: "replaceText", column: "town", find: "o", with: "$`", regex: true }],
    "not-on-spark",
    "$` in the replacement",
  ],
])("%j fails before any job", async (steps, code, cause) => {
  await expect(printed(steps)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
});

test.each([
  { op: "fill", column: "fee", method: "mean" },
  { op: "convert", column: "fee", to: "number" },
])("printed SQL does not guess the spelling for %j", async (step) => {
  await expect(printed([step], { hasSample: false })).rejects.toThrow("from a sample");
});

test("a replacement means to Java what it means to JavaScript", () => {
  const groups = ["a", null];
  expect(javaReplacement("$1$02$10$3$0$$1$&$<a>$<b>7\\$", { groups })).toBe(String.raw`$1$2$1\0\$3\$0\$\1$0$1\7\\\$`);
  expect(javaReplacement("$<a>$1", { groups: [] })).toBe(String.raw`\$<a>\$1`);
});

/** How often the plan of a view reads the cells, with every view that it names written out. */
function scansOf(sql, name) {
  if (name === "cells") return 1;
  const [, query] = new RegExp(`VIEW ${name} AS\n([^;]*);`).exec(sql);
  const sources = [...query.matchAll(/(?:FROM|JOIN) (cells|(?:step|found)_\d+)/g)];
  return sources.reduce((sum, [, source]) => sum + scansOf(sql, source), 0);
}

test("a plan does not double with each fill", async () => {
  const names = range(12).map((at) => `c${at}`);
  const content = `${names}\n${names.map(() => 1)}\n${names.map(() => "NA")}\n`;
  const apart = names.map((column) => ({ op: "fill", method: "median", column }));
  expect(scansOf(await printed(apart, { content }), "step_12")).toBe(13);
  const chained = names.map((column, at) => ({ op: "fill", method: "mode", column, by: names.at(at - 1) }));
  expect(scansOf(await printed(chained, { content }), "step_12")).toBe(8);
});

test("the values of steps stay text", async () => {
  const text = "it's;\n`${x}` /*";
  const sql = await printed([
    { op: "replace", column: "town", values: [{ from: text, to: text }] },
    { op: "replaceText", column: "town", find: text, with: text },
    { op: "edit", by: ["id"], cells: [{ row: [text], column: "town", from: text, to: text }] },
    { op: "split", column: "town", at: text, into: [text, "rest"] },
    { op: "set", column: text, value: text },
  ]);
  expect(sql.replace(/'(?:[^'\\]|\\.)*'/g, "")).not.toMatch(/['`$]|\/\*|;(?!\n)/);
});
