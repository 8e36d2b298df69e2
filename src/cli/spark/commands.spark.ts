import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { RETAIL_RECIPE, retailCsv } from "../../core/samples/retail.ts";
import { folderWith, recipeText } from "../../testing/command.ts";
import { roughly } from "../../testing/scored-tables.ts";
import { jsonOf, partsIn, recordsOf } from "../../testing/spark.ts";

const SPARK = "--engine spark";

const RECIPE = recipeText({
  contexts: RETAIL_RECIPE.contexts.toReversed(),
  steps: [
    { op: "trim" },
    { op: "fill", column: "zip_code", method: "lookup", by: ["store_id"] },
    { op: "dropRows", below: 0.9 },
  ],
  audit: { column: "timestamp", every: "day" },
  output: { scoreColumns: true, flagFilled: true },
});

test("Spark reads a folder of Parquet files as the local engine reads them joined", () => {
  const csv = retailCsv()
    .replace(/(?<=\d) (?=\d)/g, "T")
    .replaceAll(",C00", ",\u200BC00");
  const [header, ...lines] = csv.trim().split("\n");
  const { run, path, read } = folderWith({ "all.csv": csv, "r.json": RECIPE });
  mkdirSync(path("in[1]"));
  for (const part of [0, 1, 2]) {
    writeFileSync(path("part.csv"), `${[header, ...lines.filter((_, at) => at % 3 === part)].join("\n")}\n`);
    run(`clean part.csv --out in[1]/${part}.parquet`);
  }
  run(`clean all.csv --out joined.parquet`);

  const { warnings: _, ...local } = jsonOf(run(`score joined.parquet --recipe r.json --json --summary local.json`));
  expect(jsonOf(run(`score in[1] --recipe r.json --json --summary spark.json ${SPARK}`))).toMatchObject(roughly(local));
  expect(read("spark.json")).toBe(read("local.json"));

  const { warnings: __, ...cleaned } = jsonOf(run(`clean joined.parquet --recipe r.json --json --out local.csv`));
  expect(cleaned.changed).toBeGreaterThan(0);
  expect(jsonOf(run(`clean in[1] --recipe r.json --json --out parts ${SPARK}`))).toMatchObject(roughly(cleaned));
  expect(recordsOf(partsIn(path("parts")))).toEqual(recordsOf([read("local.csv")]));
});

const SMALL = "id,a,b\n1,x,\n2,,\n3,x,\n4,x,y\n";

test("past the most patterns Spark scores, and a summary needs columns left out", () => {
  const { run, list } = folderWith({ "a.csv": SMALL });
  const { warnings, ...found } = jsonOf(run(`score a.csv --json --max-patterns 2 ${SPARK}`));
  expect({ ...found, warnings: [] }).toEqual(roughly(jsonOf(run("score a.csv --json"))));
  expect(warnings[0].code).toBe("scored-in-spark");
  expect(run(`score a.csv --max-patterns 2 --summary s.json ${SPARK}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--leave-out"),
  });
  expect(list()).not.toContain("s.json");
  expect(
    jsonOf(run(`score a.csv --json --max-patterns 2 --summary s.json --leave-out b --single-line ${SPARK}`)).score.mean,
  ).toBe(7 / 8);
});

test("columns are judged on all the data, folders name columns, and --overwrite replaces parts", () => {
  const { run, path } = folderWith({ "r.json": recipeText({ steps: [{ op: "dropColumns", below: 0.5 }] }) });
  for (const folder of ["in/shop=007", "in/shop=é", "out"]) mkdirSync(path(folder), { recursive: true });
  writeFileSync(path("in/shop=007/a.csv.gz"), gzipSync(SMALL));
  writeFileSync(path("in/shop=é/a.csv"), "id,a,b\n5,x,y\n");
  writeFileSync(path("out/part-old.csv"), "old\n");
  expect(jsonOf(run(`clean in --recipe r.json --out out --overwrite --json ${SPARK}`)).droppedColumns).toEqual(["b"]);
  expect(recordsOf(partsIn(path("out")))).toEqual(recordsOf(["id,a,shop\n1,x,007\n2,,007\n3,x,007\n4,x,007\n5,x,é\n"]));
});

test.each([
  ["id", "b"],
  ["id", "it's"],
])("input that is not sampled takes the columns %s, a and %s from the recipe, and checks them", (first, last) => {
  const columns = (...names) => recipeText({ columns: names.map((name) => ({ name })) });
  const { run } = folderWith({
    "a.csv": `\uFEFF${SMALL.replace("b", last)}`,
    "right.json": columns(first, "a", last),
    "wrong.json": columns(first, last, "a"),
  });
  expect(jsonOf(run(`score *.csv --recipe right.json --json ${SPARK}`)).completeCells).toBe(8 / 12);
  expect(run(`score *.csv --recipe wrong.json ${SPARK}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the recipe's order"),
  });
});

test.each([
  ["a.csv", `${SMALL}5,x,y,lost\n`, "more cells than the header"],
  ["*.jsonl", '{"id":1}\n{"id":2,"late":3}\n', 'not among the columns: "late"'],
])("a job that would lose cells of %s fails, names its log and leaves no result", (name, content, cause) => {
  const { run, path, list } = folderWith({
    [name.replace("*", "a")]: content,
    "r.json": recipeText({ columns: [{ name: "id" }] }),
  });
  const { status, stderr } = run(`clean ${name} --recipe r.json --out out ${SPARK}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(list().filter((each) => /^out|\.part/.test(each))).toEqual([]);
  expect(readdirSync(path(/lacuna-spark-\w+/.exec(stderr)[0]))).toContain("spark.log");
});

const ownSpark = (folder, extra) => ({
  env: { ...process.env, TMPDIR: folder, SPARK_HOME: process.env.LACUNA_SPARK_HOME, ...extra },
});

test("a Spark of its own takes the master and the settings, and leaves nothing behind", () => {
  const { run, path, list } = folderWith({ "é.csv": SMALL });
  const line = `score é.csv --json ${SPARK} --master local[1] --conf spark.ui.enabled=false`;
  expect(jsonOf(run(line, ownSpark(path("."), { LC_ALL: "C" }))).completeCells).toBe(8 / 12);
  expect(list()).toEqual(["é.csv"]);
});

test("without Java it says so", () => {
  const { run, path } = folderWith({ "a.csv": SMALL });
  const { status, stderr } = run(`score a.csv ${SPARK}`, ownSpark(path("."), { JAVA_HOME: path("none") }));
  expect([status, stderr]).toEqual([2, expect.stringContaining("Spark needs Java")]);
});
