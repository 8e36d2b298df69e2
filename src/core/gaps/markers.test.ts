import { describe, expect, test } from "vitest";
import { range } from "../../testing/property.ts";
import { BLANKS, trimBlanks } from "../values/white-space.ts";
import { columnDefaults, isMissing, tidyMarkers } from "./markers.ts";
import { AMBIGUOUS_MARKERS } from "./spellings.ts";

function defaultsOf(columns, reading = {}) {
  const sample = columns[0].map((_, row) => columns.map((cells) => cells[row]));
  return columnDefaults(sample, columns.length, { decimal: ".", nanIsNumber: false, ...reading });
}

const ambiguousIn = (...args) =>
  defaultsOf(...args).map(({ markers }) => markers.filter((marker) => AMBIGUOUS_MARKERS.includes(marker)));

test("the list of blanks is exactly what trimBlanks removes", () => {
  const trimmed = range(0x10000)
    .map((code) => String.fromCharCode(code))
    .filter((character) => trimBlanks(character) === "");
  expect(BLANKS.toSorted()).toEqual(trimmed);
});

test("a cell is missing when absent, null, blank or a marker, letter case included", () => {
  const missing = [undefined, null, "", " \u00A0\t", " NA ", "\u200B \u2060", "\u200ENA"];
  expect([...missing, "na", "NAN", "0", "N\u200BA"].filter((cell) => isMissing(cell, ["NA"]))).toEqual(missing);
});

test("a user's markers are trimmed, distinct and not empty", () => {
  expect(tidyMarkers([" x", "x", " ", "X"])).toEqual(["x", "X"]);
});

describe("default markers", () => {
  test("hold the plain ones everywhere, and NaN only where it cannot be a number", () => {
    const plain = ["null", "NULL", "N/A", "n/a", "#N/A", "\\N", "<NA>", "?", "#DIV/0!"];
    expect(defaultsOf([["text"]])[0].markers).toEqual(expect.arrayContaining([...plain, "NaN", "nan"]));
    expect(defaultsOf([["1"]], { nanIsNumber: true })[0].markers).not.toContain("NaN");
  });

  test("hold the ambiguous ones among numbers, dates, or nothing else", () => {
    const all = ["NA", "None", "-", "--", "–", ".", "..", ":", "*", "**", "***"];
    expect(
      ambiguousIn([
        ["1", "$2.50"],
        ["2024-01-02", ""],
        ["NA", "-"],
      ]),
    ).toEqual([all, all, all]);
  });

  test("need nine numbers in ten", () => {
    const column = (numbers) => range(100).map((row) => (row < numbers ? "1" : "word"));
    expect(ambiguousIn([column(90), column(89)])).toEqual([AMBIGUOUS_MARKERS, []]);
  });

  test("in text are those that the file uses among numbers, unless they fit as a code", () => {
    const [, cities, countries] = ambiguousIn([
      ["1", "NA", "-"],
      ["Lima", "None", "NA"],
      ["MZ", "ZA", "NA"],
    ]);
    expect([cities, countries]).toEqual([["NA", "-"], ["-"]]);
  });

  test("in text take no hint from a column of nothing but markers", () => {
    expect(
      ambiguousIn([
        ["None", "None"],
        ["Basic", "None"],
      ])[1],
    ).toEqual([]);
  });

  test("count what a number column holds outside the sample", () => {
    expect(ambiguousIn([["1"], ["Lima"]], { alsoHolds: [["*"], ["-"]] })[1]).toEqual(["*"]);
  });
});

test.each([
  ["integer", ["1", "-20", "1,000", "NA"]],
  ["number", ["1", "2.5", "null"]],
  ["text", ["05001", "11001"]],
  ["text", ["250.00", "401.9", "007.1"]],
  ["text", ['="007"', '="120"']],
  ["text", ["00", "00", "30"]],
  ["integer", ["120", "00", "45", "00", "7"]],
  ["number", ["12.50", "00", "00.00"]],
  ["integer", ["31", ".a", "unknown", "[refused]"]],
  ["boolean", ["true", "No"]],
  ["date", ["2024-03-01", "3 March 2024 14:00"]],
  ["text", ["", "null"]],
])("a column is %s when it holds %j", (type, cells) => {
  expect(defaultsOf([cells])[0].type).toBe(type);
});

test("a column's own markers say nothing of its type", () => {
  expect(defaultsOf([["1", "unknown"]], { ownMarkers: [["unknown"]] })[0].type).toBe("integer");
});
