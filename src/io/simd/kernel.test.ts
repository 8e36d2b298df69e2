import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll, range } from "../../testing/property.ts";
import { PLAIN_CSV } from "../delimited/dialect.ts";
import { PADDING_BYTES, Scanner } from "../delimited/scanner.ts";
import { UTF8 } from "../text/codec.ts";
import { Kernel } from "./kernel.ts";
import { isMarked, markByte, markPair, markTriple, newMarks } from "./marks.ts";

const kernel = new Kernel();

function scanned(text, dialect, withKernel) {
  const bytes = new TextEncoder().encode(text + " ".repeat(PADDING_BYTES));
  const end = bytes.length - PADDING_BYTES;
  const scanner = new Scanner({ ...PLAIN_CSV, ...dialect }, UTF8, 1, end, true, withKernel);
  const { records } = scanner;
  const found = [];
  for (let at = 0; at < end;) {
    at = scanner.scan(bytes, at, end, true);
    for (const record of range(records.rowCount)) {
      const cells = range(records.cellCounts[record], records.firstCells[record]);
      const [start, stop] = [records.recordStarts[record], records.recordEnds[record]];
      const isWronglyAscii = records.isAscii && bytes.subarray(start, stop).some((byte) => byte > 127);
      const spans = cells.map((cell) => [records.starts[cell], records.ends[cell], records.kinds[cell]]);
      found.push(
        JSON.stringify([start, stop, records.lines[record], records.strayQuotes[record], isWronglyAscii, spans]),
      );
    }
  }
  return found;
}

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 40, size: "max" });
const cell = fc.oneof(
  { weight: 20, arbitrary: textOf("a", "é", " ", "\0") },
  { weight: 20, arbitrary: textOf("a", "b", ",", '""', "\n", "\r", "\r\n").map((inner) => `"${inner}"`) },
  { weight: 1, arbitrary: textOf("a", '"', " ", ",") },
);
const textsOf = (cells) =>
  fc
    .array(fc.tuple(cells, fc.constantFrom(",", ",", ",", "\n", "\r\n", "\r", "\n\n")), { maxLength: 60, size: "max" })
    .map((parts) => parts.flat().join(""));
/** Short cells with few quotes give whole blocks without any. */
const shortCell = fc.oneof({ weight: 30, arbitrary: fc.constantFrom("", "a", "abc") }, cell);
const texts = fc.oneof(textsOf(cell), textsOf(shortCell));

test("finds the records that the plain scanner finds", () =>
  forAll(
    fc.tuple(texts, fc.constantFrom({}, {}, { quote: "" }, { spooled: "records" }, { delimiter: " " })),
    ([text, dialect]) => expect(scanned(text, dialect, kernel)).toEqual(scanned(text, dialect, null)),
    1500,
  ));

test.each([
  ["more records", "\n".repeat(20_000)],
  ["more cells", `${",".repeat(70_000)}\n`.repeat(2)],
  ["more bytes", `"${"a\r\n".repeat(50_000)}",b\r\n`.repeat(2) + "c,d\r\n".repeat(60_000)],
])("and so it does with %s than it has room for", (_, text) => {
  expect(scanned(text, {}, kernel).join() === scanned(text, {}, null).join()).toBe(true);
});

test("regular text is its own work", () => {
  const scanner = new Scanner(PLAIN_CSV, UTF8, 1, 100);
  scanner.records.bytes = new TextEncoder().encode('a,"b\n""c"""\r\n,\nlast');
  expect(kernel.scan(scanner.records, 0, scanner.records.bytes.length, 44, 34, 1)).toBe(4);
  expect(range(scanner.records.rowCount).map((record) => scanner.records.cells(record))).toEqual([
    ["a", 'b\n"c"'],
    ["", ""],
  ]);
});

test("lists the cells that are marked, among which is every word", () => {
  const word = fc.string({ unit: fc.constantFrom("N", "A", "-", "1", "é"), minLength: 1, maxLength: 4 });
  const some = (minLength) => fc.array(word, { minLength });
  return forAll(fc.tuple(some(0), some(1)), ([words, others]) => {
    const marks = newMarks();
    markByte(marks, 44);
    for (const bytes of words.map(UTF8.encode)) (bytes.length > 3 ? markTriple : markPair)(marks, bytes);
    const texts = [...words, ...others];
    const { records } = new Scanner(PLAIN_CSV, UTF8, 1, 1000);
    records.bytes = UTF8.encode(`${texts.join()}\nlast`);
    kernel.scan(records, 0, records.bytes.length, 44, 34, 1);
    const found = new Int32Array(texts.length);
    const listed = [...found.subarray(0, kernel.listMarked(records, marks, texts.length, found))];
    expect(listed).toEqual(range(texts.length).filter((cell) => isMarked(marks, records.bytes, records.starts[cell])));
    expect(listed.slice(0, words.length)).toEqual(range(words.length));
  });
});

const EDGES = [
  0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4,
  0xf5,
];

test("counts characters as a strict decoder does", () =>
  forAll(
    fc.tuple(fc.string({ unit: "binary", maxLength: 20 }), fc.array(fc.constantFrom(...EDGES), { maxLength: 4 })),
    ([text, tail]) => {
      const bytes = Buffer.concat([Buffer.from(text), Buffer.from(tail)]);
      const decoded = bytes.toString();
      const expected = Buffer.from(decoded).equals(bytes) ? [...decoded].filter((each) => each > "\x7f").length : -1;
      expect(kernel.countCharacters(bytes)).toBe(expected);
    },
    20_000,
  ));
