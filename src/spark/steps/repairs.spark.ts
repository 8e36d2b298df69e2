import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { folderWith, recipeText } from "../../testing/command.ts";
import { partsIn, recordsOf } from "../../testing/spark.ts";
import { expectAgreement, fill, lookUp, quotedCell } from "../../testing/spark-agreement.ts";

const output = { scoreColumns: true, flagFilled: true };
const csvOf = (columns) => {
  const lists = Object.values(columns);
  const rows = Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, row) =>
    [row, ...lists.map((cells) => quotedCell(cells[row] ?? ""))].join(),
  );
  return `${["id", ...Object.keys(columns)]}\n${rows.join("\n")}\n`;
};
const expectSame = (content, recipe, name = "csv") =>
  expectAgreement([{ content, name, recipe: { output, ...recipe } }], ["clean"]);
const replaceText = (column, find, text, regex = true) => ({ op: "replaceText", column, find, with: text, regex });
const convert = (column, to, more) => ({ op: "convert", column, to, ...more });
const learn = (method, column, by) => ({ op: "fill", method, column, by });

test("steps that respell text", () => {
  const words = [
    "women's O’NEIL-smith 2nd",
    "ΟΔΟΣ straße İ",
    "ⅰx ǆa \u{10428}\u{10428}b",
    " N/A ",
    "éa",
    "a1b22",
    "$x.y",
  ];
  const parts = ["a b  c d", "N/A", " a", "a ", "", "\u{1F642}b", "a.b|c.|d"];
  const content = csvOf({
    title: words,
    upper: words,
    lower: words,
    text: words,
    code: ["-999.0", " a ", "a", "b", "-0", "$-999", "N/A", "true"],
    at: parts,
    pattern: parts,
    mark: parts,
  });
  const values = [
    [-999, null],
    [" a ", "exact"],
    ["a", "b"],
    ["b", "a"],
    ["a", "never"],
    [0, 1.5],
    ["N/A", "x"],
    [true, "N/A"],
  ];
  return expectSame(content, {
    steps: [
      ...["title", "upper", "lower"].map((to) => ({ op: "case", column: to, to })),
      { op: "replace", column: "code", values: values.map(([from, to]) => ({ from, to })) },
      replaceText("text", "(?<digit>\\d)(\\d)?", "<$2$<digit>0$10$3$$$&\\>"),
      replaceText("text", "$x.", "$1\\", false),
      { op: "split", column: "at", at: " ", into: ["at", "second", "rest"] },
      { op: "split", column: "pattern", pattern: "\\s*", into: ["p1", "p2", "p3"] },
      { op: "split", column: "mark", at: ".|", into: ["m1", "m2"] },
      { op: "set", column: "second", value: null, where: [{ column: "id", max: 1 }] },
    ],
  });
});

test("conversions", () => {
  const content = csvOf({
    price: [
      "$1,200.00",
      "($5.10)",
      "$.5",
      "007",
      "-0.0",
      "€3",
      "free",
      "1E-03",
      "12345678901234567890123",
      "$5.-",
      "NaN",
    ],
    area: ["1.250,5 m2", "3 m2", "2,50", "4 kg", " 1,5 "],
    day: [
      "13/02/2024",
      "1 Mar 24 2:05 pm",
      "2024-02-30",
      "2024-03-01T10:00:00.120000-03:30",
      "20240301T101500.5Z",
      "0999-01-02",
      "x",
    ],
    serial: ["45000", "45000.75", "2024-01-02", "1e99"],
    epoch: ["1700000000.25", "0"],
    flag: ["Y", "no", "TRUE", "maybe", "0"],
  });
  return expectSame(content, {
    steps: [
      convert("price", "number"),
      convert("area", "number"),
      convert("day", "date"),
      convert("serial", "date", { dateFormat: "excel-serial" }),
      convert("epoch", "date", { dateFormat: "epoch-seconds" }),
      convert("flag", "boolean", { where: [{ column: "price", min: 0 }] }),
    ],
  });
});

test("cells that a file gives a type", async () => {
  const steps = [
    { op: "case", column: "word", to: "upper" },
    { op: "replace", column: "word", values: [{ from: "false", to: "no" }] },
    convert("n", "number"),
    convert("day", "date"),
    { op: "case", column: "word", to: "title" },
  ];
  const lines = `{"word":true,"n":"5","day":"2024-03-01"}
{"word":"true","n":1.50,"day":"2 Mar 2024"}
{"word":false,"n":"1,000"}
{"word":["a"],"n":null}
{"word":1e5,"n":"x"}
`;
  await expectSame(lines, { steps }, "jsonl");
  const columnData = [
    { name: "word", data: [true, false] },
    { name: "n", data: [1, 2] },
    { name: "day", data: ["2024-03-01", null] },
  ];
  await expectSame(new Uint8Array(parquetWriteBuffer({ columnData })), { steps }, "parquet");
});

test("steps that compare rows, and what follows a rename or a split", () => {
  const content = `id,zip,town,name,fee
1,10,Oslo,Ann Lee,5
1,10,Olso,Ann Lee,
2,10, Oslo,Bo,-1
3,20,Bern,Cy Dahl,
3,20,Bonn,Cy Dahl,7
,10,Osl,,1
,10,Oslo,,1
,10,Oslo ,,1
4,,Rome,Di,2
4,,Rome,Ed,2
5,30,Graz,Di
`;
  const cells = [
    { row: ["2"], column: "first", from: "Bo", to: "Bob" },
    { row: ["2"], occurrence: 1, column: "first", from: " Bo", to: "Bobby" },
    { row: ["4"], column: "city", from: "Rome", to: "several fit" },
    { row: ["4"], occurrence: 2, column: "city", from: "Rome", to: null },
    { row: ["5"], column: "fee", from: "", to: "9" },
    { row: ["5"], column: "fee", from: "", to: "8" },
    { row: ["9"], column: "fee", from: "", to: "none fits" },
  ];
  return expectSame(content, {
    contexts: [{ name: "own", weights: { name: 4, town: 3, last: 0.5 }, required: ["zip"] }],
    columns: [{ name: "fee", appliesWhen: { column: "town", notIn: ["Bern"] } }],
    rules: [{ check: "allowed", column: "town", values: ["Oslo", "Bonn", "Rome", "Graz"] }],
    steps: [
      { op: "rename", column: "town", to: "city" },
      { op: "split", column: "name", at: " ", into: ["first", "last"] },
      { op: "reconcile", column: "city", by: ["zip"], where: [{ column: "id", present: true }] },
      { op: "edit", by: ["id"], cells },
      { op: "dropDuplicates" },
      { op: "dropDuplicates", columns: ["id", "last"], keep: "best" },
      { op: "dropDuplicates", columns: ["first"], keep: "last" },
      { op: "dropRows", where: [{ column: "city", valid: false }] },
      { op: "dropColumns", columns: ["zip"] },
      { op: "dropColumns", below: 0.5 },
    ],
  });
});

test("fills write the local digits, and learn from no invalid cell", () => {
  const content = csvOf({
    key: ["a", "a", "a", "b", "b", "b", "", "c", "a"],
    tie: ["1.00", "1.01", "", "2.67", "2.68", "", "", "", "-5"],
    price: ["$1,200.50", "$999.5", "", "-$3", "3 kg", "$12,000"],
    whole: ["1", "2", "", "-1", "-2", ""],
    small: ["1e-7", "2.5e-7", "", "1e3", "0.1", ""],
    time: ["2024-03-01T10:00:00Z", "2024-03-02T10:00:01Z", "", "soon", "2024-03-09T10:00:00Z", "2024-03-09T10:00:00Z"],
    town: ["x", " y", "y", "x"],
    zone: ["1", "2", "", "1"],
  });
  return expectSame(content, {
    columns: [
      { name: "price", type: "number" },
      { name: "time", type: "date" },
    ],
    rules: [{ check: "range", column: "tie", min: 0 }],
    steps: [
      learn("median", "tie", "key"),
      learn("mean", "price"),
      learn("mean", "whole", ["key"]),
      learn("mean", "small", "key"),
      learn("median", "time"),
      learn("mode", "town"),
      lookUp("zone", "town"),
      // Each of these reads the one before, so the last ones go by windows.
      learn("mode", "key", "zone"),
      learn("mean", "tie", "key"),
      learn("mode", "tie"),
      fill("small", 0),
    ],
  });
});

test("without a sample, a job shows how a column is written", () => {
  const steps = [
    convert("size", "number"),
    learn("mean", "fee"),
    { op: "dropRows", where: [{ column: "size", min: 100 }] },
  ];
  const recipe = { read: { delimiter: ";", decimal: "," }, columns: [{ name: "size" }, { name: "fee" }], steps };
  const { run, path } = folderWith({
    "a.csv": "size;fee\n1,250 kg;1.000,50 €\n2 kg;\n3 g;2.000,25 €\n1.250 kg;1.500,00 €\n",
    "r.json": recipeText(recipe),
  });
  expect(run("clean *.csv --recipe r.json --out out --engine spark").stderr).toContain('such as "3 g"');
  expect(recordsOf(partsIn(path("out")), ";")).toEqual(
    recordsOf(["size;fee\n1.250;1.000,50 €\n2;1.500,25 €\n3 g;2.000,25 €\n"], ";"),
  );
});
