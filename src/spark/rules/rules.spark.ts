import { mkdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { expectAgreement, fill, lookUp, quotedCell } from "../../testing/spark-agreement.ts";
import { jsonOf } from "../../testing/spark.ts";

const seed = Number(process.env.LACUNA_SEED ?? 1);
const effort = Number(process.env.LACUNA_EFFORT ?? 1);

/** Each column's usual values, and then its rare ones. */
const COLUMNS = {
  id: ["A1|A2|A3|A4|A5|A6|a1| A1", "|N/A|A1\u200B|😀"],
  town: ["Oslo|Oslo|Zürich|Bern", " Oslo |ZURICH||O  slo|it's ${x}"],
  price: ["1,5|10|10,0|1.234,50|-3|7 €", "|lots|5 kg|NaN|9007199254740993"],
  cost: ["1,5|2|10|12", "|9007199254740992|-0"],
  ordered: ["13/03/2024|01/03/2024|02/03/2024 10:30|2024-03-31 12:00", "|soon|31/02/2024"],
  shipped: ["02/03/2024|03/04/2024|01/03/2024", "| 02/03/2024 09:00"],
  paid: ["yes|no|TRUE", "|maybe"],
};
const row = fc.tuple(
  ...Object.values(COLUMNS).map((lists) =>
    fc.oneof(...lists.map((list, at) => ({ arbitrary: fc.constantFrom(...list.split("|")), weight: at ? 1 : 9 }))),
  ),
);
const HEADER = `${Object.keys(COLUMNS).join(";")}\n`;
const linesOf = (rows: string[][]) => rows.map((cells) => `${cells.map(quotedCell).join(";")}\n`).join("");
const table = fc.array(row, { minLength: 80, maxLength: 120 }).map((rows) => [...rows, ...rows.slice(3, 9)]);

const CHECKS = [
  { check: "present", column: "town" },
  { check: "type", column: "price", type: "integer" },
  { check: "type", column: "paid", type: "boolean" },
  { check: "format", column: "ordered", format: "iso-date" },
  { check: "range", column: "price", min: 0, max: "1.000,5" },
  { check: "range", column: "ordered", min: "2024-03-02", max: "2024-03-31" },
  { check: "length", column: "id", min: 2, max: 2 },
  { check: "pattern", column: "town", pattern: String.raw`^\p{Lu}\p{Ll}+$` },
  { check: "allowed", column: "price", values: [10, "1.5", "lots", "9007199254740993"] },
  { check: "allowed", column: "paid", values: [true, "maybe"] },
  { check: "compare", column: "price", is: ">", other: "cost" },
  { check: "compare", column: "shipped", is: ">=", other: "ordered" },
  { check: "compare", column: "id", is: "<", other: "town" },
  { check: "unique", columns: ["id", "town"] },
  { check: "unique" },
  { check: "consistent", column: "town", by: ["id"] },
  { check: "present", column: "gone" },
];
const CONDITIONS = [
  { column: "town", contains: "zur" },
  { column: "town", notIn: ["Bern"], matches: "^.[a-z]" },
  { column: "cost", in: [0, 2, "10,0"] },
  { column: "cost", min: 2 },
  { column: "price", notIn: Array.from({ length: 1500 }, (_, at) => at / 2) },
  { column: "paid", present: false },
];
const rule = fc
  .tuple(
    fc.constantFrom(...CHECKS),
    fc.record(
      {
        where: fc.subarray(CONDITIONS, { maxLength: 1 }),
        level: fc.constantFrom("error", "error", "warning"),
        tolerance: fc.constant(0.3),
      },
      { requiredKeys: [] },
    ),
  )
  .map(([check, settings]) => ({ ...check, ...settings }));
const STEPS = [
  { op: "trim", inner: true },
  { op: "dropRows", below: 0.7 },
  { op: "dropRows", maxMissing: 0 },
  { op: "dropRows", where: [{ column: "cost", valid: false }] },
  { op: "set", column: "price", value: null, where: [{ column: "price", valid: false }] },
  { op: "dropDuplicates", columns: ["id", "cost"], keep: "best" },
  { op: "rename", column: "paid", to: "settled" },
  { op: "convert", column: "ordered", to: "date" },
  { op: "case", column: "town", to: "title" },
  fill("price", -1),
  lookUp("town", ["id", "cost"]),
];
const READ = { delimiter: ";", decimal: "," };

test("generated rules give the local scores, summaries and cleaned rows", async () => {
  const recipe = fc.record({
    rules: fc.array(rule, { minLength: 4, maxLength: 5 }),
    steps: fc.shuffledSubarray(STEPS, { minLength: 3, maxLength: 4 }),
    contexts: fc.constant([{ name: "all", weights: { price: 3 }, required: ["shipped"] }]),
    audit: fc.constant({ column: "ordered" }),
    output: fc.constant({ scoreColumns: true }),
    columns: fc.constant([{ name: "cost", max: 10 }]),
    read: fc.constant(READ),
  });
  const cases = fc.sample(fc.tuple(table, recipe), { seed, numRuns: effort });
  await expectAgreement(cases.map(([rows, own]) => ({ content: HEADER + linesOf(rows), recipe: own, delimiter: ";" })));
});

/** Runs `check` with both engines on a folder of three files, and gives Spark's report. */
function expectSameCheck(recipe: object, flags = "") {
  const [rows] = fc.sample(table, { seed, numRuns: 1 });
  const list = ["Oslo", "Zürich", ...Array.from({ length: 2000 }, (_, at) => `town ${at}`)];
  const { path, run, read } = folderWith({
    "all.csv": HEADER + linesOf(rows!),
    "towns.csv": `name\n${list.join("\n")}\n`,
    "r.json": recipeText({ read: READ, key: ["id", "lost"], ...recipe }),
  });
  mkdirSync(path("parts"));
  // Spark reads the largest file first.
  for (const [at, [start, end]] of [[0, 10], [10, 70], [70]].entries())
    writeFileSync(path(`parts/${at}.csv`), HEADER + linesOf(rows!.slice(start, end)));
  const check = (input: string, name: string) =>
    jsonOf(run(`check ${input} --recipe r.json --json --violations ${name}.csv --junit ${name}.xml${flags}`), 1);
  const [local, spark] = [check("all.csv", "local"), check("parts --engine spark", "spark")];
  expect.soft(spark).toEqual(local);
  expect.soft(read("spark.csv")).toBe(read("local.csv"));
  expect.soft(read("spark.xml")).toBe(read("local.xml").replaceAll("all.csv", "parts"));
  return spark;
}

const REFERENCE = { check: "reference", column: "town", file: "towns.csv", key: "name" };

test("every check and condition gives the local report and violations, numbered across files", () => {
  const filtered = CONDITIONS.map((condition) => ({
    check: "unique",
    columns: ["id"],
    where: [condition],
    tolerance: 0.9,
  }));
  const columns = [{ name: "cost", max: 10, spelling: { type: "integer" } }];
  const { rules } = expectSameCheck({ rules: [...CHECKS, REFERENCE, ...filtered], columns });
  expect(rules.filter(({ broken }) => broken > 0).length).toBeGreaterThan(CHECKS.length);
});

test("--after-steps checks what the steps leave, and follows columns that they make, rename and drop", () => {
  const rules = [
    REFERENCE,
    { check: "present", column: "shipped" },
    { check: "unique" },
    { check: "consistent", column: "town", by: ["digit"] },
    { check: "range", column: "digit", max: 4 },
    { check: "range", column: "cost", min: 1.6 },
  ];
  const steps = [
    { op: "trim" },
    { op: "split", column: "id", at: "A", into: ["before", "digit"] },
    { op: "dropRows", below: 0.7 },
    { op: "rename", column: "town", to: "city" },
    { op: "dropColumns", columns: ["shipped"] },
  ];
  const areChecked = expectSameCheck({ rules, steps }, " --after-steps").rules.map((each) => each.checked > 0);
  expect(areChecked).toEqual([true, false, true, true, true, true]);
});

test("without a sample, any unit fits, and dates of unknown order stop the job", () => {
  const rules = [
    { check: "range", column: "fee", max: 5 },
    { check: "range", column: "day", max: "2024-03" },
  ];
  const recipe = (day: object) => recipeText({ rules, columns: [{ name: "fee" }, { name: "day", ...day }] });
  const { run } = folderWith({
    "a.jsonl": '{"fee":"$4","day":"03/04/2024"}\n{"fee":6,"day":"2024-03-31"}\n',
    "open.json": recipe({}),
    "told.json": recipe({ dateFormat: "month-first" }),
  });
  const check = (name: string) => run(`check *.jsonl --engine spark --json --recipe ${name}.json`);
  expect(jsonOf(check("told"), 1).rules).toMatchObject([{ broken: 1 }, { broken: 0 }]);
  expect(check("open")).toMatchObject({ status: 2, stderr: expect.stringMatching(/"day".*dateFormat.*03\/04\/2024/) });
});
