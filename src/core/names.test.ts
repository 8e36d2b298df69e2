import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../testing/property.ts";
import { byColumn, columnFinder, similarHeaderHint, uniqueNames } from "./names.ts";

test.each([
  [" a |b\u00A0", "a|b"],
  ["|a| ", "column_1|a|column_3"],
  ["a|a|a", "a|a_2|a_3"],
  ["a|a|a_2", "a|a_3|a_2"],
  ["|column_1", "column_1_2|column_1"],
  ["a|A|__proto__|__proto__", "a|A|__proto__|__proto___2"],
])("the header %j is named %j", (header, names) => {
  expect(uniqueNames(header.split("|"))).toEqual(names.split("|"));
});

test("names are distinct, and the first to hold a name keeps it", () =>
  forAll(fc.array(fc.constantFrom("", "a", "a_2", "a_3", "a_2_2", "column_1", "column_2", "column_2_2")), (header) => {
    const names = uniqueNames(header);
    expect(new Set(names).size).toBe(header.length);
    for (const name of header.filter(Boolean)) expect(names[header.indexOf(name)]).toBe(name);
  }));

test("a name is found exactly, else ignoring case, space and Unicode form", () => {
  const find = columnFinder(["Zip", "zip", "A\u00F1o"]);
  expect(["zip", "Zip", " ZIP ", "an\u0303o", "ano", "constructor"].map(find)).toEqual([
    1,
    0,
    0,
    2,
    undefined,
    undefined,
  ]);
});

test("an exact entry wins over a loose one, in either order", () => {
  const entries = Object.entries({ ZIP: "loose", zip: "exact" });
  expect(byColumn(["zip"], entries).get(0)).toBe("exact");
  expect(byColumn(["zip"], entries.toReversed()).get(0)).toBe("exact");
});

test("only a header that is alike is offered for a lost column", () => {
  expect(similarHeaderHint("zip", ["Sex", "ZIP code"])).toBe(' The closest header is "ZIP code".');
  expect(similarHeaderHint("index", ["Sex", "Species"])).toBe("");
});
