import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { folderWith, recipeText } from "../testing/command.ts";

const DATA = "id,city\n1,Lima\n2,\n3,null\n4\n";
const inFolder = (files = {}) => folderWith({ "data.csv": DATA, ...files });

describe("score", () => {
  test("prints every figure as JSON, and warnings on standard error too", () => {
    const { status, stdout, stderr } = inFolder().run("score data.csv --json");
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({
      rows: 4,
      read: {
        format: "delimited",
        encoding: "utf-8",
        delimiter: ",",
        quote: '"',
        decimal: ".",
        skipRows: 0,
        headerRows: 1,
        skipFooterRows: 0,
      },
      context: "General",
      completeCells: 0.625,
      completeRows: 0.25,
      score: { mean: 0.625, stdDev: Math.sqrt(3) / 8, min: 0.5, q1: 0.5, median: 0.5, q3: 0.625, perfect: 0.25 },
      columns: [
        { name: "id", missing: 0, completeness: 1, gain: 0 },
        {
          name: "city",
          weight: 1,
          markers: expect.arrayContaining(["null"]),
          missing: 3,
          absent: 1,
          notApplicable: 0,
          completeness: 0.25,
          gain: 0.375,
        },
      ],
      warnings: [{ code: "short-rows", line: 5 }],
    });
    expect(result.score.histogram).toHaveLength(21);
    expect(result.score.histogram.filter(({ count }) => count > 0)).toEqual([
      { from: 0.5, count: 3 },
      { from: 1, count: 1 },
    ]);
    expect([status, stderr]).toEqual([0, `warning (short-rows): ${result.warnings[0].message}\n`]);
  });

  test("exits with 1 only under the minimum", () => {
    const { run } = inFolder();
    expect(run("score data.csv --min-score 0.625")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Score 62.5%"),
    });
    expect(run("score data.csv --min-score 0.63")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("under the minimum"),
    });
  });

  test("gives a file without rows no score, and fails it at any gate", () => {
    const { status, stdout } = inFolder({ "data.csv": "a,b\n" }).run("score data.csv --json --min-score 0");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      rows: 0,
      completeCells: null,
      completeRows: null,
      score: { mean: null, perfect: null },
    });
  });

  test("reads standard input and a UTF-16 recipe, and leaves no copy behind", () => {
    const recipe = recipeText({ contexts: [{ name: "A" }, { name: "B", weights: { id: 0 } }] });
    const { run, list } = folderWith({ "r.json": Buffer.from(`\uFEFF${recipe}`, "utf16le") });
    const { stdout } = run("score - --recipe r.json --context B --json", { input: DATA });
    expect(JSON.parse(stdout)).toMatchObject({ context: "B", score: { mean: 0.25 } });
    expect(list()).toEqual(["r.json"]);
  });
});

describe("preview", () => {
  test("gives cells as saved, and null for an absent one", () => {
    const { columns, rows } = JSON.parse(inFolder().run("preview data.csv --json").stdout);
    expect([columns, ...rows]).toEqual([
      ["id", "city"],
      ["1", "Lima"],
      ["2", ""],
      ["3", "null"],
      ["4", null],
    ]);
  });

  test("keeps a file's control characters from the terminal", () => {
    const { stdout } = inFolder({ "data.csv": 'id,note\n1,"\u001B[2Ja\nb"\n2,c\n' }).run("preview data.csv -n 1");
    expect(stdout).toBe("2 rows, 2 columns, comma-separated, UTF-8\n\nid  note\n1   \uFFFD[2Ja b\n");
  });

  test("ends quietly when its reader does", async () => {
    const child = inFolder({ "data.csv": "id,city\n1,Lima\n" }).start("preview data.csv");
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});

test("init prints a recipe under which the file scores the same", () => {
  const recipe = inFolder().run("init data.csv").stdout;
  expect(JSON.parse(recipe).columns).toMatchObject([
    { name: "id", type: "integer", missing: expect.arrayContaining(["NA"]) },
    { name: "city", type: "text", missing: expect.not.arrayContaining(["NA"]) },
  ]);
  const { stdout } = inFolder({ "r.json": recipe }).run("score data.csv --recipe r.json --json");
  expect(JSON.parse(stdout).score.mean).toBe(0.625);
});

test.each([
  ["score nowhere.csv", "Cannot read nowhere.csv: there is no such file"],
  ["score .", "open.csv: A quote opens"],
  ["score -", "The file is empty"],
  [
    "score open.csv",
    'line 3 and never closes. Fix that line, or read quotes as ordinary text. In a recipe: "read": {"quote":""}',
  ],
  ["score data.csv --recipe data.csv", "not valid JSON"],
  ["score data.csv --recipe zero.json", 'Every weight in context "A" is 0'],
  ["score data.csv --context Tax", 'no context "Tax"'],
  ["score data.csv --min-score 80", "from 0 to 1"],
  ["clean data.csv", "--out"],
  ["frobnicate data.csv", "unknown command"],
  ["scor data.csv", "Did you mean score? See `lacuna --help`."],
  ["data.csv", "Put a command before the file"],
  ["score data.csv --min 1", "unknown option '--min'. See `lacuna score --help`."],
  ["score *.csv", "name each, or their folder"],
])("%s exits with 2 and one plain line", (line, message) => {
  const zero = recipeText({ contexts: [{ name: "A", defaultWeight: 0 }] });
  const { status, stdout, stderr } = inFolder({ "open.csv": 'a,b\n1,2\n3,"x\n4,5\n', "zero.json": zero }).run(line);
  expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([2, "", [expect.stringContaining(message)]]);
});

test.skipIf(!existsSync("/dev/full"))("a full disk under standard output is no failed gate and no success", () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = inFolder({ "data.csv": "a,b\n1,2\n" }).run("init data.csv", {
    stdio: ["ignore", full, "pipe"],
  });
  closeSync(full);
  expect([status, stderr]).toEqual([2, "lacuna: Cannot write standard output: the disk is full.\n"]);
});

test("help is no error", () => {
  expect(inFolder().run("--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("Usage: lacuna") });
});
