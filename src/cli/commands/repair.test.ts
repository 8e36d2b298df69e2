import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { range } from "../../testing/property.ts";

const DATA = "id,who\n1, Ann Lee\n2,Bo\n2,Bo\n";
const SPLIT = { op: "split", column: "who", at: " ", into: ["first", "last"] };
const CLEAN = "clean in.csv --recipe r.json --out out.csv";

test("clean says what each step did", () => {
  const steps = [{ op: "trim" }, SPLIT, { op: "dropDuplicates" }, { op: "rename", column: "id", to: "key" }];
  const { run, read } = folderWith({ "in.csv": DATA, "r.json": recipeText({ steps }) });
  const { stdout } = run(CLEAN);
  expect(stdout).toContain(
    [
      "Step 1 (trim every column) changed 1 cell",
      'Step 2 (split "who" into "first" and "last") changed 4 cells',
      "Step 3 (drop duplicates) dropped 1 row",
      "Kept 2 of 3 rows in out.csv",
      "Changed 4 cells",
    ].join("\n"),
  );
  expect(read("out.csv")).toBe("key,first,last\n1,Ann,Lee\n2,Bo,\n");
});

test.each([
  { op: "replaceText", column: "who", find: "^(a+)+$", with: "", regex: true },
  { op: "split", column: "who", pattern: "^(a+)+$", into: ["x", "y"] },
])("a slow regular expression stops $op, and nothing is written", (step) => {
  const { run, list } = folderWith({
    "in.csv": `id,who\n1,${"a".repeat(60)}b\n`,
    "r.json": recipeText({ steps: [step] }),
  });
  expect(run(CLEAN)).toMatchObject({ status: 2, stderr: expect.stringMatching(/Step 1 .* cannot run/) });
  expect(list()).toEqual(["in.csv", "r.json"]);
});

test("publish finds periods by a column's name in the file, and writes its new name", () => {
  const rows = range(3, 13).flatMap((day) => range(4).map((row) => `${day}/01/2024,A B${row % 3}\n`));
  const steps = [
    { op: "convert", column: "at", to: "date" },
    { op: "rename", column: "at", to: "day" },
    SPLIT,
    { op: "dropDuplicates" },
  ];
  const { run, read } = folderWith({
    "in.csv": `at,who\n${rows.join("")}`,
    "r.json": recipeText({ steps, audit: { column: "at" } }),
  });
  const { status, stderr } = run("publish in.csv --recipe r.json --to feed --as-of 2024-01-16");
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("dropped")]);
  expect(read("feed/published/2024-01-14.csv")).toBe(
    `day,first,last\n${range(3)
      .map((row) => `2024-01-14,A,B${row}\n`)
      .join("")}`,
  );
});

test("init keeps the steps, and the weights of the columns that they make", () => {
  const settings = { steps: [SPLIT], contexts: [{ name: "A", weights: { last: 2 } }] };
  const { stdout, stderr } = folderWith({ "in.csv": DATA, "r.json": recipeText(settings) }).run(
    "init in.csv --recipe r.json",
  );
  expect([JSON.parse(stdout), stderr]).toMatchObject([settings, ""]);
});
