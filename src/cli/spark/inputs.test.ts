import { expect, test } from "vitest";
import { columnPaths, tableName } from "../../spark/table.ts";
import { folderWith, recipeText } from "../../testing/command.ts";
import { prepare } from "./prepare.ts";
import { commandLine, findSparkSql } from "./program.ts";

const SMALL = "id,a\n1,x\n2,\n";

function prepared(input, files, settings = {}) {
  const { path } = folderWith({ ...files, "r.json": recipeText(settings) });
  return prepare(path(input), { recipe: path("r.json") });
}

const DELTA = { "t/_delta_log/0.json": "{}", "t/day=1/1.csv": SMALL };
const ICEBERG = { "t/metadata/v1.metadata.json": "{}", "t/data/1.csv": SMALL };
const ALIASED = { columns: [{ name: "a", aliases: ["b"] }] };

test.each([
  ["t", DELTA, {}, /a Delta table.*--table/],
  ["t/day=1", DELTA, {}, "a Delta table"],
  ["t/day=*/*.csv", DELTA, {}, "a Delta table"],
  [".", DELTA, {}, "a Delta table"],
  ["t/data", ICEBERG, {}, "an Iceberg table"],
  ["t", { "t/.hoodie/hoodie.properties": "", "t/1.csv": SMALL }, {}, "a Hudi table"],
  ["t", { "t/day=1/1.csv": SMALL, "t/2.csv": SMALL }, {}, "folders that name different columns"],
  ["t", { "t/eu/day=1/1.csv": SMALL }, {}, "among folders that do not"],
  ["t", { "t/day=1/a=x/1.csv": SMALL }, {}, '"a" both in the files and'],
  ["t", { "t/1.csv": SMALL, "t/2.csv": SMALL.replaceAll(",", ";") }, {}, "another delimiter"],
  ["1.csv", { "1.csv": SMALL }, { read: { files: { "1.csv": { skipRows: 1 } } } }, "read.files"],
  ["1.jsonl", { "1.jsonl": '{"b":1}\n' }, ALIASED, 'the aliases of the column "a"'],
  ["*.csv", { "1.csv": SMALL }, ALIASED, 'the aliases of the column "a"'],
])("%s among %j under %j is refused", (input, files, settings, cause) =>
  expect(prepared(input, files, settings)).rejects.toThrow(cause),
);

test("aliases line CSV files up, and a file's own column wins over its folder's", async () => {
  const files = { "t/id=1/1.csv": SMALL.replace("a", "b"), "t/id=2/1.csv": SMALL.replace("id", "ID") };
  expect((await prepared("t", files, ALIASED)).source).toMatchObject({
    columns: [{ name: "id" }, { name: "a" }],
    partitions: [],
    isRecursive: true,
  });
});

test("init notes how the sample was read for a URI, and its recipe still fits a file that is saved another way", () => {
  const sample = folderWith({ "t/day=1/1.csv": "id;fee\n1;2,5\n2;\n" }).run("init t").stdout;
  expect(JSON.parse(sample).read).toEqual({
    detected: { format: "delimited", delimiter: ";", decimal: ",", partitions: ["day"] },
  });
  const { run } = folderWith({ "r.json": sample, "next.csv": "id,fee,day\n1,2.5,1\n" });
  expect(JSON.parse(run("score next.csv --recipe r.json --json").stdout).score.mean).toBe(1);
  const { stdout } = run("clean s3a://lake/t/day=7 --recipe r.json --out s3a://lake/out --print-sql");
  expect(stdout).toMatch(/basePath 's3a:\/\/lake\/t\/'[^]*sep ';'[^]*allowNonEmptyLocationInCTAS = false/);
});

test("only names that differ in nothing but letter case make the script case sensitive", () => {
  const { run } = folderWith({ "a.csv": SMALL, "b.csv": "a,A\n1,2\n" });
  expect(["a", "b"].map((name) => run(`score ${name}.csv --print-sql`).stdout.includes("caseSensitive"))).toEqual([
    false,
    true,
  ]);
});

test.each([
  ["score", "missing required argument"],
  ["score a.csv --table t", "not both"],
  ["score --table t --engine local", "--table needs --engine spark"],
  ["score --table t --print-sql", "lacuna init --table"],
])("%s is refused", (line, cause) =>
  expect(folderWith({}).run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) }),
);

test("a table's name is quoted, or else refused", () => {
  expect(tableName("lake.`e.u`.año 2024")).toBe("`lake`.`e.u`.`año 2024`");
  for (const name of ["", "a..b", "a`b", "`a;b`", "a'", "${x}", "a--b", "a\nb"])
    expect(() => tableName(name)).toThrow("--table takes a name");
});

test("a table's type gives the paths of its columns", () =>
  expect(
    columnPaths(
      "struct<a, b:decimal(10,2),c:struct<d:e:map<string,struct<x:int>>,f:interval day to second>,g:array<array<int>>,h:string collate UTF8_LCASE>",
    ),
  ).toEqual([["a, b"], ["c", "d:e"], ["c", "f"], ["g"], ["h"]]));

test("on Windows the batch file is found, and gets no argument that a shell would act on", () => {
  const { path } = folderWith({ "bin/spark-sql": "" });
  expect(() => findSparkSql({ SPARK_HOME: path(".") }, "win32")).toThrow("has no bin/spark-sql.cmd");
  expect(commandLine("C:\\My Spark\\spark-sql.cmd", ["local[*]", "a=D:\\"])[1].at(-1)).toBe(
    String.raw`""C:\My Spark\spark-sql.cmd" "local[*]" "a=D:\\""`,
  );
  for (const value of ["a&b", "%PATH%", 'a"b', "!a!", "a\nb"])
    expect(() => commandLine("spark-sql.cmd", [value])).toThrow("cannot be passed");
});
