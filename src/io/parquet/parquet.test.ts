import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cancelled, LacunaError } from "../../core/errors.ts";
import { UNWATCHED } from "../../core/job.ts";
import type { Cell } from "../../core/table/table.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { type PlanChanges, planOf } from "../../testing/plans.ts";
import { forAll, range } from "../../testing/property.ts";
import { namesOf, scannedRows } from "../../testing/tables.ts";
import { blobSpool } from "../spool.ts";
import type { SourceTable } from "../table-file.ts";
import { FileWriter, textElement } from "./file-writer.ts";
import { parquetFile } from "./file.ts";
import { writeParquet } from "./write.ts";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url));
const fileOf = (bytes: Uint8Array) => parquetFile(memorySource(bytes), blobSpool);
const open = (bytes: Uint8Array) => fileOf(bytes).open({ version: 1 }, UNWATCHED);
const typesOf = async (table: SourceTable) => (await table.excerpt()).slice(1);

async function columnsOf(table: SourceTable) {
  const rows = await scannedRows(table);
  return new Map(namesOf(table).map((name, column) => [name, rows.map((row) => row[column])]));
}

async function written(columns: Cell[][]) {
  const rows = columns[0]!.map((_, row) => columns.map((cells) => cells[row]));
  const sink = memorySink();
  const names = columns.map((_, at) => `c${at}`);
  async function* batches() {
    yield rows;
  }
  await writeParquet({ names, rowCount: rows.length, isText: names.map(() => false), batches }, sink, UNWATCHED);
  return sink.bytes();
}

async function copied(table: SourceTable, changes: PlanChanges) {
  const sink = memorySink();
  const warnings = await table.copy(planOf(table, changes), sink, UNWATCHED);
  return { warnings, bytes: sink.bytes(), table: await open(sink.bytes()) };
}

const EXPECTED = new Map(
  [
    ["i64", "9007199254740993", "-9223372036854775808"],
    ["u64", "18446744073709551615", "0"],
    ["u32", "4294967295", "1"],
    ["i8", "-128", "127"],
    ["d9", "47.90", "-0.05"],
    ["d18", "123456789012345.678", "0.000"],
    ["d38", "-12345678901234567890.0123456789", "1.0000000000"],
    ["ms", "1969-12-31T23:59:59.999Z", "1970-01-01T00:00:00.000Z"],
    ["us", "1970-01-02T00:00:00", "1969-12-31T23:59:59"],
    ["ns", "2023-11-14T22:13:20.123456789", "1969-12-31T23:59:59.999999999"],
    ["day", "0001-01-01", "2024-02-29"],
    ["time", "01:02:03.000001", "00:00:00.000000"],
    ["f32", "0.1", "16777216"],
    ["f64", "NaN", "-Infinity"],
    ["flag", "true", "false"],
    ["id", "00000000-0000-0000-0000-0000000000ff", "00000000-0000-0000-0000-000000000000"],
    ["json", '{"a": 1.50}', "[]"],
    ["bytes", "ff00", "ok"],
    ["__proto__", 'é,"\n', "N/A"],
    ["point.x", "1", null],
    ["point.tags", '["a",null]', "[]"],
    ["lists", "[[9007199254740993],[],null]", "[]"],
    ["map", '{"1":{"x":2,"tags":null}}', "{}"],
  ].map(([name, first, last]) => [name!, [first, null, last]]),
);
const NAMES = [...EXPECTED.keys()];

const fillsAt = (row: number, cells: [string, string | null][]) =>
  new Map(cells.map(([name, cell]) => [NAMES.indexOf(name), (at: number) => (at === row ? cell : undefined)]));

describe("reading", () => {
  test.each(["types", "encodings"])("gives the exact text of every type in %s", async (name) => {
    expect(await fileOf(fixture(name)).columnNames({}, UNWATCHED)).toEqual(NAMES);
    expect(await columnsOf(await open(fixture(name)))).toEqual(EXPECTED);
  });

  test("gives cells the types of their schema", async () => {
    const { source } = await open(fixture("types"));
    const [first, nulls, last] = (await source.rows(range(3), range(NAMES.length))).map((row) =>
      row.map(({ type }) => type),
    );
    const named = (types) => Object.fromEntries(NAMES.map((name, column) => [name, types![column]]));
    expect(named(first)).toMatchObject({
      u64: "number",
      d38: "number",
      f64: "number",
      ns: "date",
      day: "date",
      time: "time",
      flag: "boolean",
      id: "string",
      bytes: "string",
      json: "object",
      "point.tags": "list",
      lists: "list",
      map: "object",
    });
    expect(new Set(nulls)).toEqual(new Set([undefined]));
    expect(named(last)).toMatchObject({ json: "list", "point.x": undefined, lists: "list", map: "object" });
  });

  test("reads and copies INT96", async () => {
    const table = await open(fixture("int96"));
    const [first, , last] = EXPECTED.get("ns")!;
    const copy = await copied(table, { fills: new Map([[0, (row) => (row === 1 ? last : undefined)]]) });
    expect(await typesOf(copy.table)).toEqual(["ns: INT96"]);
    expect(await scannedRows(copy.table)).toEqual([[first], [last], [last]]);
  });

  test("names a cut-off and an encrypted file", async () => {
    const bytes = fixture("types");
    await expect(open(bytes.subarray(0, -9))).rejects.toMatchObject({ code: "cut-off" });
    await expect(open(Buffer.concat([bytes, Buffer.from("PARE")]))).rejects.toMatchObject({ code: "encrypted" });
  });

  test("opens after a cancelled try", async () => {
    const file = fileOf(fixture("types"));
    await expect(file.open({ version: 1 }, { checkpoint: () => Promise.reject(cancelled()) })).rejects.toThrow(
      "Cancel",
    );
    expect((await file.open({ version: 1 }, UNWATCHED)).rowCount).toBe(3);
  });

  test.each([
    [2 ** 20, 2 ** 20],
    [2 ** 40, "too-compressed"],
  ])("judges a tiny file that declares %d null rows", async (declared, outcome) => {
    const sink = memorySink();
    const file = new FileWriter([[textElement("a")]], sink);
    for (let row = 0; row < 2 ** 20; row++) {
      file.chunks[0]!.add(null);
      if (file.endRow()) await file.endGroup();
    }
    const [group] = file["groups"];
    group!.num_rows = group!.columns[0]!.meta_data!.num_values += BigInt(declared - 2 ** 20);
    file["writtenRows"] = declared;
    await file.finish([]);
    expect(
      await open(sink.bytes()).then(
        ({ rowCount }) => rowCount,
        ({ code }) => code,
      ),
    ).toBe(outcome);
  });

  test.each(["types", "encodings"])("ends in a table or a clear error when %s is mutated", (name) => {
    const sound = fixture(name);
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat(sound.length - 1)), fc.nat(255)), {
      minLength: 1,
      maxLength: 3,
    });
    return forAll(
      changes,
      async (pairs) => {
        const bytes = Uint8Array.from(sound);
        for (const [at, byte] of pairs) bytes[at] = byte;
        const outcome = await open(bytes).catch((error) => error);
        expect(outcome).toSatisfy((end) => end instanceof LacunaError || !(end instanceof Error));
      },
      200,
    );
  });
});

describe("copying", () => {
  test("gives the same bytes when nothing changes", async () => {
    expect((await copied(await open(fixture("types")), {})).bytes).toEqual(fixture("types"));
  });

  test("keeps the types and text of any rows and columns", async () => {
    const table = await open(fixture("encodings"));
    const [rows, types] = [await scannedRows(table), await typesOf(table)];
    await forAll(
      fc.tuple(fc.subarray(range(3)), fc.subarray(range(NAMES.length), { minLength: 1 })),
      async ([kept, columns]) => {
        const copy = await copied(table, { columns, rowCount: kept.length, includes: (row) => kept.includes(row) });
        expect(await scannedRows(copy.table)).toEqual(kept.map((row) => columns.map((column) => rows[row]![column])));
        const storage = (line: string) => line.split(" ", 2).join(" ");
        expect((await typesOf(copy.table)).map(storage)).toEqual(columns.map((column) => storage(types[column]!)));
      },
      40,
    );
  });

  test("converts filled cells to the column's type, and appends columns", async () => {
    const fills = NAMES.slice(0, 19).map((name): [string, string] => [name, EXPECTED.get(name)![0]!]);
    const added = [{ name: "score", cellOf: (row: number) => `0.${row}5` }];
    const { table, warnings } = await copied(await open(fixture("types")), { fills: fillsAt(1, fills), added });
    const columns = await columnsOf(table);
    expect(warnings).toEqual([]);
    expect(fills.map(([name]) => [name, columns.get(name)![1]])).toEqual(fills);
    expect(columns.get("score")).toEqual(["0.05", "0.15", "0.25"]);
  });

  test("falls back to text, and flattens a struct only when a null one is filled", async () => {
    const source = await open(fixture("types"));
    expect((await copied(source, { fills: fillsAt(2, [["point.x", "7"]]) })).warnings).toEqual([]);
    const { table, warnings } = await copied(source, {
      fills: fillsAt(1, [
        ["i8", "2.5"],
        ["point.x", "7"],
      ]),
    });
    expect(warnings.map(({ code }) => code)).toEqual(["written-as-text", "flattened-struct"]);
    expect(warnings[0]!.message).toContain('"i8"');
    expect(await columnsOf(table)).toEqual(
      new Map([...EXPECTED, ["i8", ["-128", "2.5", "127"]], ["point.x", ["1", "7", null]]]),
    );
  });
});

describe("writing", () => {
  test.each([
    [["1", "-9223372036854775808"], "INT64"],
    [["1", "9223372036854775809"], "FIXED_LEN_BYTE_ARRAY DECIMAL(38, 0)"],
    [["2.5", "3", "1e-7"], "DOUBLE"],
    [["1.0", "2.25"], "DOUBLE"],
    [["47.90", "-0.05"], "INT64 DECIMAL(18, 2)"],
    [["47.90", "1.5"], "BYTE_ARRAY STRING"],
    [["05001", "1"], "BYTE_ARRAY STRING"],
    [["true", "false"], "BOOLEAN"],
    [["2024-02-29"], "INT32 DATE"],
    [["1960-01-01 10:00:00.50"], "INT64 TIMESTAMP(MILLIS)"],
    [["2020-01-01T10:00:00.000000000Z"], "INT64 TIMESTAMP(NANOS, UTC)"],
    [["1500-01-01T10:00:00.000000001"], "BYTE_ARRAY STRING"],
  ])("saves %j as %s", async (cells, type) => {
    const table = await open(await written([[...cells, null]]));
    expect(await typesOf(table)).toEqual([`c0: ${type}`]);
    expect((await scannedRows(table)).flat()).toEqual([...cells, null]);
  });

  test("export then import equals the source, and the bytes are always the same", () => {
    const stamps = fc.date({ min: new Date("0000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true });
    const texts = fc.constantFrom(
      fc.string({ unit: "binary" }),
      fc.constantFrom("a", "", "\0", "\uFEFFb", "\uFFFD"),
      fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }).map(String),
      fc.nat(3).map(String),
      fc.double().map(String),
      fc.integer().map((cents) => (cents / 100).toFixed(2)),
      fc.boolean().map(String),
      ...[10, 19, 21, 24].map((length) => stamps.map((date) => date.toISOString().slice(0, length))),
    );
    const tables = fc.nat(60).chain((length) => {
      const column = texts.chain((text) => fc.array(fc.option(text), { minLength: length, maxLength: length }));
      return fc.array(column, { minLength: 1, maxLength: 4 });
    });
    return forAll(tables, async (columns) => {
      const bytes = await written(columns);
      expect([...(await columnsOf(await open(bytes))).values()]).toEqual(columns);
      expect(bytes.equals(await written(columns))).toBe(true);
    });
  });
});
