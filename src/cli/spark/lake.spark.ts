import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { roughly } from "../../testing/scored-tables.ts";
import { jsonOf, partsIn, recordsOf, sparkSql, uriOf } from "../../testing/spark.ts";

const SALES = {
  "sales/day=2024-03-01/shop=a+b %2Fé/1.csv": "id;fee\na;1,5\nb;\n",
  "sales/day=2024-03-02/shop=__HIVE_DEFAULT_PARTITION__/1.csv": "id;fee\nc;2,5\nd\n",
};

test("at a URI, a recipe from init reads a folder as it is read here, with its folders' columns and files' names", () => {
  const { run, path, read } = folderWith({ ...SALES, "given.json": recipeText({ read: { sourceColumn: "file" } }) });
  writeFileSync(path("r.json"), run("init sales --recipe given.json").stdout);
  const { warnings: _, ...local } = jsonOf(run("clean sales --recipe r.json --out local.csv --json"));
  const found = run(`clean ${uriOf(path("sales"))} --recipe r.json --out ${uriOf(path("out"))} --json --engine spark`);
  expect(jsonOf(found)).toMatchObject(roughly(local));
  expect(recordsOf(partsIn(path("out")), ";")).toEqual(recordsOf([read("local.csv")], ";"));
  const scored = jsonOf(run(`score ${uriOf(path("sales"))} --recipe r.json --json --engine spark`));
  expect(scored.score.mean).toBeCloseTo(local.scoreBefore, 9);
});

test("folders name columns that the recipe does not know, also under a pattern", () => {
  const { run, path, list } = folderWith(SALES);
  writeFileSync(path("one.csv"), "id;fee\na;1,5\n");
  writeFileSync(path("r.json"), run("init one.csv").stdout);
  const { columns, score } = jsonOf(run("score sales --recipe r.json --json"));
  expect(jsonOf(run("score sales/day=*/*/*.csv --recipe r.json --json --engine spark"))).toMatchObject(
    roughly({ score, columns: columns.map(({ name, missing }) => ({ name, missing })) }),
  );
  expect(list().filter((name) => name.startsWith("lacuna-spark"))).toEqual([]);
});

test.each([
  ["t", "t/_delta_log/0.json", "holds a Delta table"],
  ["t/day=1", "t/.hoodie/hoodie.properties", "holds a Hudi table"],
  ["*/day=1/*.csv", "t/metadata/v1.metadata.json", "holds an Iceberg table"],
  ["t", "t/old/1.csv", "skip the files in the folder old"],
  ["t", "t/1.csv", 'do not all name the same columns: [] and ["day"]'],
  ["none", "t/1.csv", "/none."],
])("the job on %s at a URI stops beside %s", (input, file, cause) => {
  const recipe = recipeText({ read: { format: "delimited" }, columns: [{ name: "a" }, { name: "b" }] });
  const { run, path } = folderWith({ "t/day=1/1.csv": "a,b\n1,2\n", [file]: "a,b\n", "r.json": recipe });
  const { status, stderr } = run(`score ${uriOf(path(input))} --recipe r.json --engine spark`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("a table of the catalogue is read as the catalogue has it", async () => {
  const { run, path, read } = folderWith({ "r.json": recipeText({ rules: [{ check: "unique", columns: ["id"] }] }) });
  await sparkSql(`DROP DATABASE IF EXISTS eu CASCADE; CREATE DATABASE eu LOCATION 'file:${path("eu")}';
    CREATE TABLE eu.source USING parquet PARTITIONED BY (day) AS SELECT * FROM VALUES
      (1, 1.5D, named_struct('x', 'N/A', 'y', array(1)), DATE '2024-03-01'),
      (1, NULL, NULL, DATE '2024-03-02'),
      (3, 2D, named_struct('x', 'é', 'y', array(2, 3)), NULL),
      (4, 0D, NULL, DATE '2024-03-03') AS t(id, \`Net fee\`, at, day);
    ALTER TABLE eu.source DROP PARTITION (day = '2024-03-03');
    CREATE VIEW eu.twice AS SELECT a.* FROM eu.source AS a JOIN eu.source AS b ON b.id = 1;`);

  const { columns, score } = jsonOf(run("score eu/source --json"));
  expect(jsonOf(run("score --table eu.twice --json"))).toMatchObject({
    rows: 6,
    score: { mean: expect.closeTo(score.mean) },
    columns: columns.map(({ name, missing }) => ({ name, missing: 2 * missing })),
  });
  expect(jsonOf(run("check --table eu.twice --recipe r.json --json"), 1).rules).toMatchObject([{ broken: 4 }]);
  expect(run("clean --table eu.source --out eu/source --overwrite").stderr).toContain("neither the input");

  writeFileSync(path("init.json"), run("init --table `eu`.source").stdout);
  await sparkSql(run("clean --table eu.source --recipe init.json --out out --print-sql").stdout);
  jsonOf(run("clean eu/source --out local.csv --json"));
  expect(recordsOf(partsIn(path("out")))).toEqual(recordsOf([read("local.csv")]));

  writeFileSync(path("few.json"), recipeText({ columns: [{ name: "id" }, { name: "at.x" }] }));
  await expect(sparkSql(run("clean --table eu.source --recipe few.json --out few --print-sql").stdout)).rejects.toThrow(
    'the recipe lacks: ["Net fee","day"]',
  );
  expect(run("score --table eu.none").stderr).toMatch(/none.* (cannot be|not) found|not found.*none/);
});
