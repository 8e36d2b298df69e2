import fc from "fast-check";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { describe, expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { readSavedRows } from "../../core/table/scan.ts";
import { AnyFile } from "../../io/open.ts";
import { writeOutput } from "../../io/write.ts";
import { blobSpool } from "../../io/spool.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { forAll, range } from "../../testing/property.ts";
import { Engine } from "../engine.ts";

const TYPED = ["json", "jsonl", "parquet", "xlsx"];
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const isWorkbook = (content) => content[0] === 0x50 && content[1] === 0x4b;
const readOf = (content) => (isWorkbook(content) ? { skipRows: 0, headerRows: 1, skipFooterRows: 0 } : {});

async function convert(content, format, settings = {}) {
  const sink = memorySink();
  const request = { recipe: { version: 1, read: readOf(content), ...settings }, part: "kept", format };
  const engine = new Engine(memorySource(content));
  const result = await engine.query("write", request, { write: (bytes) => sink.write(bytes) });
  const announced = await engine.query("exportedColumns", request);
  return { ...result, announced, bytes: sink.bytes(), text: sink.bytes().toString() };
}

/** Each column's cells, as their declared type and their text. */
async function columnsIn(content) {
  const table = await new AnyFile(memorySource(content), blobSpool).open(
    { version: 1, read: readOf(content) },
    UNWATCHED,
  );
  const rows = await readSavedRows(table, range(table.rowCount), range(table.columns.length));
  return Object.fromEntries(
    table.columns.map(({ name }, at) => [
      name,
      rows.map((row) => (row[at].type ? `${row[at].type} ${row[at].cell}` : null)),
    ]),
  );
}

const converted = async (content, format, settings?) => columnsIn((await convert(content, format, settings)).bytes);

describe.each(TYPED)("in %s", (format) => {
  test("declared types survive", async () => {
    const source = lines([
      { zip: "98122", word: "true", day: "2024-01-05", share: 0.30000000000000004, paid: true, qty: 1.5 },
      { zip: "10001", word: "false", day: "2024-01-06", share: 1234.5678901234567, paid: false, qty: "pending" },
    ]);
    expect(await converted(source, format)).toEqual(await columnsIn(source));
  });

  test("a trimmed or filled cell has the type that fits, and a flag is a boolean", async () => {
    const { bytes } = await convert(
      lines([
        { zip: " 98122 ", qty: 2, paid: true, fee: 3 },
        { zip: null, qty: "N/A", paid: null, fee: null },
      ]),
      format === "json" ? "jsonl" : "json",
    );
    const values = { zip: "10001", qty: "7", paid: "false", fee: "waived" };
    const fills = Object.entries(values).map(([column, value]) => ({ op: "fill", method: "constant", column, value }));
    expect(
      await converted(bytes, format, { steps: [{ op: "trim" }, ...fills], output: { flagFilled: true } }),
    ).toMatchObject({
      zip: ["string 98122", "string 10001"],
      qty: ["number 2", "number 7"],
      paid: ["boolean true", "boolean false"],
      fee: ["number 3", "string waived"],
      qty_filled: ["boolean false", "boolean true"],
    });
  });

  test.each([false, true])("codes in delimited text stay text (plain numbers: %s)", async (plainNumbers) => {
    const source =
      'icd,lot,phone,agent,size\n250.00,12E3,+4712345678,"=""007""",1.5\n007.1,7E10,+4787654321,"=""""",2.25\n';
    expect(await converted(source, format, { output: { plainNumbers } })).toEqual({
      icd: ["string 250.00", "string 007.1"],
      lot: ["string 12E3", "string 7E10"],
      phone: ["string +4712345678", "string +4787654321"],
      agent: ["string 007", null],
      size: ["number 1.5", "number 2.25"],
    });
  });

  test("signs and exponents among quantities are no codes", async () => {
    expect(await converted("change,mass\n+5,2E3\n-3,1.5E3\n", format, { output: { plainNumbers: true } })).toEqual({
      change: ["number 5", "number -3"],
      mass: ["number 2000", "number 1500"],
    });
  });
});

test("a flag is a boolean in a copy of a Parquet file", async () => {
  const { bytes } = await convert("id,qty\na,1\nb,\n", "parquet");
  const settings = { steps: [{ op: "fill", column: "qty", method: "median" }], output: { flagFilled: true } };
  expect((await converted(bytes, "same", settings)).qty_filled).toEqual(["boolean false", "boolean true"]);
});

test("lists are Parquet's own lists, as another reader sees them", async () => {
  const records = [
    { tags: ["a,]", null, '"'], line: [[1.5, 2], [], null], parts: [{ id: 1 }, "x"] },
    { tags: [], line: null, parts: [2] },
  ];
  const { bytes, warnings } = await convert(lines(records), "parquet");
  const file = Uint8Array.from(bytes).buffer;
  expect(parquetMetadata(file).schema.filter((each) => each.converted_type === "LIST")).toHaveLength(4);
  expect((await parquetReadObjects({ file, columns: ["tags"] })).map(({ tags }) => tags)).toEqual([
    records[0].tags,
    [],
  ]);
  expect([(await convert(bytes, "jsonl")).text, warnings]).toEqual([lines(records), []]);
});

test("dates and times pass between Parquet and a workbook", async () => {
  const cells = [
    [
      ["date", "2024-02-29"],
      ["date", "2024-02-29T09:30:00.250"],
      ["time", "09:30:00"],
    ],
    [
      ["date", "1999-12-31"],
      ["date", "1999-12-31T00:00:01.000"],
      ["time", "23:59:59"],
    ],
  ];
  const sink = memorySink();
  async function* batches() {
    yield cells.map((row) => row.map(([type, text]) => ({ type, text })));
  }
  await writeOutput(
    { names: ["a", "b", "c"], rowCount: 2, isText: [], batches },
    "parquet",
    undefined,
    sink,
    UNWATCHED,
  );
  const workbook = (await convert(sink.bytes(), "xlsx")).bytes;
  const expected = range(3).map((column) => cells.map((row) => row[column].join(" ")));
  expect(Object.values(await columnsIn(workbook))).toEqual(expected);
  expect(Object.values(await converted(workbook, "parquet"))).toEqual(expected);
});

test.each([
  ["xlsx", '{"a":9007199254740993}\n{"a":1}\n', "numbers-as-text", "string 9007199254740993"],
  ["xlsx", '{"a":[1]}\n{"a":[2]}\n', "written-as-text", "string [1]"],
  ["parquet", '{"a":12}\n{"a":"12"}\n', "numbers-as-text", "string 12"],
  ["json", '{"a":NaN}\n{"a":1}\n', "numbers-as-text", "string NaN"],
])("what %s cannot hold is text, with a warning: %s", async (format, source, code, first) => {
  const result = await convert(source, format);
  expect([codesOf(result), (await columnsIn(result.bytes)).a[0]]).toEqual([[code], first]);
});

test("a recipe's text type makes numbers text, but leaves lists and mixed values alone", async () => {
  const columns = ["zip", "qty", "tags"].map((name) => ({ name, type: "text" }));
  const source = lines([
    { zip: 98122, qty: 1, tags: [1] },
    { zip: 10001, qty: "pending", tags: [] },
  ]);
  expect(await converted(source, "json", { columns })).toEqual({
    ...(await columnsIn(source)),
    zip: ["string 98122", "string 10001"],
  });
});

describe("missing values", () => {
  const source = 'id,qty\n"a",N/A\nb,2\nc,\n';
  test.each([
    ["same", undefined, source],
    ["same", true, 'id,qty\n"a",\nb,2\nc,\n'],
    ["csv", undefined, "id,qty\na,\nb,2\nc,\n"],
    ["csv", false, "id,qty\na,N/A\nb,2\nc,\n"],
  ])("as %s, with blankMissing %s", async (format, blankMissing, expected) => {
    expect((await convert(source, format, { output: { blankMissing } })).text).toBe(expected);
  });

  test.each(TYPED)("are kept in %s on request, and blanked in a copy of it", async (format) => {
    const { bytes } = await convert(source, format, { output: { blankMissing: false } });
    expect((await columnsIn(bytes)).qty).toEqual(["string N/A", "string 2", null]);
    expect((await converted(bytes, "same", { output: { blankMissing: true } })).qty).toEqual([null, "string 2", null]);
  });
});

test("the count of columns takes in added ones, and those made for the extra cells of long rows", async () => {
  const settings = { read: { headerRows: 1, skipRows: 0 }, output: { scoreColumns: true } };
  const source = "a,b\n1,2\n3,4\n5,6,7\n8,9\n";
  expect(await convert(source, "same", settings)).toMatchObject({ announced: 4, columns: 4 });
  const result = await convert(source, "csv", settings);
  expect([result.announced, result.columns, result.text.split("\n")[0].split(",").length]).toEqual([5, 5, 5]);
});

test("typed tables come back from any chain of conversions with the same types and values", () => {
  const words = fc.stringMatching(/^w[a-z ,"é]{0,5}z$/);
  const lookalikes = fc.constantFrom("98122", "007", "1.50", "12E3", "true", "2024-01-05", "[1]", '="1"', "09:30:00");
  const doubles = fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true });
  const numbers = fc.oneof(
    fc.integer(),
    fc.double({ min: 0.001, max: 1e6, noNaN: true }),
    doubles,
    doubles.map((value) => -value),
  );
  const scalars = [
    words,
    lookalikes,
    fc.maxSafeInteger(),
    numbers,
    fc.boolean(),
    fc.oneof(words, numbers, fc.boolean()),
  ];
  const items = [...scalars, fc.array(numbers, { maxLength: 2 }), fc.record({ id: numbers })];
  const lists = items.map((item) => fc.array(fc.option(item), { maxLength: 3 }));
  const cases = fc.array(fc.constantFrom(...TYPED), { minLength: 2, maxLength: 4 }).chain((formats) =>
    fc
      .array(fc.constantFrom(...scalars, ...(formats.includes("xlsx") ? [] : lists)), { minLength: 1, maxLength: 5 })
      .chain((columns) =>
        fc.array(fc.tuple(...columns.map((values) => fc.option(values))), { minLength: 2, maxLength: 5 }),
      )
      .map((rows) => ({ formats, rows })),
  );
  return forAll(
    cases,
    async ({ formats, rows }) => {
      const source = lines(
        rows.map((row, id) => ({ id, ...Object.fromEntries(row.map((value, at) => [`c${at}`, value])) })),
      );
      const expected = await columnsIn(source);
      let content = source;
      for (const format of formats) {
        content = (await convert(content, format)).bytes;
        expect(await columnsIn(content)).toEqual(expected);
      }
    },
    60,
  );
});
