import { expect, test } from "vitest";
import { matchRanges } from "./match-ranges.ts";

test.each([
  ["Zürich, ZURICH", "zur", ["Zür", "ZUR"]],
  ["cafe\u0301 noir", "CAFÉ", ["cafe\u0301"]],
  ["😀한국 İz", "iz", ["İz"]],
  ["ΟΔΟΣ", "σ", ["Σ"]],
  ["aaaaa", "aa", ["aaaa"]],
  ["abc", "x", []],
])("in %s, a search for %s marks %j", (cell, text, marked) => {
  expect(matchRanges(cell, text).map(([start, end]) => cell.slice(start, end))).toEqual(marked);
});
