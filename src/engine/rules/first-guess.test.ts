import { expect, test } from "vitest";
import { checkRecipe } from "../../core/recipe/parse.ts";
import { guessRule } from "../../core/rules/first-guess.ts";
import { openEngine } from "../../testing/queries.ts";

const column = (value, ...odd) => [...Array.from({ length: 60 }, (_, at) => value(at)), ...odd];
const day = (at) => `2024-03-${String((at % 28) + 1).padStart(2, "0")}`;

async function guess(values, cell) {
  const { query } = await openEngine(`x,y\n${values.map((value) => `${value},1\n`).join("")}`);
  const rule = guessRule({ column: "x", profile: (await query("profiles")).get(0), cell });
  checkRecipe({ version: 1, rules: [rule] });
  const [{ broken }] = await query("ruleVerdicts", { rules: [rule] });
  return [rule.check, broken];
}

test.each([
  ["-3", "range", (at) => at % 7],
  ["9999", "range", (at) => at % 7],
  ["-9999", "range", (at) => (at % 7) - 5],
  ["1900-01-01", "range", day],
  ["2091-01-01", "range", day],
  ["nroth", "allowed", (at) => ["north", "south"][at % 2]],
  ["nobody", "format", (at) => `user${at}@example.org`],
  ["A-1", "pattern", (at) => `AB-${100 + at}`],
  ["AB-100", "unique", (at) => `AB-${100 + at}`],
  ["7", "unique", (at) => at],
  ["lots", "type", (at) => at % 7],
])("the guess for the cell %s is a %s rule that one row breaks", async (cell, check, value) => {
  expect(await guess(column(value, cell), cell)).toEqual([check, 1]);
});

test.each([
  ["unique", (at) => `T${at}`],
  ["range", (at) => (at % 7) - 3.5],
  ["range", day],
  ["allowed", (at) => ["north", "south"][at % 2]],
  ["present", (at) => `a note about item ${at % 30}`],
])("the guess for a sound column is a %s rule that holds", async (check, value) => {
  expect(await guess(column(value))).toEqual([check, 0]);
});

test("a missing cell should be present", async () => {
  expect(await guess(column(String, ""), null)).toEqual(["present", 1]);
});
