import { expect, test } from "vitest";
import { sampleRows } from "../../core/rows/sample.ts";
import { describeRule } from "../../core/rules/wording.ts";
import { range, seededRandom } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";

const HEADER = "id,order,placed,status,zip,email,qty,weight,amount,balance,batch,note";
const NAMES = HEADER.split(",");

/** Ids, dates, the balance and the batch move on with the rows, and the ids gain a digit in the second half. */
function orders(seed, count = 600) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  let balance = 5000;
  return range(count).map((row) => [
    9600 + row,
    `ORD-${99_600 + row}`,
    new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10),
    ["new", "paid", "sent"][below(3)],
    String(below(100_000)).padStart(5, "0"),
    `user${below(500)}@example.org`,
    1 + below(6),
    (50 + 10 * (random() + random())).toFixed(1),
    Math.exp(4 * (random() + random())).toFixed(2),
    (balance += below(200) - 90),
    `week ${"abcdef"[Math.floor(row / 100)]}`,
    random() < 0.3 ? "" : ["Call first", "leave at the door", "Ring 2x"][below(3)] + "!".repeat(below(9)),
  ]);
}

const suggested = async (rows, settings?) => (await openEngine(csvOf(HEADER, rows), settings)).query("suggestedRules");

async function failing(rules, rows) {
  const verdicts = await (await openEngine(csvOf(HEADER, rows))).query("ruleVerdicts", { rules });
  return rules.filter((_, at) => verdicts[at].status !== "pass");
}

test.each(range(8, 1))("rules from one half pass on the other (seed %i)", async (seed) => {
  const rows = orders(seed);
  const halves = [rows.slice(0, 300), rows.slice(300)];
  const alternate = [0, 1].map((odd) => rows.filter((_, row) => row % 2 === odd));
  for (const [learned, other] of [halves, halves.toReversed(), alternate])
    expect((await failing(await suggested(learned), other)).map(describeRule)).toEqual([]);
});

test.each([
  ["id", 9900, "unique"],
  ["id", "", "present"],
  ["order", "ORD 99999", "pattern"],
  ["placed", "1900-01-01", "range"],
  ["placed", "2024-13-45", "type"],
  ["status", "payed", "allowed"],
  ["zip", "2134", "pattern"],
  ["email", "user at example.org", "format"],
  ["qty", 1.5, "type"],
  ["qty", -1, "range"],
  ["weight", 600, "range"],
  ["amount", 2_000_000, "range"],
])("catches %s = %j", async (column, value, check) => {
  const rows = orders(1);
  rows[400][NAMES.indexOf(column)] = value;
  const caught = await failing(await suggested(rows.slice(0, 300)), rows.slice(300));
  expect(caught.map((rule) => rule.check)).toContain(check);
});

test("suggests nothing that a row outside the sample breaks, or that the recipe has", async () => {
  const rows = orders(1, 12_000);
  rows[sampleRows(12_000, 5000).findIndex((row, at) => row !== at)][4] = "2134";
  const sentences = (await suggested(rows, { rules: [{ check: "allowed", column: "status", values: [] }] })).map(
    describeRule,
  );
  expect(sentences).toContain("id is unique");
  expect(sentences.filter((sentence) => /^(zip|status) is (?!present)/.test(sentence))).toEqual([]);
});

test("a few rows show too little", async () => {
  expect(await suggested([])).toEqual([]);
  expect(await suggested(orders(1, 3))).toEqual([]);
});
