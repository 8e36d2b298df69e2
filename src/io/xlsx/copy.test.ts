import { expect, test } from "vitest";
import { cancelled } from "../../core/errors.ts";
import { Engine } from "../../engine/engine.ts";
import { memorySource } from "../../testing/bytes.ts";
import { range } from "../../testing/property.ts";
import { exported, plainRecipe } from "../../testing/tables.ts";
import { book, cell, grid, partsOf, zipped } from "../../testing/workbooks.ts";
import { pathOf, ZipArchive } from "../containers/zip-archive.ts";

async function copied(bytes, settings, choice) {
  const result = await exported(await bytes, settings, choice);
  const archive = await ZipArchive.open(memorySource(result.bytes));
  const parts = {};
  for (const entry of archive.entries) {
    const pieces = [];
    await archive.stream(entry, async (piece) => void pieces.push(piece));
    parts[pathOf(entry)] = Buffer.concat(pieces).toString();
  }
  const sheet = parts["xl/worksheets/sheet1.xml"];
  const cells = Object.fromEntries(
    [...sheet.matchAll(/<c r="(\w+)"([^>]*\/>|.*?<\/c>)/g)].map(([, reference, rest]) => [reference, `<c${rest}`]),
  );
  return { ...result, parts, sheet, cells };
}

const rows = (...lines) => lines.map((cells) => `<row>${cells.join("")}</row>`).join("");
const number = (value, style) => `<c${style ? ` s="${style}"` : ""}><v>${value}</v></c>`;
const text = (value, style) =>
  `<c${style ? ` s="${style}"` : ""} t="inlineStr"><is><t xml:space="preserve">${value}</t></is></c>`;
const shared = (index) => `<c t="s"><v>${index}</v></c>`;
const TRUE = '<c t="b"><v>1</v></c>';
const FALSE = '<c t="b"><v>0</v></c>';
const constant = (column, value) => ({ op: "fill", column, method: "constant", value });
const FORMATS = ["dd/mm/yyyy", "h:mm", "00000", "0.0%", 0];

test("untouched cells are stored as they were, and flags are booleans", async () => {
  const stored = [
    number("0.30000000000000004"),
    number("9007199254740993"),
    number("45292.000000001", 1),
    number("1.0625", 2),
    text("1010"),
    text("pending &amp; &lt;", 4),
    TRUE,
    '<c t="e"><v>#DIV/0!</v></c>',
    '<c s="1" t="d"><v>2024-05-01T00:00:00</v></c>',
    '<c t="inlineStr"><is><r><rPr><b/></rPr><t>bold_x000D_</t></r></is></c>',
    '<c s="4"/>',
  ];
  const body = rows(...stored.map((xml, at) => (at === 0 ? [xml] : [xml, number(at)])));
  const { cells } = await copied(book({ A: grid(["value", "qty"]) + body }, { formats: FORMATS }), {
    steps: [{ op: "fill", column: "qty", method: "median" }],
    output: { flagFilled: true, scoreColumns: true },
  });
  expect(stored.map((_, at) => cells[`A${at + 2}`])).toEqual(stored);
  expect(cells).toMatchObject({ C1: text("qty_filled"), C2: TRUE, C3: FALSE, D2: number(2), E2: number(1, 6) });
  expect(cells.B2).toMatch(/^<c><v>[56]/);
});

test.each([
  ["a number among numbers", number(0.5, 4), "<c/>", "0.25", number(0.25, 4)],
  ["a number over a marker", number(0.5, 4), text("N/A"), "0.25", number(0.25, 4)],
  ["a code among text codes", text("1010"), "<c/>", "1011", text("1011")],
  ["a code among padded numbers", number(5001, 3), "<c/>", "00042", number(42, 3)],
  ["a code that a number would shorten", number(5001), "<c/>", "007", text("007")],
  ["a long id", number(1), "<c/>", "12345678901234567891", text("12345678901234567891")],
  ["a date", number(45292, 1), "<c/>", "2024-01-03", number(45294, 1)],
  ["no date", number(45292, 1), "<c/>", "2024-02-30", text("2024-02-30", 1)],
  ["a time", number(0.5, 2), "<c/>", "30:00:00", number(1.25, 2)],
  ["a boolean", TRUE, "<c/>", "false", FALSE],
  ["a word among numbers", number(1), "<c/>", "=1+1", text("=1+1")],
  ["a gap with its own format", number(0.5, 4), '<c s="3"/>', "7", number(7, 3)],
  ["a gap with its own look", number(45292, 1), '<c s="5"/>', "2024-01-03", number(45294, 6)],
])("fills %s", async (_, neighbour, gap, value, expected) => {
  const sheet = grid(["id", "v"]) + rows([cell(1), neighbour], [cell(2), gap]);
  const { cells, bytes } = await copied(book({ A: sheet }, { formats: FORMATS }), { steps: [constant("v", value)] });
  expect(cells.B3).toBe(expected);
  const { text: csv } = await exported(bytes, { output: { escapeFormulas: false } }, { format: "csv" });
  expect(csv).toContain(value === "7" ? "2,00007" : `2,${value}`);
});

test("a number is a number among more words than numbers", async () => {
  const sheet = grid(["id", "v"], [1, "pending"], [2, "pending"], [3, 4.5], [4]);
  const { cells } = await copied(book({ A: sheet }), { steps: [{ op: "fill", column: "v", method: "previous" }] });
  expect(cells.B5).toBe(number(4.5));
});

test("dates stay in the 1904 system", async () => {
  const sheet = grid(["id", "on"]) + rows([cell(1), number(10, 1)], [cell(2)]);
  const source = book({ A: sheet }, { formats: [14], properties: 'date1904="1"' });
  const { bytes } = await copied(source, { steps: [constant("on", "2024-01-03")] });
  expect((await exported(bytes, {}, { format: "csv" })).text).toMatch(/1,1904-01-11\s+2,2024-01-03/);
});

test("widths, hidden state and frozen panes follow what is dropped, whose text is gone", async () => {
  const strings = ["secret row", "secret column", "secret sheet", " kept "].map((own) => `<si><t>${own}</t></si>`);
  const before = `<sheetViews><sheetView><pane xSplit="2" ySplit="2" state="frozen"/></sheetView></sheetViews>
    <cols><col min="1" max="2" width="30"/><col min="3" max="16384" width="5" hidden="1"/></cols>`;
  const sheet = `${grid(["Title"], ["a", "b", "c"])}${rows([shared(0)])}
    <row ht="40" hidden="1" x:more="1">${shared(3)}${shared(1)}${cell(1)}</row>${rows([cell(2), "<c/>", cell(3)])}`;
  const result = await copied(book({ A: sheet, B: rows([shared(2)]) }, { strings: strings.join(""), before }), {
    read: { skipRows: 1 },
    steps: [
      { op: "dropRows", below: 0.5 },
      { op: "dropColumns", below: 0.9 },
    ],
    output: { scoreColumns: true },
  });
  expect(result.cells).toMatchObject({ B1: text("c"), A2: shared(3), B2: number(1), B3: number(3) });
  expect(result.sheet).toContain('<row r="2" ht="40" hidden="1">');
  expect(result.sheet).toContain('<pane xSplit="1" ySplit="1" topLeftCell="B2"');
  expect(result.sheet).toContain('<col min="1" max="1" width="30"/><col min="2" max="2" width="5" hidden="1"/>');
  expect(result.sheet).toContain('<col min="5" max="16384" width="5" hidden="1"/>');
  expect(Object.values(result.parts).join()).not.toMatch(/secret|Title/);
  expect((await exported(result.bytes, {}, { format: "csv" })).text).toContain(" kept ");
});

test("a merged label stays over the columns that are left", async () => {
  const sheet = grid(["id", "2023"], ["", "low", "mid", "high"], [1, "", 2, 3]);
  const after = '<mergeCells><mergeCell ref="B1:D1"/></mergeCells>';
  const result = await copied(book({ A: sheet }, { after }), {
    read: { headerRows: 2 },
    steps: [{ op: "dropColumns", below: 0.5 }],
  });
  expect(result.cells).toMatchObject({ B1: text("2023"), B2: text("mid") });
  expect(result.sheet).toContain('<mergeCell ref="B1:C1"/>');
  expect(result.warnings).toEqual([]);
});

test("fills a row that the sheet leaves out", async () => {
  const sheet = `${grid(["v"], [1])}<row r="4">${cell(3)}</row>`;
  const { cells } = await copied(book({ A: sheet }), { steps: [constant("v", "2")] });
  expect(cells).toEqual({ A1: text("v"), A2: number(1), A3: number(2), A4: number(3) });
});

const LONG =
  grid(["id", "name", "qty"]) +
  range(9000)
    .map((id) => grid(id % 3 ? [id, ` n${id} `, id] : [id]))
    .join("");

test("edits meet their rows all through a long sheet", async () => {
  const settings = { steps: [{ op: "trim" }, { op: "dropRows", below: 0.5 }] };
  const source = await book({ A: LONG });
  const { bytes, cells } = await copied(source, settings);
  expect(cells.B6001).toBe(text("n8999"));
  const csv = { format: "csv" };
  expect((await exported(bytes, {}, csv)).text).toBe((await exported(source, settings, csv)).text);
}, 30_000);

test("a failure while writing ends the export", async () => {
  const request = { recipe: plainRecipe({ output: { scoreColumns: true } }), part: "kept", format: "same" };
  const write = () => Promise.reject(cancelled());
  const engine = new Engine(memorySource(await book({ A: LONG })));
  await expect(engine.query("write", request, { write })).rejects.toThrow("Cancelled");
}, 30_000);

test("says beforehand what this workbook will lose, and nothing when it leaves whole", async () => {
  const sheet = grid(["id", "sum"], [1, 2]) + rows([cell(2), '<c t="str"><f>A1</f><v>id</v></c>']);
  const after = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells><hyperlinks><hyperlink ref="A2"/></hyperlinks>';
  const related = (...types) => [
    `<Relationships>${types.map((type) => `<Relationship Type="x/${type}" Target="${type}.xml"/>`).join("")}</Relationships>`,
  ];
  const bytes = await zipped({
    ...partsOf({ A: sheet, Notes: "" }, { after }),
    "xl/_rels/s0.xml.rels": related("comments", "drawing"),
    "xl/_rels/drawing.xml.rels": related("chart"),
  });
  const engine = new Engine(memorySource(bytes));
  const lossesOf = (settings, choice) =>
    engine.query("exportLosses", { recipe: plainRecipe(settings), part: "kept", format: "same", ...choice });
  const scored = { output: { scoreColumns: true } };
  const losses = await lossesOf(scored);
  expect(losses[0].message).toContain(
    'not keep 1 other sheet ("Notes"), 1 formula (saved results stay, and are not calculated again), the merging of 1 range of cells, charts, comments and hyperlinks.',
  );
  expect(await copied(bytes, scored)).toMatchObject({ warnings: losses, cells: { B3: text("id") } });
  expect([await lossesOf({}), await lossesOf(scored, { format: "csv" })]).toEqual([[], []]);
});
