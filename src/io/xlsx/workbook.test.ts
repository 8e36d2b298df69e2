import fc from "fast-check";
import { expect, test } from "vitest";
import { cancelled, LacunaError } from "../../core/errors.ts";
import { UNWATCHED } from "../../core/job.ts";
import { memorySink, memorySource } from "../../testing/bytes.ts";
import { typesIn } from "../../testing/cell-types.ts";
import { forAll, range } from "../../testing/property.ts";
import { exported, namesOf, rowsOf } from "../../testing/tables.ts";
import { book, cell, grid, partsOf, zipped } from "../../testing/workbooks.ts";
import { blobSpool } from "../spool.ts";
import { sheetLayout } from "../spooled/tables.ts";
import { workbookFile } from "./file.ts";
import { spoolSheet } from "./sheet.ts";
import { readWorkbook } from "./workbook.ts";
import { writeWorkbook } from "./write.ts";

const open = async (bytes, read = {}) =>
  workbookFile(memorySource(await bytes), blobSpool).open({ version: 1, read }, UNWATCHED);
const codesOf = (table) => table.warnings.map(({ code }) => code);
const PANTRY = grid(["item", "kg"], ["salt", 2], ["rice", 5], ["oats", "N/A"]);

async function valueOf(xml, options) {
  const table = await open(book({ A: `${grid(["id", "value"])}<row>${cell(1)}${xml}</row>` }, options), {
    headerRows: 1,
    skipRows: 0,
  });
  return (await rowsOf(table))[0][1];
}

test.each([
  ["5001", "00000", "05001"],
  ["2.5", 2, "2.50"],
  ["2.567", "0.00", "2.567"],
  ["-1234.5", '#,##0.00 "days";[Red]-0.00', "-1234.50"],
  ["0.25", "0.000%", "0.25"],
  ["1500", "0.00E+00", "1500"],
  ["9.9999999999999995E-8", "0.00000000", "0.00000010"],
  ["0.30000000000000004", 0, "0.3"],
  ["1.1000000000000001", 0, "1.1"],
  ["0.33333333333333331", 0, "0.3333333333333333"],
  ["9007199254740993", 0, "9007199254740993"],
  ["45292", 14, "2024-01-01"],
  ["45292.5", "[$-409]d\\-mmm;@", "2024-01-01T12:00:00"],
  ["45292", 22, "2024-01-01T00:00:00"],
  ["45292.999999999", 22, "2024-01-02T00:00:00"],
  ["59", 14, "1900-02-28"],
  ["60", 14, "1900-02-29"],
  ["61", 14, "1900-03-01"],
  ["0.75", "h:mm AM/PM", "18:00:00"],
  ["1.0625", "h:mm", "25:30:00"],
  ["70.25", 21, "1686:00:00"],
  ["2.5", 'd "days" h:mm', "60:00:00"],
  ["45292.5", "h:mm", "2024-01-01T12:00:00"],
  ["45292.5", "m/d h:mm", "2024-01-01T12:00:00"],
  ["1.5", "[h]:mm", "36:00:00"],
  ["99999999", 14, "99999999"],
])("%s in format %s is %s", async (stored, format, text) => {
  expect(await valueOf(`<c s="1"><v>${stored}</v></c>`, { formats: [format] })).toBe(text);
});

test.each([
  ['<c t="s"><v>0</v></c>', " 東京 "],
  ['<c t="inlineStr"><is><t>a_x000D_\r\n_x005F_x0041_&amp;&#x1F327;<![CDATA[<&>]]></t></is></c>', "a\r\n_x0041_&🌧<&>"],
  ['<x:c t="str"><x:f>A1</x:f><x:v>007</x:v></x:c>', "007"],
  ['<c t="b"><v>0</v></c>', "false"],
  ['<c t="e"><v>#DIV/0!</v></c>', "#DIV/0!"],
  ['<c t="d" s="1"><v>2024-05-01T00:00:00</v></c>', "2024-05-01"],
  ['<c s="1"><v>1</v></c>', "1904-01-02"],
  ['<c s="2"><v>1.0625</v></c>', "25:30:00"],
  ['<c t="d" s="2"><v>1900-01-01T01:30:00</v></c>', "25:30:00"],
  ['<c t="d" s="2"><v>1899-12-31T01:30:00</v></c>', "01:30:00"],
])("reads %j", async (xml, text) => {
  const strings = "<si><r><t> 東</t></r>\n<r><t>京 </t></r><rPh><t>トウ</t></rPh></si>";
  expect(await valueOf(xml, { strings, formats: [14, 20], properties: 'date1904="1"' })).toBe(text);
});

test("opens the fullest visible sheet, or the one that is named", async () => {
  const bytes = book({ Notes: grid(["Read me"]), Stock: PANTRY, Blank: "", Secret: PANTRY + PANTRY });
  const table = await open(bytes);
  expect(table.read).toMatchObject({ sheet: "Stock", sheets: ["Notes", "Stock", "Blank", "Secret"] });
  expect(table.warnings[0]).toMatchObject({ code: "sheet", count: 2 });
  expect((await open(bytes, { sheet: "Secret" })).rowCount).toBe(7);
  await expect(open(bytes, { sheet: "Nope" })).rejects.toThrow('"Notes", "Stock"');
  await expect(open(bytes, { sheet: "Blank" })).rejects.toThrow("empty");
});

test("finds a table under a title and away from the edge, and names rows as the sheet does", async () => {
  const at = (reference, value) => cell(value).replace("<c", `<c r="${reference}"`);
  const rows = [
    at("C1", "Pantry"),
    at("C3", "item") + cell("kg"),
    at("C4", "salt") + cell(2),
    at("D6", 5) + at("C6", "rice"),
    `${at("C7", "oats")}<c><f>1</f></c>`,
  ];
  const after = '<mergeCells><mergeCell ref="C1:D1"/><mergeCell ref="D6:D7"/></mergeCells>';
  const table = await open(book({ A: rows.map((row) => `<row>${row}</row>`).join("") }, { after }));
  expect([namesOf(table), ...(await rowsOf(table))].join(" ")).toBe("item,kg salt,2 rice,5 oats,");
  expect(Object.fromEntries(table.warnings.map(({ code, line }) => [code, line]))).toMatchObject({
    "empty-rows": 5,
    "uncalculated-formulas": 7,
    "merged-cells": 6,
  });
});

test("keeps a column at the left that the header leaves empty", async () => {
  const table = await open(book({ A: `<row><c r="B1" t="str"><v>kg</v></c></row>${grid(["salt", 2], ["rice", 5])}` }));
  expect([namesOf(table), ...(await rowsOf(table))].join(" ")).toBe("column_1,kg salt,2 rice,5");
});

test("a stray cell in the far corner is quick", async () => {
  const table = await open(book({ A: `${PANTRY}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>` }));
  expect(table.rowCount).toBe(4);
}, 10_000);

test("opens after a cancelled attempt", async () => {
  const file = workbookFile(memorySource(await book({ A: PANTRY + grid(["rye", 1]).repeat(9000) })), blobSpool);
  const job = { checkpoint: async ({ done }) => void (done < 1 && (await Promise.reject(cancelled()))) };
  await expect(file.open({ version: 1 }, job)).rejects.toThrow("Cancelled");
  expect((await file.open({ version: 1 }, UNWATCHED)).rowCount).toBe(9003);
});

test("a same-format export is the source, or a new workbook that keeps the markers", async () => {
  const bytes = await book({ Stock: PANTRY });
  expect((await exported(bytes)).bytes).toEqual(bytes);
  const scored = await exported(bytes, { output: { scoreColumns: true } });
  expect(codesOf(scored)).toEqual([]);
  const table = await open(scored.bytes);
  expect([table.read.sheet, (await rowsOf(table))[2]]).toEqual(["Stock", ["oats", "N/A", "1", "0.500"]]);
});

async function written(names, rows, rowCount = rows.length) {
  const sink = memorySink();
  const batches = async function* () {
    yield rows;
  };
  await writeWorkbook({ names, rowCount, isText: names.map(() => false), batches }, sink, UNWATCHED);
  return sink.bytes();
}

test("refuses what Excel cannot hold", async () => {
  await expect(written(["a"], [], 1_048_576)).rejects.toThrow("1,048,577 rows");
  await expect(written(range(16_385).map(String), [])).rejects.toThrow("16,385 columns");
  await expect(written(["memo"], [["x"], ["x".repeat(32_768)]])).rejects.toThrow('"memo" in exported row 2');
});

test("export then import equals the source, and the bytes are always the same", () => {
  const stamps = fc
    .date({ min: new Date("1890-01-01"), max: new Date("9999-01-01"), noInvalidDate: true })
    .map((date) => date.toISOString());
  const kinds = [
    fc.string({ unit: fc.constantFrom(..."a =<&\"'\r\n\t\0\x01é🌧_\uFFFF", "_x0041", "_x005F_") }),
    fc.stringMatching(/^-?(0|[1-9]\d{0,9})(\.\d{1,9})?$/),
    fc.stringMatching(/^0\.0{0,12}\d{1,15}$/),
    fc.stringMatching(/^\d{1,18}$/),
    fc.double().map(String),
    stamps,
    stamps.map((text) => text.slice(0, 10)),
    stamps.map((text) => text.slice(0, 19).replace("T", " ")),
  ];
  const tables = fc
    .array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 5 })
    .chain((columns) =>
      fc.array(fc.tuple(...columns.map((values) => fc.option(values))), { minLength: 1, maxLength: 4 }),
    );
  return forAll(tables, async (rows) => {
    const names = rows[0].map((_, column) => `c${column}`);
    const bytes = await written(names, rows);
    expect((await written(names, rows)).equals(bytes)).toBe(true);
    const table = await open(bytes, { skipRows: 0, headerRows: 1, keepEmptyRows: true });
    expect([namesOf(table), ...(await rowsOf(table))]).toEqual([
      names,
      ...rows.map((row) => row.map((text) => text ?? "")),
    ]);
  });
});

const outcomeOf = (bytes) =>
  open(bytes)
    .then(rowsOf)
    .then(
      () => "fine",
      (error) => (error instanceof LacunaError ? "fine" : error),
    );

test("mutated bytes end in a table or a clear error", async () => {
  const bytes = await book({ A: PANTRY });
  await forAll(
    fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)),
    async ([at, byte]) => expect(await outcomeOf(bytes.with(at, byte))).toBe("fine"),
    200,
  );
});

test("mutated XML ends in a table or a clear error", () => {
  const rows = `${PANTRY}<row r="7"><c r="A7" t="s"><v>0</v></c><c r="B7" s="1"><v>45292</v></c></row>`;
  const parts = partsOf({ A: rows }, { strings: "<si><t>a</t></si>", formats: ["yyyy"] });
  const edits = fc.tuple(
    fc.constantFrom(...Object.keys(parts)),
    fc.nat(),
    fc.constantFrom(...'<>"/&9-Z ', "", "99999999"),
  );
  return forAll(edits, async ([path, place, text]) => {
    const [xml] = parts[path];
    const at = place % xml.length;
    expect(await outcomeOf(zipped({ ...parts, [path]: [xml.slice(0, at) + text + xml.slice(at + 1)] }))).toBe("fine");
  });
});

test.each([{}, { skipRows: 2 }])("cells keep their types under a title and past empty rows, with %j", async (read) => {
  const cells = [
    [cell(7), "number"],
    [cell("7"), "string"],
    [cell("two\nlines"), "string"],
    ['<c t="s"><v>0</v></c>', "string"],
    ['<c t="b"><v>1</v></c>', "boolean"],
    ['<c t="e"><v>#DIV/0!</v></c>', "error"],
    ['<c s="1"><v>45000</v></c>', "date"],
    ['<c s="1"><v>1e9</v></c>', "number"],
    ['<c s="2"><v>0.5</v></c>', "time"],
    ['<c t="d"><v>2024-01-31T10:00:00</v></c>', "date"],
    ["<c/>", undefined],
  ];
  const rows = range(1500).map((row) => cells[row % cells.length]);
  const body = rows.map(([xml], row) => `<row><c/>${cell(row)}${xml}${cell("x")}</row>${row % 7 ? "" : "<row/>"}`);
  const header = `<row><c/>${["id", "value", "note"].map(cell).join("")}</row>`;
  const bytes = await book(
    { A: `<row><c/>${cell("Stock report")}</row><row/>${header}${body.join("")}` },
    { strings: "<si><t>true</t></si>", formats: ["yyyy-mm-dd", "hh:mm"] },
  );
  const workbook = await readWorkbook(memorySource(bytes), UNWATCHED);
  const sheet = await spoolSheet(workbook, workbook.sheets[0], blobSpool, UNWATCHED);
  const layout = await sheetLayout(sheet.cells, read, UNWATCHED);
  expect(await typesIn(layout.body)).toEqual(rows.map(([, type]) => ["number", type, "string"]));
});
