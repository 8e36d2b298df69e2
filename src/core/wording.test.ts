import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../testing/property.ts";
import { describeReading } from "./read-wording.ts";
import { formatBytes, formatCount, formatPercent, formatScore, listed, plural, quoted } from "./wording.ts";

test.each([
  [null, "–"],
  [0, "0.0%"],
  [1e-7, "<0.1%"],
  [0.0005, "0.1%"],
  [0.9766, "97.7%"],
  [0.9997, "99.9%"],
  [1, "100.0%"],
])("the share %s is %s", (share, text) => {
  expect(formatPercent(share)).toBe(text);
});

test("a gap is never rounded away, and neither is the last value", () =>
  forAll(fc.double({ min: 2 ** -53, max: 0.5, noNaN: true }), (gap) => {
    expect(formatPercent(1 - gap)).not.toBe("100.0%");
    expect(formatPercent(gap)).not.toBe("0.0%");
    expect(Number(formatScore(1 - gap))).toBeLessThan(1);
    expect(Math.abs(Number(formatScore(1 - gap)) - (1 - gap))).toBeLessThanOrEqual(0.001 + 1e-12);
  }));

test("scores and counts", () => {
  expect([0, 4 / 4.6, 1].map(formatScore)).toEqual(["0.000", "0.870", "1.000"]);
  expect([0, 999, 1000, 12_345_678].map(formatCount)).toEqual(["0", "999", "1,000", "12,345,678"]);
  expect([0, 1, 2000].map((count) => plural(count, "row"))).toEqual(["0 rows", "1 row", "2,000 rows"]);
});

test.each([
  [0, "0 bytes"],
  [1, "1 byte"],
  [999, "999 bytes"],
  [1000, "1.0 kB"],
  [9999, "10 kB"],
  [999_999, "1.0 MB"],
  [773e6, "773 MB"],
  [2e15, "2000 TB"],
])("%d bytes are %s", (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});

test("quoted text is short, on one line, and cut between characters", () => {
  expect(quoted("a\nb")).toBe('"a\\nb"');
  expect(quoted("x".repeat(61))).toBe(`"${"x".repeat(59)}…"`);
  expect(quoted("😀".repeat(40))).toBe(`"${"😀".repeat(29)}…"`);
});

test("lists", () => {
  expect(["", "a", "ab", "abc", "abcdefg"].map((items) => listed([...items]))).toEqual([
    "",
    "a",
    "a and b",
    "a, b and c",
    "a, b, c, d, e and 2 more",
  ]);
});

test("a reading is described by what is unusual in it", () => {
  const usual = {
    format: "delimited",
    delimiter: ",",
    encoding: "utf-8",
    decimal: ".",
    skipRows: 0,
    headerRows: 1,
    skipFooterRows: 0,
  };
  expect(describeReading(usual)).toEqual(["comma-separated", "UTF-8"]);
  const odd = {
    format: "delimited",
    delimiter: "~",
    encoding: "windows-1252",
    decimal: ",",
    skipRows: 2,
    headerRows: 0,
    skipFooterRows: 1,
  };
  expect(describeReading(odd).join(", ")).toBe(
    '"~"-separated, Windows-1252, decimal comma, 2 lines skipped, no header, 1 footer row skipped',
  );
});
