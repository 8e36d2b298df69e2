import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LacunaError } from "../../core/errors.ts";
import { UNWATCHED } from "../../core/job.ts";
import { readRows } from "../../core/table/scan.ts";
import { bytesOf, type Content, memorySink, memorySource, windows1252 } from "../../testing/bytes.ts";
import { planOf } from "../../testing/plans.ts";
import { forAll, range } from "../../testing/property.ts";
import { namesOf, rowsOf } from "../../testing/tables.ts";
import { blobSpool } from "../spool.ts";
import { TextFile } from "../text/text-file.ts";
import { jsonFile } from "./file.ts";
import { looksLikeJson } from "./sniff.ts";
import { writeJson } from "./write.ts";

const open = (content: Content, chunkBytes?: number, format?: "jsonl") =>
  jsonFile(new TextFile(memorySource(content), blobSpool), format, blobSpool, { chunkBytes }).open(
    { version: 1 },
    UNWATCHED,
  );

async function read(content: Content, chunkBytes?: number) {
  const table = await open(content, chunkBytes);
  return [namesOf(table), ...(await rowsOf(table))];
}

async function copied(content: Content, changes = {}, chunkBytes?: number) {
  const table = await open(content, chunkBytes);
  const sink = memorySink();
  await table.copy(planOf(table, changes), sink, UNWATCHED);
  return sink.bytes();
}

async function written(names: string[], rows: (string | null | undefined)[][], format: "json" | "jsonl" = "jsonl") {
  const sink = memorySink();
  const table = {
    names,
    rowCount: rows.length,
    isText: names.map(() => false),
    async *batches() {
      yield rows;
    },
  };
  await writeJson(table, format, sink, UNWATCHED);
  return sink.bytes().toString();
}

const lines = (count: number, record: (at: number) => unknown) =>
  range(count)
    .map((at) => JSON.stringify(record(at)))
    .join("\n");
const edits = (cells: Record<number, string | null>) => ({
  fills: new Map(Object.entries(cells).map(([column, cell]) => [Number(column), () => cell])),
});
const _ = undefined;

describe("sniffing", () => {
  test.each([
    '{"a":1}',
    ' [\n{"a"',
    "[]",
    "{}\n{}",
    "[1,2]",
    '[["a"],[1]]',
    "{'a': 1}",
    '```json\n[{"a":1}]',
    '{"a":',
    "{\n a",
    '// saved today\n{"a":1}\n{"a":2}',
    '# a\n/* b\n */ [\n{"a":1}',
  ])("%j is JSON", (head) => expect(looksLikeJson(head)).toBe(true));
  test.each(["[id],[name]", "{a},b", "[1],[2]", "[2020] sales,b", "a,b", "{},b", "[id]\n1", '#cell,n\n{"a":1},2'])(
    "%j is not",
    (head) => expect(looksLikeJson(head)).toBe(false),
  );
});

describe("reading", () => {
  test.each([
    [
      '{"x":1,"y":null}\r\n\r\n{"x":NaN}\r{"y":-Infinity,"x":""}',
      [
        ["x", "y"],
        ["1", null],
        ["NaN", _],
        ["", "-Infinity"],
      ],
    ],
    [
      '{"n":1,"data":[{"id":9007199254740993,"at":{"c":1.50},"t":[ "a b", 1 ]}]}',
      [
        ["id", "at.c", "t"],
        ["9007199254740993", "1.50", '["a b",1]'],
      ],
    ],
    [
      '[{"a":null},{"a":{"b":1,"c":2}},{"a":{}}]',
      [
        ["a.b", "a.c"],
        [null, null],
        ["1", "2"],
        [_, _],
      ],
    ],
    ['[{"a":{"b":1}},{"a":2}]', [["a"], ['{"b":1}'], ["2"]]],
    [
      '{"a.b":1,"a":{"b":2},"__proto__":3,"":4}',
      [
        ["a.b", "a.b_2", "__proto__", "column_4"],
        ["1", "2", "3", "4"],
      ],
    ],
    ['{"a":1,"\\u0061":"\\u00e9\\n"}', [["a"], ["é\n"]]],
    ['{\n "a": 1\n}{\n "a": 2\n}', [["a"], ["1"], ["2"]]],
    ['```json\n[{"a":1}]\n```\n', [["a"], ["1"]]],
    ['[{},{"a":1},null,{}]', [["a"], [_], ["1"], [_], [_]]],
    [
      '[{"a":null,"z":1},{"a":{"b":2}}]',
      [
        ["a.b", "z"],
        [null, "1"],
        ["2", _],
      ],
    ],
    ["[]", [[]]],
    ['{"count":0,"data":[]}', [[]]],
  ])("%j", async (text, expected) => {
    for (const chunkBytes of [1, 7, _]) expect(await read(text, chunkBytes)).toEqual(expected);
    expect(String(await copied(text, {}, 3))).toBe(text);
  });

  test.each([
    ['{"u":1}\n{"u":\n{"u":3}\n', /line 2\b/],
    ['{"u":1}\r\n{"u":"a}\r\n{"u":3}', /line 2 .*line break/],
    ['{"data":[\n{"u":1},\n{"u":x}]}', /line 3 .*"x}]}"/],
    ['[{"u":1},\n{"u"', /line 2 .*cut off/],
    ['[{"u":1}]\n[{"u":2}]', /line 2 .*end of the file/],
    ["[[1,2],[3,4]]", /is an array/],
    ['// saved today\n{"u":1}', /line 1 .*"\/\/ saved today"/],
    ["[1,2]", /plain value/],
    ['{"columns":["a"],"index":[0],"data":[[1]]}', /rows as arrays/],
    ['{"a":{"0":1,"1":2},"b":{"0":3,"1":4}}', /keyed by column/],
    ['{"a":[1,2],"b":[3,4]}', /each column/],
  ])("refuses %j", (text, message) => expect(open(text)).rejects.toThrow(message));

  test("refuses what is past the limits", async () => {
    for (const deep of ["[".repeat(50_000), '{"a":'.repeat(50_000)]) await expect(open(deep)).rejects.toThrow(/nested/);
    await expect(open(lines(100_001, (at) => ({ [at]: 1 })))).rejects.toThrow(/columns/);
    await expect(open(lines(20_000, (at) => ({ [at]: 1 })))).rejects.toMatchObject({ code: "too-sparse" });
  });

  test.each([40, 110_000])("a map in %i records is one cell", async (count) => {
    expect(namesOf(await open(lines(count, (at) => ({ at: { x: 1 }, labels: { [`k${at}`]: 1 } }))))).toEqual([
      "at.x",
      "labels",
    ]);
  });

  test("names the chosen array and repeated keys", async () => {
    const { warnings } = await open('{"links":[{"u":1}],"r":{"hits":[{"a":1},\n{"a":1,"a":2}]}}');
    expect(warnings).toMatchObject([
      { code: "records-chosen", message: expect.stringMatching(/"r.hits".*"links"/) },
      { code: "duplicate-keys", places: [{ line: 2, row: 2 }] },
    ]);
  });

  test("as JSON Lines, one object is a record", async () => {
    expect(namesOf(await open('{"id":1,"items":[{"a":1}]}', _, "jsonl"))).toEqual(["id", "items"]);
  });

  test("settles the encoding on the whole file", async () => {
    const late = await open(windows1252(`${'{"w":"el perro de la casa"}\n'.repeat(5000)}{"w":"niño"}`));
    expect([late.read.encoding, await readRows(late, [5000], [0])]).toEqual(["windows-1252", [["niño"]]]);
    const stray = await open(Buffer.concat([bytesOf('{"w":"ééé"}\n'), windows1252('{"w":"é"}')]));
    expect(stray.warnings).toMatchObject([{ code: "invalid-bytes", line: 2 }]);
    expect(await read(Buffer.from('\uFEFF[{"w":"é"}]', "utf16le"))).toEqual([["w"], ["é"]]);
  });
});

describe("copying", () => {
  const added = [{ name: "s", cellOf: () => "0.500" }];
  test.each([
    [
      '{"d":[\n {"a":1},\n {"a":2},\n {"a":3}\n],"n":3}',
      { includes: (row: number) => row === 1 },
      '{"d":[\n {"a":2}\n],"n":3}',
    ],
    ['[{"a": 1.0, "b": {"c": 2, "d": 3}, "e": {"f": 4}}]', { columns: [2] }, '[{"b": {"d": 3}}]'],
    ['{"a": 1.0}\n{}\nnull\n', { added }, '{"a": 1.0, "s": 0.500}\n{"s":0.500}\n{"s":0.500}\n'],
    [
      '[{"a":{"b":1,"c":"x"}},{"a":null},{}]',
      edits({ 0: "7" }),
      '[{"a":{"b":7,"c":"x"}},{"a":{"b":7,"c":null}},{"a":{"b":7}}]',
    ],
    [
      '[{"a":"1","b":[1],"c":true,"d":1}]',
      edits({ 0: "7", 1: "[2]", 2: "false", 3: null }),
      '[{"a":"7","b":[2],"c":false,"d":null}]',
    ],
  ])("%j", async (text, changes, expected) => expect(String(await copied(text, changes))).toBe(expected));

  test("escapes what the encoding lacks", async () => {
    const bytes = await copied(windows1252('{"a":"niño","b":null}'), edits({ 1: "日" }));
    expect(bytes.toString("latin1")).toBe('{"a":"niño","b":"\\u65e5"}');
  });
});

test("writes numbers bare only when no digit is lost", async () => {
  expect(await written(["zip", "id", "kg", "ok"], [["05001", "9007199254740993", "2.50", "true"]])).toBe(
    '{"zip":"05001","id":"9007199254740993","kg":2.50,"ok":true}\n',
  );
});

describe("properties", () => {
  const texts = fc.string({
    unit: fc.constantFrom("a", " ", '"', "\\", "\n", ",", "é", "😀", "\0", "}"),
    maxLength: 4,
  });
  const plain = fc.oneof(
    texts,
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.boolean(),
    fc.constant(null),
    fc.array(texts, { maxLength: 2 }),
  );
  const inner = fc.oneof(fc.constant(null), fc.record({ x: plain, é: plain }, { requiredKeys: ["x"] }));
  const records = fc.array(fc.record({ a: plain, 'b"': plain, n: inner }, { requiredKeys: [] }), { maxLength: 6 });
  const files = fc.tuple(records, fc.nat(2), fc.nat(1)).map(([rest, style, indent]) => {
    const all = [{ a: 1, 'b"': 2, n: { x: 3, é: 4 } }, ...rest];
    const save = (value: unknown) => JSON.stringify(value, null, indent);
    return {
      all,
      text: style === 0 ? all.map(save).join("\r\n") : save(style === 1 ? all : { n: 1, data: all, z: {} }),
    };
  });
  const cellOf = (value: unknown) =>
    value === null || value === _ || typeof value === "string" ? value : JSON.stringify(value);
  const chunkSizes = fc.integer({ min: 1, max: 80 });

  test("reading equals JSON.parse, and a copy is identical", () =>
    forAll(fc.tuple(files, chunkSizes), async ([{ all, text }, chunkBytes]) => {
      const rows = all.map((record) =>
        [record.a, record['b"'], record.n && record.n.x, record.n && record.n.é].map(cellOf),
      );
      expect(await read(text, chunkBytes)).toEqual([["a", 'b"', "n.x", "n.é"], ...rows]);
      expect(String(await copied(text, {}, chunkBytes))).toBe(text);
    }));

  test("a changed copy reads back as the plan says", () =>
    forAll(fc.tuple(files, texts), async ([{ text }, cell]) => {
      const expected = (await read(text)).map((row, at) => [row[1], at === 0 ? row[3] : cell]);
      expect(await read(await copied(text, { columns: [1, 3], ...edits({ 3: cell }) }))).toEqual(expected);
    }));

  test("export then import equals the source", () => {
    const cell = fc.oneof(texts, fc.constantFrom("1", "1.50", "007", "true", null, _));
    const tables = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
    const missingAsNull = (rows: unknown[][]) => rows.map((row) => row.map((each) => each ?? null));
    return forAll(fc.tuple(tables, fc.constantFrom("json" as const, "jsonl" as const)), async ([rows, format]) => {
      const names = ["z", "a.b", "1"];
      expect(missingAsNull(await read(await written(names, rows, format)))).toEqual(missingAsNull([names, ...rows]));
    });
  });

  test("mutated bytes end in a table or a clear error", () =>
    forAll(
      fc.tuple(
        files,
        chunkSizes,
        fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...bytesOf('{}[]",:\\')))), { maxLength: 3 }),
      ),
      async ([{ text }, chunkBytes, changes]) => {
        const bytes = bytesOf(text);
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
        const outcome = await read(bytes, chunkBytes).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof LacunaError).toBe(true);
      },
      400,
    ));
});
