import { readFileSync } from "node:fs";
import { parquetMetadata } from "hyparquet";
import { describe, expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { readSavedRows } from "../../core/table/scan.ts";
import { AnyFile } from "../../io/open.ts";
import { blobSpool } from "../../io/spool.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { book, grid } from "../../testing/workbooks.ts";
import { Engine } from "../engine.ts";

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const rename = (column, to) => ({ op: "rename", column, to });
const split = (column, ...into) => ({ op: "split", column, at: " ", into });
const convert = (column, to) => ({ op: "convert", column, to });

async function clean(content, steps, { format = "same", part = "kept", filter = undefined, ...settings } = {}) {
  const sink = memorySink();
  const request = { recipe: { version: 1, steps, ...settings }, part, format, filter };
  const { warnings } = await new Engine(memorySource(content)).query("write", request, sink);
  return { bytes: sink.bytes(), text: sink.bytes().toString(), codes: warnings.map(({ code }) => code) };
}

/** Each column's name, and then its cells as their declared type and their text. */
async function columnsIn(content, read = {}) {
  const table = await new AnyFile(memorySource(content), blobSpool).open({ version: 1, read }, UNWATCHED);
  const rows = await readSavedRows(table, range(table.rowCount), range(table.columns.length));
  return table.columns.map(({ name }, at) => [
    name,
    ...rows.map((row) => (row[at].type ? `${row[at].type} ${row[at].cell}` : null)),
  ]);
}

describe("in delimited text", () => {
  test.each([
    [
      "a rename changes only the header",
      '"id";a\r\n"1"; x \r\n2;"y"',
      [rename("a", "b;c")],
      '"id";"b;c"\r\n"1"; x \r\n2;"y"',
    ],
    [
      "parts stand in their column's place",
      'id,who,n\n1,Ann Lee,"2"\n2,Bo,3\n',
      [split("who", "a", "b")],
      'id,a,b,n\n1,Ann,Lee,"2"\n2,Bo,,3\n',
    ],
    [
      "a part can be split again",
      "id,who\n1,a b c\n",
      [split("who", "x", "y"), split("y", "y", "z")],
      "id,x,y,z\n1,a,b,c\n",
    ],
    [
      "as many columns as before are not the same columns",
      "id,who\n1,Ann Lee\n",
      [split("who", "a", "b"), { op: "dropColumns", columns: ["a"] }],
      "id,b\n1,Lee\n",
    ],
    [
      "short rows stay short, and long ones long",
      "id,n,who\n1,2,a b\n3,4\n5,6,c d,e\n7,8,f\n",
      [split("who", "x", "y")],
      "id,n,x,y\n1,2,a,b\n3,4\n5,6,c,d,e\n7,8,f,\n",
    ],
    ["a table without rows gets the names", "id,who\n", [split("who", "a", "b")], "id,a,b\n"],
    [
      "later steps reach an added column",
      "id,v\n1,\n2,x\n",
      [
        { op: "fill", column: "w", method: "constant", value: "new" },
        { op: "case", column: "w", to: "upper" },
        rename("w", "z"),
      ],
      "id,v,z\n1,,NEW\n2,x,NEW\n",
    ],
    [
      "letter case reaches converted cells",
      "id,v\n1,yes\n2,false\n",
      [convert("v", "boolean"), { op: "case", column: "v", to: "upper" }],
      "id,v\n1,TRUE\n2,FALSE\n",
    ],
  ])("%s", async (_, text, steps, expected) => expect((await clean(text, steps)).text).toBe(expected));

  test("names in two lines become one line", async () => {
    const { text } = await clean("id,age,age\n,low,high\n1,2,3\n", [rename("age low", "least")], {
      read: { headerRows: 2 },
    });
    expect(text).toBe("id,least,age high\n1,2,3\n");
  });

  test("a file without a header gets one for a rename, and none for a split", async () => {
    const [text, read] = ["1,a b\r\n2,c d\r\n", { headerRows: 0 }];
    expect((await clean(text, [rename("column_1", "id")], { read })).text).toBe(`id,column_2\r\n${text}`);
    expect((await clean(text, [split("column_2", "x", "y")], { read })).text).toBe("1,a,b\r\n2,c,d\r\n");
  });

  test("new names and values are escaped with the rest", async () => {
    const steps = [split("who", "=a", "b")];
    expect((await clean("id,who\n1,x =y\n", steps, { output: { escapeFormulas: true } })).text).toBe(
      "id,'=a,b\n1,x,'=y\n",
    );
  });

  test("converted numbers beside decimal commas are numbers elsewhere, and a copy warns of its two marks", async () => {
    const [text, steps] = ["id;v;w\n1;1,250;0,5\n2;1.200,5;1,5\n3;7;2,5\n", [convert("v", "number")]];
    expect(await clean(text, steps)).toMatchObject({
      text: "id;v;w\n1;1.250;0,5\n2;1200.5;1,5\n3;7;2,5\n",
      codes: ["mixed-decimal-marks"],
    });
    expect((await clean(text, steps, { format: "jsonl" })).text).toMatch(/"v":1.250,.*"v":1200.5,.*"v":7,/s);
  });
});

const TYPED = ["json", "jsonl", "parquet", "xlsx"];
const RECORDS = [
  { id: 1, who: "Ann 01", size: "12 kg", day: "5 Jan 2024", paid: "yes", qty: 2, zip: "98122" },
  { id: 2, who: "Bo 2", size: "1.5 kg", day: "2024-01-06", paid: "false", qty: 3, zip: "10001" },
  { id: 3, who: "Cy", size: null, day: null, paid: null, qty: 4, zip: "10002" },
];
const STEPS = [
  rename("id", "key"),
  split("who", "name", "code"),
  convert("size", "number"),
  convert("day", "date"),
  convert("paid", "boolean"),
  { op: "replace", column: "qty", values: [{ from: 3, to: "30" }] },
  { op: "set", column: "zip", value: 10003, where: [{ column: "name", in: ["Cy"] }] },
];

describe.each(["csv", ...TYPED])("from %s", (from) => {
  test.each(TYPED)("to %s, cells have the types that steps give them", async (format) => {
    const source = (await clean(lines(RECORDS), [], { format: from })).bytes;
    const [date, zip] = [format.startsWith("json") ? "string" : "date", from === "csv" ? "number" : "string"];
    const { bytes, codes } = await clean(source, STEPS, { format, columns: [{ name: "size", type: "text" }] });
    expect(await columnsIn(bytes)).toEqual([
      ["key", "number 1", "number 2", "number 3"],
      ["name", "string Ann", "string Bo", "string Cy"],
      ["code", "string 01", "string 2", null],
      ["size", "number 12", "number 1.5", null],
      ["day", `${date} 2024-01-05`, `${date} 2024-01-06`, null],
      ["paid", "boolean true", "boolean false", null],
      ["qty", "number 2", "number 30", "number 4"],
      ["zip", `${zip} 98122`, `${zip} 10001`, `${zip} 10003`],
    ]);
    expect(codes).toEqual([]);
  });
});

describe("in JSON", () => {
  const NESTED = '{"id": 1, "home": {"city": "A b", "zip": 1.50}, "n": 1}\n{"id": 2, "home": null}\n{"id": 3}\n';
  test.each([
    [rename("id", "key"), NESTED.replaceAll("id", "key")],
    [rename("home.zip", "home.code"), NESTED.replace("zip", "code")],
    [
      rename("home.zip", "zip"),
      '{"id": 1, "home": {"city": "A b"}, "zip": 1.50, "n": 1}\n{"id": 2, "home": null, "zip": null}\n{"id": 3}\n',
    ],
    [split("home.city", "home.a", "home.b"), NESTED.replace('"city": "A b"', '"a": "A", "b": "b"')],
  ])("%j keeps the text around it", async (step, expected) =>
    expect((await clean(NESTED, [step])).text).toBe(expected),
  );

  test("two columns can swap names", async () => {
    expect((await clean('{"a":1,"b":2}\n', [rename("a", "c"), rename("b", "a"), rename("c", "b")])).text).toBe(
      '{"b":1,"a":2}\n',
    );
  });

  test("a column cannot take the name of a group of fields", () =>
    expect(clean(NESTED, [rename("id", "home")])).rejects.toThrow('cannot be named "home"'));
});

describe("in Parquet", () => {
  const parquetOf = async (records) => (await clean(lines(records), [], { format: "parquet" })).bytes;
  const typesIn = (bytes) =>
    parquetMetadata(Uint8Array.from(bytes).buffer)
      .schema.slice(1)
      .map(({ name, type }) => `${name} ${type}`);

  test("a converted column changes its type only when all of it fits", async () => {
    const source = await parquetOf([
      { a: "1", b: "1", c: 1 },
      { a: "N/A", b: "seven", c: 0 },
    ]);
    const { bytes, codes } = await clean(source, [
      convert("a", "number"),
      convert("b", "number"),
      convert("c", "boolean"),
    ]);
    expect([typesIn(bytes), codes]).toEqual([["a INT64", "b BYTE_ARRAY", "c BOOLEAN"], ["written-as-text"]]);
    expect((await columnsIn(bytes)).slice(0, 2)).toEqual([
      ["a", "number 1", null],
      ["b", "string 1", "string seven"],
    ]);
  });
});

test("in Parquet, every column of every type can be renamed, in its struct or out of it", async () => {
  const source = readFileSync(new URL("../../io/parquet/fixtures/types.parquet", import.meta.url));
  const before = await columnsIn(source);
  for (const [newName, isFlattened] of [
    [(name) => `${name}2`, false],
    [(name) => `_${name}`, true],
  ]) {
    const { bytes, codes } = await clean(
      source,
      before.map(([name]) => rename(name, newName(name))),
    );
    expect(await columnsIn(bytes)).toEqual(before.map(([name, ...cells]) => [newName(name), ...cells]));
    expect(codes.includes("flattened-struct")).toBe(isFlattened);
  }
});

test.each(["csv", ...TYPED])("a sorted export of %s keeps new names and values with their rows", async (format) => {
  const source = (
    await clean(
      lines([
        { id: 1, v: "2 kg" },
        { id: 2, v: "3 kg" },
      ]),
      [],
      { format },
    )
  ).bytes;
  const filter = { show: "all", sort: { column: 0, descending: true } };
  const { bytes } = await clean(source, [convert("v", "number"), rename("v", "kg")], { part: "selected", filter });
  expect((await clean(bytes, [], { format: "tsv" })).text).toBe("id\tkg\n2\t3\n1\t2\n");
});

test.each(["jsonl", "parquet", "xlsx"])(
  "in %s, a column that applies in some rows is converted too",
  async (format) => {
    const columns = [{ name: "v", appliesWhen: { column: "g", in: ["y"] } }];
    const { bytes } = await clean("g,v\ny,$1.50\nn,\n", [convert("v", "number")], { format, columns });
    expect((await columnsIn(bytes))[1]).toEqual(["v", expect.stringMatching(/^number 1.5/), null]);
  },
);

describe("in a workbook", () => {
  test("names in two lines become one line", async () => {
    const source = await book({ S: grid(["id", "y", "y"], ["no", "low", "high"], [1, 2, 3]) });
    const { bytes } = await clean(source, [rename("y low", "least")], { read: { headerRows: 2 } });
    expect(await columnsIn(bytes)).toEqual([
      ["id no", "number 1"],
      ["least", "number 2"],
      ["y high", "number 3"],
    ]);
  });

  test("a sheet without a header gets one for a rename", async () => {
    const { bytes } = await clean(await book({ S: grid([1, 2], [3, 4]) }), [rename("column_1", "id")], {
      read: { headerRows: 0 },
    });
    expect(await columnsIn(bytes)).toEqual([
      ["id", "number 1", "number 3"],
      ["column_2", "number 2", "number 4"],
    ]);
  });
});
