import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { detectDecimal } from "./decimal.ts";
import { numberSource, readNumber } from "./number.ts";

test.each([
  [" 12 ", ".", 12],
  [".5", ".", 0.5],
  ["+1.5e3", ".", 1500],
  ["−7", ".", -7],
  ["1,234", ".", 1234],
  ["1,234", ",", 1.234],
  ["1.234.567,8", ",", 1_234_567.8],
  ["12,34,567", ".", 1_234_567],
  ["1'000", ".", 1000],
  ["($1,200.50)", ".", -1200.5],
  ["$-5", ".", -5],
  ["COP 5.000", ",", 5000],
  ["12.5%", ".", 12.5],
  ["3 kg", ".", 3],
  ["12.0 oz.", ".", 12],
  ["1,200.00-", ".", -1200],
  ["1.200,50- €", ",", -1200.5],
  ["19,50 € -", ",", -19.5],
  ["5,- €", ",", 5],
  ["+ £1,100.00", ".", 1100],
  ["- 7.5", ".", -7.5],
  ["€ - 7", ".", -7],
  ["\u202A40\u202C", ".", 40],
  ["\u200F\u200E-1,234.50\u00A0\u200F₪", ".", -1234.5],
  ['="007"', ".", 7],
])("%j with the mark %j is %d", (text, mark, value) => {
  expect(readNumber(text, mark).value).toBe(value);
  expect(text).toMatch(new RegExp(numberSource(mark), "u"));
});

test.each([
  "",
  "-",
  ".",
  "$",
  "e5",
  "1,5",
  "0,123",
  "1,234 567",
  "1.2.3",
  "--5",
  "-5-",
  "(5-)",
  "5-6",
  "65+",
  '="5',
  '="5"&A1',
  "(-5)",
  "0x10",
  "1e999",
  "NaN",
  "3 cats",
])("%j is no number", (text) => {
  expect(readNumber(text, ".")).toBeNull();
});

test("a number remembers how it was written", () => {
  expect(readNumber("1 234,50 €", ",")).toEqual({ value: 1234.5, prefix: "", suffix: " €", group: " ", decimals: 2 });
});

test("any number reads back from JavaScript's spelling", () =>
  forAll(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
    expect(readNumber(String(value), ".").value).toBe(Number(String(value)));
  }));

test("amounts read back as several countries write them", () => {
  const formats = Object.entries({
    "en-US": ".",
    "en-IN": ".",
    "de-CH": ".",
    "de-DE": ",",
    "fr-FR": ",",
    "sv-SE": ",",
  }).map(([locale, mark]) => [new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }), mark]);
  return forAll(fc.integer(), (cents) => {
    for (const [format, mark] of formats) expect(readNumber(format.format(cents / 100), mark)?.value).toBe(cents / 100);
  });
});

test.each([
  [["1,5", "1.234"], ".", ","],
  [["1.5", "1,234"], ",", "."],
  [["1,234"], ",", ","],
  [["1,234"], ".", "."],
  [["12", "7"], ",", "."],
  [["2,4", ...Array(30).fill("2")], ".", "."],
  [["2,4", ...Array(30).fill("2")], ",", ","],
  [["2,4", "2", "3"], ".", ","],
  [["1,5", "flat 2", "room 3"], ".", "."],
])("the decimal mark of %j, where %j is usual, is %j", (cells, usual, mark) => {
  expect(
    detectDecimal(
      cells.map((cell) => [cell]),
      1,
      usual,
    ).mark,
  ).toBe(mark);
});
