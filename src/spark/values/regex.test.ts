import { expect, test } from "vitest";
import { javaPattern } from "./regex.ts";

test.each([
  [String.raw`(a)?b\1`, "whose group may not have matched"],
  [String.raw`(a)|\1`, "whose group may not have matched"],
  [String.raw`\1(a)`, "whose group may not have matched"],
  ["(?<=a+)b", "the repeat a+ in a look-behind"],
  [String.raw`^\d\-.$`, "needless backslash"],
  [String.raw`\p{Alphabetic}`, "short name"],
])("refuses %s by name", (pattern, cause) => {
  expect(() => javaPattern(pattern)).toThrow(JSON.stringify(pattern));
  expect(() => javaPattern(pattern)).toThrow(cause);
});

test.each(["(?:(a)|b)+", "(|a)*", "(?=(a))"])("%s can be tested, but not replaced", (pattern) => {
  expect(javaPattern(pattern).source).toBe(pattern);
  expect(() => javaPattern(pattern, true)).toThrow("Spark cannot honour");
});
