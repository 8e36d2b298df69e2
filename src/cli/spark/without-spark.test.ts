import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { onPosix } from "../../testing/platform.ts";

const SMALL = "id,a\n1,x\n2,\n";
const LISTED = { read: { format: "delimited" }, columns: [{ name: "id" }, { name: "a" }] };

/** With a stand-in for spark-sql that runs this shell text, or with no Spark at all. */
function folderWithSpark(files, script?) {
  const folder = folderWith({ "a.csv": SMALL, ...files });
  if (script) {
    mkdirSync(folder.path("bin"));
    writeFileSync(folder.path("bin/spark-sql"), `#!/bin/sh\n${script}\n`);
    chmodSync(folder.path("bin/spark-sql"), 0o755);
  }
  const env = { ...process.env, TMPDIR: folder.path("."), SPARK_HOME: folder.path(".") };
  return { ...folder, run: (line) => folder.run(line, { env }) };
}

test.runIf(onPosix).each([
  [
    "clean a.csv --out o",
    {
      steps: [
        { op: "dropColumns", below: 0.5 },
        { op: "fill", column: "a", method: "linear" },
      ],
    },
    'step 2 (fill "a" by linear)',
  ],
  [
    "clean a.csv --out o",
    {
      steps: [
        { op: "dropColumns", below: 0.5 },
        { op: "fill", column: "a", method: "lookup", by: "zz" },
      ],
    },
    'no column "zz"',
  ],
  [
    "clean a.csv --out o",
    {
      steps: [
        { op: "dropColumns", below: 0.5 },
        { op: "trim", columns: ["zz"] },
      ],
    },
    'Step 2 (trim "zz") cannot run',
  ],
  ["score a.csv", { read: { skipFooterRows: 1 } }, "read.skipFooterRows 1"],
  ["score titled.csv", {}, "read.skipRows 2"],
  ["score array.json", {}, 'read.format "json"'],
  ["score a.csv --by a", {}, "--by"],
  ["clean a.csv --out o --changes c.csv", {}, "--changes"],
  ["clean a.csv --out o --rejected o/bad", {}, "--rejected must be neither --out"],
  ["clean a.csv --out o --rejected a.csv --overwrite", {}, "--rejected must be neither the input"],
  ["clean a.csv --out o --rejected bin", {}, "is left as it is"],
  ["clean a.csv --out o.parquet", { output: { plainNumbers: true } }, "output.plainNumbers"],
  ["clean a.csv --out o.xlsx", {}, "output as .xlsx"],
  ["clean a.csv --out bin", {}, "is left as it is"],
  ["clean a.csv --out bin --overwrite", {}, "not just a folder of part files"],
  ["clean a.csv --out . --overwrite", {}, "nor around it"],
  ["clean s/day=* --out s/day=1 --overwrite", LISTED, "--out must be neither the input"],
  ["clean s3a://b/{x,y}/*.csv --out s3a://b/y --overwrite", LISTED, "nor around it"],
  ["score hdfs://cluster/sales", {}, "the recipe must give its format"],
])("%s under %j is refused before any job", (line, settings, cause) => {
  const files = { "r.json": recipeText(settings), "titled.csv": `Sales report\n\n${SMALL}`, "array.json": '[{"a":1}]' };
  const { run, list } = folderWithSpark(files, "touch started");
  const { status, stderr } = run(`${line} --recipe r.json --engine spark`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(list()).not.toContain("started");
});

test("a folder whose files have other columns is refused", () => {
  const { run, path } = folderWithSpark({});
  mkdirSync(path("in"));
  writeFileSync(path("in/1.csv"), SMALL);
  writeFileSync(path("in/2.csv"), "a,id\nx,1\n");
  expect(run("score in --engine spark").stderr).toContain("2.csv has other columns");
});

test("no Spark is named, and SQL is printed all the same", () => {
  const { run } = folderWithSpark({ "r.json": recipeText({ missing: ["${env:HOME}", "o'clock\n--"] }) });
  expect(run("score a.csv --engine spark")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("has no bin/spark-sql"),
  });
  expect(run("score a.csv --recipe r.json --print-sql").stdout).toContain(
    String.raw`'\u0024{env:HOME}', 'o\'clock\n--'`,
  );
});

test.runIf(onPosix)("arguments reach Spark as they are, and a failure names its cause and log", () => {
  const { run, read } = folderWithSpark(
    {},
    'printf "%s\\n" "$@" > arguments; echo "[PATH_NOT_FOUND] Gone." >&2; exit 1',
  );
  const { status, stderr } = run("score a.csv --engine spark --master local[*] --conf a=$(id);b");
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/failed\. \[PATH_NOT_FOUND\] Gone\. The log is .*spark\.log\n$/),
  ]);
  expect(read("arguments")).toMatch(/--master\nlocal\[\*\]\n[^]*--conf\na=\$\(id\);b\n/);
});

test.runIf(onPosix)("a warning about the header does not hide the cause of a failure", () => {
  const log =
    "WARN CSVHeaderChecker: CSV header does not conform to the schema.\nExpected: c1_id but found: id\njava.lang.OutOfMemoryError: Java heap space";
  const { run } = folderWithSpark({}, `echo "${log}" >&2; exit 1`);
  expect(run("score a.csv --engine spark").stderr).toContain("Spark ran out of memory");
});

test.runIf(onPosix).each([
  ["Error in query: Undefined function: 'raise_error'. This function is neither", "needs Spark 3.3 or later."],
  [
    "java.lang.RuntimeException: Lacuna: This job needs Spark 3.3 or later, and this is 3.2.1.",
    "this is 3.2.1. The log",
  ],
  ["Error in query: Table or view not found: sales;\n+- Unresolved", "failed. Table or view not found: sales"],
])("an older Spark's %j is understood", (log, cause) => {
  const { run } = folderWithSpark({ log }, "cat log >&2; exit 1");
  expect(run("score a.csv --engine spark").stderr).toContain(cause);
});

test("Spark's options need Spark", () => {
  expect(folderWithSpark({}).run("score a.csv --master yarn").stderr).toContain("--master needs --engine spark");
});
