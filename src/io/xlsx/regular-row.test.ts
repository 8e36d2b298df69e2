import fc from "fast-check";
import { expect, test } from "vitest";
import { UNWATCHED } from "../../core/job.ts";
import { forAll, range } from "../../testing/property.ts";
import { blobSpool } from "../spool.ts";
import { GENERAL, parseFormat } from "./number-format.ts";
import { SharedStrings } from "./shared-strings.ts";
import { SheetParser, sheetText } from "./sheet-parser.ts";
import { spoolSheet } from "./sheet.ts";
import { readXml } from "./xml.ts";

const part = { filename: "part.xml" };
/** "¤" stands for a byte that is not UTF-8. */
function archiveOf(xml, pieceBytes = 2 ** 16) {
  const bytes = Buffer.from(Buffer.from(xml).toString("latin1").replaceAll("\xC2\xA4", "\xE9"), "latin1");
  return {
    size: bytes.length,
    async stream(_, take) {
      for (let at = 0; at < bytes.length; at += pieceBytes) await take(bytes.subarray(at, at + pieceBytes), 0);
    },
  };
}

async function stringsOf(xml, isPlain) {
  const strings = new SharedStrings();
  if (isPlain) strings.items = undefined;
  await readXml(archiveOf(`<sst>${xml}</sst>`), part, strings, UNWATCHED);
  return strings;
}

const workbook = {
  formats: [GENERAL, ...["0.00", "00000", "yyyy-mm-dd", "h:mm"].map(parseFormat)],
  strings: await stringsOf("<si><t>a</t></si><si><t/></si><si><t>é,b</t></si>"),
};
const sheetOf = (rows) => `<worksheet><sheetData>${rows}</sheetData><mergeCell ref="A1:B1"/></worksheet>`;

async function readingOf(rows, isPlain) {
  const seen = [];
  const parser = new SheetParser(workbook, {
    cell: (row, column, value, ...rest) => seen.push([row, column, sheetText(value, workbook), ...rest]),
    reach: (row) => seen.push(row),
  });
  if (isPlain) parser.items = undefined;
  const failure = await readXml(archiveOf(sheetOf(rows)), part, parser, UNWATCHED).catch(({ message }) => message);
  return { seen, failure, formulas: parser.formulas, merges: parser.merges, uncalculated: parser.uncalculated };
}

const mostly = (usual, ...odd) => fc.oneof({ arbitrary: usual, weight: 12 }, fc.constantFrom(...odd));
const one = (...texts) => fc.constantFrom(...texts);
const joined = (items, maxLength) => fc.array(items, { maxLength }).map((texts) => texts.join(""));
const xml = (fixed, ...parts) => fc.tuple(...parts).map((texts) => String.raw(fixed, ...texts));

const text = joined(one("a", " ", "é", "😀", "\uFEFF", "¤", "&amp;", "&#13;", "\r\n", "_x0041_", "_", ">", '"'), 3);
const number = xml`${one("", "", "-")}${one("", "0", "7", "07", "43688", "123456789012345")}${one("", "", ".", ".5", ".50", ".25", ".10000000000000001", ".000000005787037037", "E-3", " ")}`;
const t = mostly(
  xml`<t${one("", ' xml:space="preserve"')}>${text}</t>`,
  "<t/>",
  "<t />",
  "<r><t>x</t></r><r><t>y</t></r>",
  "<t>a</t><rPh><t>b</t></rPh>",
  "<t><![CDATA[</si></row><row><c><v>9</v></c></row>]]></t>",
);
const formula = mostly(one("", "", "", "<f>A1&gt;2</f>", '<f t="shared" si="0"/>', '<f aca="false">1</f>'), "<f/>");
const value = fc.oneof(
  fc.tuple(one("", "", ' t="n"', ' t="b"', ' t="d"'), xml`<v>${number}</v>`),
  fc.tuple(one(' t="s"'), xml`<v>${mostly(one("0", "1", "2"), "02", " 2", "2.0", "3")}</v>`),
  fc.tuple(one(' t="str"', ' t="e"'), xml`<v>${text}</v>`),
  fc.tuple(mostly(one(' t="inlineStr"'), "", ' t="inlineStrs"'), xml`<is>${t}</is>`),
  fc.tuple(one("", ' t="str"'), one("", "<v/>", "<v />", "<v></v>")),
);
const reference = mostly(one("", ' r="A1"', ' r="C7"', ' r="AB2"'), ' r="b2"', ' r="4"', " r='B3'", ' r="AAAA1"');
const style = mostly(one("", "", ...range(6).map((at) => ` s="${at}"`)), ' s="01"', ' s=""', ' s="1" s="3"', ' cm="1"');
const cell = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(reference, style, value, formula, fc.boolean())
      .map(([r, s, [type, v], f, swap]) => `<c${r}${swap ? type + s : s + type}>${f}${v}</c>`),
  },
  xml`<c${reference}${style}${one("/>", " />")}`,
);
const rowStart = xml`<row${mostly(one(' r="1"', ' r="12"', ""), ' r="0"', ' ht="3" r="4"')}${mostly(one("", ' spans="1:3" x:y="/>"'), " ", " a='\"'")}`;
const gap = mostly(one("", "", "\n "), "<!-- </row><row><c><v>9</v></c></row> -->", "<v>5</v>", "<extLst/>");
const row = mostly(
  xml`${rowStart}${fc.oneof(xml`>${joined(xml`${cell}${gap}`, 4)}</row>`, xml`>${cell}</row>`, one("/>"))}${gap}`,
  "<row><c></row>",
);

test("rows read from bytes are what the XML parser makes of them", () =>
  forAll(
    joined(row, 6),
    async (rows) => expect(await readingOf(`<row></row>${rows}`)).toEqual(await readingOf(`<row></row>${rows}`, true)),
    400,
  ));

test("shared strings read from bytes are what the XML parser makes of them", () =>
  forAll(joined(xml`<si>${t}</si>${gap}`, 6), async (items) => {
    const [fast, plain] = [await stringsOf(items), await stringsOf(items, true)].map((strings) =>
      range(strings.count).map((at) => [strings.textOf(at), strings.lengthOf(at)]),
    );
    expect(fast).toEqual(plain);
  }));

test.each([
  ["Excel", '<row r="2" spans="1:2" x14ac:dyDescent="0.25"><c r="A2" s="1" t="s"><v>0</v></c><c r="B2" s="1"/></row>'],
  ["LibreOffice", '<row r="2" ht="12.8"><c r="A2" s="0" t="str"><f aca="false">B2</f><v>a</v></c></row>'],
  ["openpyxl", '<row r="2"><c r="A2" t="inlineStr"><is><t>a</t></is></c><c r="B2"><f>1</f><v /></c></row>'],
])("the XML parser sees no row of %s but the first", async (_, written) => {
  const cells = [];
  const parser = new SheetParser(workbook, { cell: (...taken) => cells.push(sheetText(taken[2], workbook)) });
  const opened = [];
  const handler = {
    items: parser.items,
    open: (name, attributes) => opened.push(name) && parser.open(name, attributes),
  };
  await readXml(archiveOf(sheetOf(`<row></row>${written}`)), part, handler, UNWATCHED);
  expect([cells, opened]).toEqual([["a"], ["worksheet", "sheetData", "row", "mergeCell"]]);
});

test("a row is whole wherever a piece ends, even one that is longer than a piece", async () => {
  const rows = range(3000).map((at) => [`é${at}`, "x".repeat(at === 1500 ? 300_000 : at % 90)]);
  const written = rows.map((cells) => `<row>${cells.map((each) => `<c t="str"><v>${each}.</v></c>`).join("")}</row>`);
  const archive = archiveOf(sheetOf(written.join("")), 4099);
  const { source } = (await spoolSheet({ ...workbook, archive }, { part }, blobSpool, UNWATCHED)).cells;
  const spooled = Buffer.from(await source.read(0, source.size)).toString();
  expect(spooled).toBe(rows.map((cells) => `${cells.join(".,")}.\n`).join(""));
});
