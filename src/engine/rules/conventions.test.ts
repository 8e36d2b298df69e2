import { expect, test } from "vitest";
import { guessesOf } from "../../core/rules/report.ts";
import { openEngine } from "../../testing/queries.ts";

const EUROPEAN = "price;day\n1,5;03/04/2024\n1.125,00;13/04/2024\n2,25;04/03/2024\n";
const AMERICAN = "ordered,shipped\n03/14/2024,04/01/2024\n03/02/2024,03/05/2024\n02/20/2024,03/01/2024\n";
const IDS = "a,b\n1234567890123456789,1234567890123456788\n1234567890123456701,1234567890123456701\n";

async function check(text, rule, settings = {}) {
  const { query } = await openEngine(text, { rules: [rule], ...settings });
  return query("checkReport");
}

test.each([
  ["price", ["1.5", "2.25", "1125"], 0],
  ["price", ["1.5", "2.25", "1.125"], 1],
  ["price", ["1.125"], 2],
  ["price", ["1,50", "1.125"], 1],
  ["day", ["04/03/2024", "04/13/2024", "03/04/2024"], 0],
  ["day", ["03/04/2024", "12/25/2024", "04/13/2024"], 1],
  ["day", ["03/04/2024"], 2],
  ["day", ["2024-04-03", "2024-04-13"], 1],
])("%s in the list %j is broken %i times", async (column, values, broken) => {
  const { query } = await openEngine(EUROPEAN, { read: { delimiter: ";" } });
  await query("setReference", { file: "list.csv", key: "k", values });
  const rules = [
    { check: "allowed", column, values },
    { check: "reference", column, file: "list.csv", key: "k" },
  ];
  expect(await query("ruleVerdicts", { rules })).toMatchObject([
    { checked: 3, broken },
    { checked: 3, broken },
  ]);
});

test.each([
  [{ check: "compare", column: "a", is: "=", other: "b" }, 1],
  [{ check: "compare", column: "a", is: ">", other: "b" }, 1],
  [{ check: "allowed", column: "a", values: ["1234567890123456788", "1234567890123456701"] }, 1],
])("every digit of a long number counts in %j", async (rule, broken) => {
  for (const columns of [[], [{ name: "a", type: "integer" }]])
    expect((await check(IDS, rule, { columns })).rules[0].broken).toBe(broken);
});

test("dates that read either way take the order of the column that they are compared with", async () => {
  const rule = { check: "compare", column: "shipped", is: ">=", other: "ordered" };
  for (const columns of [[], [{ name: "ordered", dateFormat: "month-first" }]]) {
    const report = await check(AMERICAN, rule, { columns });
    expect([report.rules[0].broken, guessesOf(report)]).toEqual([0, []]);
  }
});

test("a count that rests on a guessed order of dates says so", async () => {
  const rule = { check: "range", column: "shipped", min: "2024-03" };
  expect(guessesOf(await check(AMERICAN, rule))).toEqual([
    { code: "date-order", message: expect.stringContaining('"shipped" can be read either way') },
  ]);
  const settled = await check(AMERICAN, rule, { columns: [{ name: "shipped", dateFormat: "month-first" }] });
  expect([settled.passed, guessesOf(settled)]).toEqual([true, []]);
  expect(guessesOf(await check(AMERICAN, { check: "type", column: "shipped", type: "date" }))).toEqual([]);
});
