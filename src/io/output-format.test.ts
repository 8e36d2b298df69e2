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
  expect(formatForName(name, sourceName, { format: "delimited", delimiter })).toBe(format);
});

test("an unknown extension is refused, with the known ones", () => {
  expect(() => formatForName("out.pdf", "in.csv", { format: "delimited", delimiter: "," })).toThrow(
    /cannot write "\.pdf".*\.csv/,
  );
});

test.each([
  ["out.ndjson", "in.jsonl", "jsonl", "same"],
  ["out.json", "in.jsonl", "jsonl", "json"],
  ["out.json", "in.json.gz", "jsonl", "same"],
  ["out.csv", "in.csv", "parquet", "csv"],
  ["out.xlsx", "in.parquet", "parquet", "xlsx"],
])("%s from %s, which holds %s, is written as %s", (name, source, format, expected) => {
  expect(formatForName(name, source, { format, delimiter: null })).toBe(expected);
});

test("an output is never named as compressed when it is not", () => {
  expect(() => formatForName("out.csv.gz", "in.csv.gz", { format: "delimited", delimiter: "," })).toThrow('".gz"');
});
