import { expect, test } from "vitest";
import { formatForName } from "./output-format.ts";

test.each([
  ["out.csv", "in.csv", ";", "same"],
  ["out.CSV", "in.txt", ";", "same"],
  ["out.csv", "in.tsv", "\t", "csv"],
  ["out.csv", "in.txt", "|", "csv"],
  ["out.tsv", "in.csv", ",", "tsv"],
  ["out.tsv", "-", "\t", "same"],
  ["v1.2/out", "in.csv", ",", "same"],
  ["out.log", "in.log", " ", "same"],
])("%s from %s with %j is written as %s", (name, sourceName, delimiter, format) => {
  expect(formatForName(name, sourceName, { delimiter })).toBe(format);
});

test("an unknown extension is refused, with the known ones", () => {
  expect(() => formatForName("out.pdf", "in.csv", { delimiter: "," })).toThrow(/cannot write "\.pdf".*\.csv/);
});
