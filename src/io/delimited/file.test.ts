import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { trimBlanks } from "../../core/values/white-space.ts";
import { isMissing } from "../../core/gaps/markers.ts";
import { readRows } from "../../core/table/scan.ts";
import { bytesOf, windows1252 } from "../../testing/bytes.ts";
import { anyDialect, delimitedFiles, expectedRows, MARKERS, scrambledBytes } from "../../testing/delimited-files.ts";
import { forAll, range } from "../../testing/property.ts";
import { gapsOf, namesOf, openTable, rowsOf, scannedRows } from "../../testing/tables.ts";

const linesOf = ({ warnings }, code) =>
  warnings.find((warning) => warning.code === code)?.places.map(({ line }) => line) ?? [];

const numbered = (count, line) => range(count).map(line).join("\n");

function expectedIndex(file) {
  const rows = expectedRows(file);
  const width = file.names.length;
  const letterOf = (cell) => (cell === undefined ? "A" : isMissing(cell, MARKERS) ? "M" : "P");
  const lines = (test) => rows.filter(({ cells }) => test(cells)).map(({ line }) => line);
  return {
    names: file.names,
    gaps: rows.map(({ cells }) => file.names.map((_, column) => letterOf(cells[column])).join("")),
    markerCounts: file.names.map((_, column) =>
      MARKERS.map((marker) => lines((cells) => trimBlanks(cells[column] ?? "") === marker).length),
    ),
    short: lines((cells) => cells.length < width).slice(0, 50),
    long: lines((cells) => cells.slice(width).some((cell) => trimBlanks(cell) !== "")).slice(0, 50),
  };
}

const indexOf = (table) => ({
  names: namesOf(table),
  gaps: gapsOf(table),
  markerCounts: table.columns.map(({ markerCounts }) => markerCounts),
  short: linesOf(table, "short-rows"),
  long: linesOf(table, "long-rows"),
});

describe("the gap index", () => {
  test("equals a PapaParse reading at every chunk size", () =>
    forAll(
      delimitedFiles({ mostRows: 6 }),
      async (file) => {
        const expected = expectedIndex(file);
        for (const chunkBytes of range(file.bytes.length, 1)) {
          expect(indexOf(await openTable(file.bytes, { read: file.read, missing: MARKERS }, chunkBytes))).toEqual(
            expected,
          );
        }
      },
      12,
    ));

  test("and the rows, by number or in a scan, equal a PapaParse reading of longer files", () =>
    forAll(
      fc.tuple(delimitedFiles({ mostRows: 100 }), fc.integer({ min: 1, max: 300 }), fc.array(fc.nat())),
      async ([file, chunkBytes, picks]) => {
        const table = await openTable(file.bytes, { read: file.read, missing: MARKERS }, chunkBytes);
        const rows = expectedRows(file).map(({ cells }) => file.names.map((_, column) => cells[column]));
        expect(indexOf(table)).toEqual(expectedIndex(file));
        expect(await scannedRows(table)).toEqual(rows);
        const chosen = rows.length > 0 ? picks.map((pick) => pick % rows.length) : [];
        expect(await readRows(table, chosen, range(file.names.length).toReversed())).toEqual(
          chosen.map((row) => rows[row].toReversed()),
        );
      },
    ));

  test("agrees with its rows on any bytes", () =>
    forAll(
      fc.tuple(scrambledBytes(400), anyDialect, fc.integer({ min: 1, max: 64 })),
      async ([body, dialect, chunkBytes]) => {
        const bytes = Buffer.concat([bytesOf(`a${dialect.delimiter}b\n`), body, bytesOf('\nend"')]);
        const table = await openTable(bytes, { read: { ...dialect, encoding: "utf-8" }, missing: ["a"] }, chunkBytes);
        const rows = await scannedRows(table);
        for (const row of range(rows.length)) expect(await readRows(table, [row], [0, 1])).toEqual([rows[row]]);
        expect(gapsOf(table).map((letters) => [...letters].map((letter) => letter !== "P"))).toEqual(
          rows.map((cells) => cells.map((cell) => isMissing(cell, ["a"]))),
        );
      },
      60,
    ));
});

test("finds rows far apart in a long file", async () => {
  const table = await openTable(`n,m\n${numbered(140_000, (row) => `${row},x${row % 1000 === 0 ? "\n" : ""}`)}`);
  const rows = [139_999, 0, 31, 32, 131_071, 131_072, 70_000];
  expect(await readRows(table, rows, [0])).toEqual(rows.map((row) => [String(row)]));
});

describe("a quote that only a later line shows to be text", () => {
  const text = `a,b\n"open,0\n${numbered(80, (row) => `x,${row}`)}\n5" disk,1\n`;

  test("is text in a row that is read by number", async () => {
    expect(await readRows(await openTable(text), [0], [0, 1])).toEqual([['"open', "0"]]);
  });

  test("is text when that line is a skipped footer", async () => {
    expect((await openTable(text, { read: { skipFooterRows: 1 } })).rowCount).toBe(81);
  });
});

test("a quote that never closes is refused, also before the blank lines that end a one-column file", async () => {
  await expect(openTable(`a\n${numbered(70_000, String)}\n"open\n\n\n`)).rejects.toThrow("opens on line 70002");
});

test("warnings count lines in the file as saved, and rows among the records", async () => {
  const text = 'title\r\na,b\r"x\r\ny",1\n\nshort\n,\n1,2,3\n1,2,\n"Big" Joe,é\né,';
  const bytes = Buffer.concat([bytesOf(text), Uint8Array.of(0xff, 0xff, 10)]);
  const { warnings } = await openTable(bytes, { read: { skipRows: 1 } });
  expect(warnings.map(({ code, line, count, places }) => [code, line, count, places[0].row])).toEqual([
    ["invalid-bytes", 11, 1, 6],
    ["stray-quotes", 10, 1, 5],
    ["short-rows", 6, 1, 2],
    ["long-rows", 8, 1, 3],
    ["empty-rows", 7, 1, undefined],
  ]);
});

test("a warning counts every case, and names the first few", async () => {
  const [warning] = (await openTable(`a,b\n${numbered(60, String)}`)).warnings;
  expect(warning).toMatchObject({ count: 60, message: expect.stringContaining("lines 2, 3, 4 and 57 more") });
  expect(warning.places).toHaveLength(50);
});

test.each([
  ["two header rows", "a,\nx,y\n1,2\n", { headerRows: 2 }, ["a x", "y"], ["1,2"]],
  ["no header", "1,2\n3,4\n", { headerRows: 0 }, ["column_1", "column_2"], ["1,2", "3,4"]],
  ["skipped lines", '"title\r\n\ra,b\n1,2\n', { skipRows: 2 }, ["a", "b"], ["1,2"]],
  ["a skipped footer", 'a,b\n1,2\n"x\ny",3\n\nz,4\n\n', { skipFooterRows: 2 }, ["a", "b"], ["1,2"]],
  ["a footer longer than the table", "a,b\n1,2\n", { skipFooterRows: 5 }, ["a", "b"], []],
  ["a header alone", "a,b", {}, ["a", "b"], []],
  ["empty columns at the right edge", "a,b,,\n1,2,,\n", {}, ["a", "b"], ["1,2"]],
  ["blank lines in one column", "a\n1\n\n2\n\n \n", {}, ["a"], ["1", "", "2"]],
])("reads %s", async (_, text, read, names, rows) => {
  const table = await openTable(text, { read });
  expect(namesOf(table)).toEqual(names);
  expect((await rowsOf(table)).map(String)).toEqual(rows);
});

test("an unnamed column at the right edge counts once a late row fills it", async () => {
  const table = await openTable(`a,b,,\n${"1,2,,\n".repeat(2000)}1,2,3,\n`);
  expect(namesOf(table)).toEqual(["a", "b", "column_3"]);
  expect(gapsOf(table).slice(-2)).toEqual(["PPM", "PPP"]);
});

describe("default markers", () => {
  const lastGaps = async (text) => gapsOf(await openTable(text)).at(-1);

  test("take in an ambiguous marker that first appears after the sample", async () => {
    const start = `amount,city,country\n${numbered(3000, (row) => `${row},Lima,${row % 2 ? "MZ" : "ZA"}`)}\n`;
    expect(await lastGaps(`${start}NA,NA,NA\n`)).toBe("MMP");
    expect(await lastGaps(`${start}1,NA,NA\n`)).toBe("PPP");
  });

  test("follow a column that starts out empty", async () => {
    const start = `id,late\n${numbered(1500, (row) => `${row},`)}\n`;
    expect(await lastGaps(`${start}${"1,Basic\n".repeat(1500)}1,None\n`)).toBe("PP");
    expect(await lastGaps(`${start}${"1,25\n".repeat(1500)}1,None\n`)).toBe("PM");
  });

  test("give way to the recipe's list, and that to a column's own", async () => {
    const settings = { missing: [" x "], columns: [{ name: "B", missing: ["y"] }] };
    expect(gapsOf(await openTable("a,b\nx,x\ny,y\nnull,null\n", settings))).toEqual(["MP", "PM", "PP"]);
  });
});

describe("a condition", () => {
  const taxId = (appliesWhen) => ({ columns: [{ name: "tax", appliesWhen }] });

  test("leaves the markers of cells that do not apply uncounted", async () => {
    const table = await openTable("kind,tax\n1,null\n2,null\n,7\n2\n", taxId({ column: "kind", in: [1] }));
    expect(gapsOf(table)).toEqual(["PM", "PN", "MN", "PN"]);
    expect(table.columns[1].markerCounts[table.columns[1].markers.indexOf("null")]).toBe(1);
  });

  test("on a column that the file lacks excuses nothing", async () => {
    const table = await openTable("kinds,tax\n1,\n", taxId({ column: "kind", present: true }));
    expect(gapsOf(table)).toEqual(["PM"]);
    expect(table.warnings).toMatchObject([{ code: "column-absent", message: expect.stringContaining('"kinds"') }]);
  });
});

describe("encoding", () => {
  const utf16 = (text) => Buffer.from(text, "utf16le");
  const text = "item,price\nthe café,€\n";

  test.each([
    ["utf-8", bytesOf(`\uFEFF${text}`)],
    ["windows-1252", windows1252(text)],
    ["utf-16le", utf16(`\uFEFF${text}`)],
    ["utf-16le", utf16(text)],
    ["utf-16be", utf16(`\uFEFF${text}`).swap16()],
  ])("%s is found", async (encoding, bytes) => {
    const table = await openTable(bytes);
    expect([table.read.encoding, namesOf(table), await rowsOf(table)]).toEqual([
      encoding,
      ["item", "price"],
      [["the café", "€"]],
    ]);
  });

  test("is settled by a byte at the very end", async () => {
    const table = await openTable(windows1252(`a,b\n${"1,x\n".repeat(20_000)}2,é`));
    expect([table.read.encoding, await readRows(table, [20_000], [1])]).toEqual(["windows-1252", [["é"]]]);
  });

  test("does not change for a skipped row of no-break spaces", async () => {
    const table = await openTable(windows1252("item,price\nthe tea,2\n\u00A0,\u00A0\n"));
    expect([table.read.encoding, table.rowCount]).toEqual(["windows-1252", 1]);
  });

  test("is converted first when its second bytes can look like separators", async () => {
    const bytes = Buffer.concat([bytesOf("a|b\n"), Uint8Array.of(0x83, 0x7c), bytesOf("|1\n")]);
    expect(await rowsOf(await openTable(bytes, { read: { encoding: "sjis", delimiter: "|" } }))).toEqual([["ポ", "1"]]);
  });

  test("is refused when it is unknown", async () => {
    await expect(openTable(text, { read: { encoding: "utf-9" } })).rejects.toThrow('"utf-9" is not a known encoding');
  });
});
