import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";

test("one package serves each file that it names, and a minimum gates them", () => {
  const resource = (path, type) => ({
    path,
    schema: { fields: [{ name: "id" }, { name: "fee", type }], missingValues: ["-9"] },
  });
  const { run } = folderWith({
    "a.csv": "id,fee\nx,1.5\n",
    "b.csv": "id,fee\nx,1.5\ny,-9\n",
    "p.json": JSON.stringify({ resources: [resource("data/b.csv", "integer"), resource("data/a.csv", "number")] }),
  });
  const { stdout, stderr, status } = run("scorecard a.csv b.csv --metadata p.json --json --min-overall 0.4");
  expect(JSON.parse(stdout).datasets).toMatchObject([
    { compliance: { standardColumns: 1 }, completeness: { cells: 1 } },
    { compliance: { standardColumns: 0 }, completeness: { cells: 0.75 } },
  ]);
  expect([status, stderr]).toEqual([1, "Under the minimum of 0.4: b.csv\n"]);
});

test.each([
  ["beside the package", "sales.csv", "shops.csv", [1, 1], []],
  ["among the inputs", "sales.csv shops.csv", "data/shops.csv", [1, 1], []],
  ["nowhere", "sales.csv", "data/shops.csv", [1, null], [expect.stringMatching(/not checked.*data.shops\.csv/)]],
])("a package's keys are checked, with the other table %s", (_, inputs, path, breaches, messages) => {
  const schema = {
    fields: [{ name: "id" }, { name: "shop" }],
    primaryKey: ["id"],
    foreignKeys: [{ fields: "shop", reference: { resource: "shops", fields: "code" } }],
  };
  const { run } = folderWith({
    "sales.csv": "id,shop\n1,N\n2,W\n2,S\n",
    "shops.csv": "code,town\nN,Oslo\nS,Rome\n",
    "p.json": JSON.stringify({
      resources: [
        { path: "sales.csv", schema },
        { name: "shops", path },
      ],
    }),
  });
  const [{ columns, warnings, score }] = JSON.parse(
    run(`scorecard ${inputs} --metadata p.json --json`).stdout,
  ).datasets;
  expect(columns.map((column) => column.breaches)).toEqual(breaches);
  expect(warnings.map(({ message }) => message)).toEqual(messages);
  expect(score.mean).toBe(1);
});

test("a slow pattern is stopped, and no report is left", () => {
  const { run, list } = folderWith({
    "a.csv": `id,v\n1,${"a".repeat(60)}!\n`,
    "r.json": recipeText({ columns: [{ name: "v", pattern: "^(a+)+\\1$" }] }),
  });
  const { stderr, status } = run("scorecard a.csv --recipe r.json --html out.html");
  expect([status, list()]).toEqual([2, ["a.csv", "r.json"]]);
  expect(stderr).toMatch(/"v" cannot be judged.*was stopped/);
});

test.each([
  ["a.csv --html a.csv", "the same file"],
  ["a.csv --metadata a.csv", "not valid JSON"],
  ["a.csv --metadata a.csv --metadata a.csv", "2 --metadata files for 1 data file"],
])("scorecard %s is refused", (line, cause) => {
  const { stderr, status } = folderWith({ "a.csv": "id\n1\n" }).run(`scorecard ${line}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
