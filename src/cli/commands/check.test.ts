import { mkdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";

const ORDERS = "id,zip,store\nA1,02134,N\nA2,=1+1,S\nA3,,W\nA1,98122 ,NA\n";
const ZIP = { name: "Zip", check: "pattern", column: "zip", pattern: "^[0-9]{5}$" };
const STORE = { name: "Store", check: "reference", column: "store", file: "stores.csv", key: "code" };
const STORES = "code,town\nN,Oslo\nS,Rome\nNA,Windhoek\n";

function orders(recipe, files = {}) {
  const folder = folderWith({ "a.csv": ORDERS, "r.json": recipeText(recipe), ...files });
  const check = (flags = "") => folder.run(`check a.csv --recipe r.json ${flags}`.trim());
  return { ...folder, check, json: (flags = "") => JSON.parse(check(`--json ${flags}`.trim()).stdout) };
}

test("prints each rule, and fails only for an error past its tolerance", () => {
  const lenient = [
    { ...ZIP, tolerance: 0.7 },
    { check: "present", column: "zip", level: "warning" },
  ];
  expect(orders({ rules: lenient }).check()).toMatchObject({
    status: 0,
    stdout:
      "Status  Broken  Checked  Rule\npass         2        3  Zip\nwarn         1        4  zip is present\n\n2 rules on 4 rows: 0 failed, 1 warned, 1 passed\n",
  });
  expect(orders({ rules: [ZIP] }).check().status).toBe(1);
  expect(orders({}).json()).toMatchObject({ passed: true, rules: [], warnings: [{ code: "no-rules" }] });
});

test("lists violations by row and then by rule, with formulas escaped and values as text", () => {
  const { check, read } = orders({
    key: ["id", "store"],
    rules: [ZIP, { name: "Once", check: "unique", columns: ["id"] }, { name: "Gone", check: "present", column: "tel" }],
  });
  expect(check("--violations v.csv").status).toBe(1);
  expect(read("v.csv").split("\n")).toEqual([
    "row,key,column,value,rule,message",
    ',,tel,,Gone,"The file has no column ""tel""."',
    `2,"A2, S",zip,'=1+1,Zip,"must be five digits, such as 02134"`,
    '4,"A1, NA",zip,"98122 ",Zip,"must be five digits, such as 02134"',
    '4,"A1, NA",id,A1,Once,must be unique',
    "",
  ]);
});

test.each(["json", "jsonl", "tsv", "xlsx", "parquet"])("writes the violations as %s", (format) => {
  const { check, run } = orders(
    { key: ["id"], rules: [ZIP, { check: "unique" }] },
    { "a.csv": "id,zip\n007,1.50\n007,1.50\n" },
  );
  check(`--violations v.${format}`);
  const { rows } = JSON.parse(run(`preview v.${format} --json`).stdout);
  expect(rows.map((cells) => cells.slice(0, 4).map((cell) => cell ?? ""))).toEqual([
    ["1", "007", "zip", "1.50"],
    ["2", "007", "zip", "1.50"],
    ["2", "007", "", ""],
  ]);
});

test("a repeated row is listed without a key or a column to read", () => {
  const { check, read } = orders({ rules: [{ check: "unique" }] }, { "a.csv": "a,b\n1,2\n1,2\n" });
  check("--violations v.csv");
  expect(read("v.csv")).toContain("\n2,,,,each row is unique,must be unique\n");
});

test("--after-steps checks what clean would write", () => {
  const steps = [{ op: "trim" }, { op: "dropRows", below: 1 }];
  const { json, read } = orders({ rules: [ZIP], steps });
  expect(json()).toMatchObject({ rows: 4, passed: false });
  expect(json("--after-steps --violations v.csv")).toMatchObject({ rows: 2, rules: [{ checked: 2, broken: 0 }] });
  expect(read("v.csv")).toBe("row,key,column,value,rule,message\n");
  expect(
    orders({ rules: [ZIP], steps: [{ op: "dropColumns", below: 0.9 }] }).json("--after-steps").rules,
  ).toMatchObject([{ status: "fail", fault: 'The steps drop the column "zip".' }]);
});

test("JUnit keeps a name as text, and fails a file without rows", () => {
  const { check, read } = orders({ rules: [{ ...ZIP, name: '<"\u0001&' }] }, { "a.csv": "id,zip\n" });
  expect(check("--junit j.xml").status).toBe(1);
  expect(read("j.xml")).toContain('tests="2" failures="1"');
  expect(read("j.xml")).toContain('name="&lt;&quot;\uFFFD&amp;"></testcase>');
});

test.each([
  ["stores.csv", STORES],
  ["stores.csv", STORES.replaceAll(",", ";").replace("code", "Code")],
  ["stores.csv", "code\nN\nS\nNA\n"],
  ["stores.jsonl", '{"code":"N"}\n{"code":"S"}\n{"code":"NA"}\n'],
])("a reference list %s of %j is found beside the recipe", (file, content) => {
  const { path, run } = orders({ rules: [{ ...STORE, file }] }, { [file]: content });
  mkdirSync(path("in"));
  for (const name of [file, "r.json"]) renameSync(path(name), path(`in/${name}`));
  const json = (command) => JSON.parse(run(`${command} a.csv --recipe in/r.json --json`).stdout);
  expect(json("check").rules).toMatchObject([{ checked: 4, broken: 1 }]);
  expect(json("score").columns[2].invalid).toBe(1);
});

test.each([
  [{ ...ZIP, check: "regex" }, 'in the rule "Zip"'],
  [{ check: "pattern", column: "zip", pattern: "(" }, 'in the "pattern" rule on "zip": must be a regular expression'],
  [{ name: "Low", check: "range", column: "zip", min: true }, 'in the rule "Low": must be a number or a date'],
  [{ name: "Low", check: "range", column: "zip", min: "few" }, 'The rule "Low" cannot be checked'],
  [null, "at rules[0]:"],
  [{ ...STORE, file: "gone.csv" }, 'The rule "Store" cannot be checked. Its reference file "gone.csv"'],
  [{ ...STORE, key: "cod" }, 'It has no column "cod". The closest is "code".'],
])("the rule %j is bad input", (rule, message) => {
  const { check, list } = orders({ rules: [rule] }, { "stores.csv": STORES });
  expect(check("--violations v.csv")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(list()).not.toContain("v.csv");
});

test.each(["check a.csv --violations", "clean a.csv --out", "score a.csv --summary"])(
  "%s spares a reference list",
  (line) => {
    const { run, read } = orders({ rules: [STORE] }, { "stores.csv": STORES });
    expect(run(`${line} stores.csv --recipe r.json`).status).toBe(2);
    expect(read("stores.csv")).toBe(STORES);
  },
);

test("score prints invalid cells, and warns of a rule that can find none", () => {
  const { stdout, stderr } = orders({ rules: [ZIP, { ...ZIP, column: "tel" }] }).run("score a.csv --recipe r.json");
  expect(stdout).toMatch(/2 cells are invalid[^]*Missing +Invalid[^]*zip +1 +1 +2 +75.0%/);
  expect(stderr).toContain("rule-column-absent");
});

test("publish holds a period for its invalid cells, and drops invalid rows from one that passes", () => {
  const { run, read } = orders(
    {
      rules: [STORE],
      steps: [{ op: "dropRows", below: 1 }],
      audit: { column: "at", minScore: 0.7 },
      output: { rejectReasons: true },
    },
    { "a.csv": "at,store\n2024-03-01,N\n2024-03-01,W\n2024-03-02,W\n", "stores.csv": STORES },
  );
  const { periods } = JSON.parse(run("publish a.csv --recipe r.json --to lake --json").stdout);
  expect(periods).toMatchObject([
    { score: 0.75, status: "pass" },
    { score: 0.5, status: "fail" },
  ]);
  expect(read("lake/published/2024-03-01.csv")).toBe("at,store\n2024-03-01,N\n");
  expect(read("lake/held/2024-03-01.dropped.csv")).toContain("W,2,Step 1 (drop rows): invalid store");
});
