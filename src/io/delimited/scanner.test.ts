import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { anyDialect, delimitedFiles, scrambledBytes } from "../../testing/delimited-files.ts";
import { forAll, range } from "../../testing/property.ts";
import { MOST_COLUMNS, MOST_RECORD_BYTES } from "../limits.ts";
import { codecFor } from "../text/codec.ts";
import { PLAIN_CSV, writeCell } from "./dialect.ts";
import { readRecords } from "./read-records.ts";

async function scan(content, { encoding = "utf-8", ...dialect } = {}, chunkBytes = undefined, offset = 0) {
  const source = memorySource(content);
  const codec = codecFor(encoding);
  const whole = { source, codec, dialect: { ...PLAIN_CSV, ...dialect }, from: { offset, line: 1 }, end: source.size };
  const found = [];
  for await (const records of readRecords(whole, chunkBytes)) {
    for (const record of range(records.rowCount)) {
      found.push({
        cells: records.cells(record),
        saved: codec.decode(records.bytes, records.recordStarts[record], records.recordEnds[record]),
        line: records.lines[record],
        stray: records.strayQuotes[record] === 1,
      });
    }
  }
  return found;
}

const cellsOf = async (...args) => (await scan(...args)).map(({ cells }) => cells);

test("reads well-formed text as PapaParse does, at every chunk size", () =>
  forAll(delimitedFiles(), async ({ bytes, read, records, start }) => {
    const expected = JSON.stringify(records.map((record) => ({ ...record, stray: false })));
    for (const chunkBytes of range(bytes.length, 1)) {
      expect(JSON.stringify(await scan(bytes, read, chunkBytes, start))).toBe(expected);
    }
  }));

test("reads any bytes the same way at every chunk size", () =>
  forAll(
    fc.tuple(scrambledBytes(30), anyDialect),
    async ([bytes, dialect]) => {
      const outcome = (chunkBytes) => scan(bytes, dialect, chunkBytes).then(JSON.stringify, String);
      const whole = await outcome();
      expect(whole).toMatch(/^\[|never closes/);
      for (const chunkBytes of range(bytes.length, 1)) expect(await outcome(chunkBytes)).toBe(whole);
    },
    400,
  ));

test("waits for the rest of a delimiter that a chunk cuts after a closing quote", async () => {
  const text = '"a\nb"x||"||c\n';
  for (const chunkBytes of range(text.length, 1)) {
    expect(await cellsOf(text, { delimiter: "||" }, chunkBytes)).toEqual([['a\nb"x||', "c"]]);
  }
});

test("reads back any cell that it writes", () =>
  forAll(
    fc.tuple(
      fc.array(fc.string({ unit: fc.constantFrom(..."a ,\"'\\\n\r$&é") }), { minLength: 2 }),
      fc.constantFrom('"', "'", "$"),
      fc.constantFrom("double", "backslash"),
      fc.boolean(),
    ),
    async ([cells, quote, escape, skipSpaces]) => {
      const dialect = { delimiter: ",", quote, escape, skipSpaces };
      expect(await cellsOf(cells.map((cell) => writeCell(cell, dialect)).join(","), dialect)).toEqual([cells]);
    },
  ));

describe("a stray quote", () => {
  test.each([
    ["inside a quoted cell is text", '"He said "no" to it",1\n', ['He said "no" to it', "1"]],
    ["before a line end means that the cell was never quoted", '"Big" Joe,1\n', ['"Big" Joe', "1"]],
    ["does not swallow the next quoted cell", '"Big" Joe,"x,y"\n', ['"Big" Joe', "x,y"]],
    ["in a pair, with no closing quote, is text", '"a"b"c,1\n', ['"a"b"c', "1"]],
  ])("%s", async (_, line, cells) => {
    const text = `${line}next,2`;
    for (const chunkBytes of range(text.length, 1)) {
      expect(await scan(text, {}, chunkBytes)).toMatchObject([
        { cells, line: 1, stray: true },
        { cells: ["next", "2"], line: 2, stray: false },
      ]);
    }
  });
});

test("a quote left open does not swallow the rows up to the next quoted cell", async () => {
  expect(await scan('1,"oops\n2,x\n3,"fine"\n', {})).toMatchObject([
    { cells: ["1", '"oops'], stray: true },
    { cells: ["2", "x"], line: 2 },
    { cells: ["3", "fine"], stray: false },
  ]);
});

test.each([
  ["a quote inside an unquoted cell", '5" disk,a"b', {}, ['5" disk', 'a"b']],
  ["blanks after a closing quote", '"a" \t,"b" ', {}, ["a", "b"]],
  ["a tab delimiter after a closing quote", '"a"\t\t"b"', { delimiter: "\t" }, ["a", "", "b"]],
  ["spaces after a delimiter", 'a,  "b,c", d', { skipSpaces: true }, ["a", "b,c", "d"]],
  ["runs of spaces as one delimiter", " 1   2 3", { delimiter: " ", skipSpaces: true }, ["1", "2", "3"]],
  ["quotes as text", '"a,b"', { quote: "" }, ['"a', 'b"']],
  ["escaped and lone backslashes", String.raw`"a\\","\N\""`, { escape: "backslash" }, ["a\\", '\\N"']],
])("reads %s", async (_, text, dialect, cells) => {
  expect(await cellsOf(text, dialect)).toEqual([cells]);
});

test("passes more records and cells than one run holds", async () => {
  for (const width of [1, 9]) {
    const rows = range(9000).map((row) => range(width).map(() => String(row)));
    expect((await cellsOf(rows.join("\n"))).join("\n")).toBe(rows.join("\n"));
  }
});

describe("refuses", () => {
  test("a quote that never closes, naming its line", async () => {
    await expect(scan('a,b\n"x\ny","z\n1,2\n')).rejects.toMatchObject({
      code: "unclosed-quote",
      message: expect.stringContaining("line 3"),
      remedy: { read: { quote: "" } },
    });
  });

  test("one cell more than the limit", async () => {
    expect((await cellsOf(",".repeat(MOST_COLUMNS - 1)))[0]).toHaveLength(MOST_COLUMNS);
    await expect(scan(`a\n${",".repeat(MOST_COLUMNS)}`)).rejects.toThrow("Line 2 has more than 100,000 cells");
  });

  test("a record over the limit", async () => {
    const bytes = Buffer.alloc(MOST_RECORD_BYTES + 9, "x");
    bytes.write('a\n"');
    await expect(scan(bytes)).rejects.toThrow("The record on line 2 is longer than 64 MB");
  });

  test("a delimiter that is the quote, or that the encoding lacks", async () => {
    await expect(scan("a", { delimiter: '"' })).rejects.toThrow("both the delimiter and the quote");
    await expect(scan("a", { delimiter: "→", encoding: "windows-1252" })).rejects.toThrow("does not exist in");
  });
});
