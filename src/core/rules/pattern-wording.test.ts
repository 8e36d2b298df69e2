import { expect, test } from "vitest";
import { compilePattern } from "../recipe/pattern.ts";
import { COMMON_PATTERNS, describePattern, patternExample } from "./pattern-wording.ts";
import { describeRule, ruleMessage } from "./wording.ts";

test.each([
  ["^[0-9]{5}$", "five digits", "02134"],
  ["^[A-Z]{2}-\\d{4}$", "two capital letters, a hyphen and four digits", "AB-0213"],
  ["^ORD-\\d{6,}$", '"ORD-" and six or more digits', "ORD-021345"],
  ["^\\d{5}(-\\d{4})?$", "five digits and optionally a hyphen and four digits", "02134"],
  ["^[a-zA-Z0-9_]{2,20}$", "two to 20 letters, digits or underscores", "Ab"],
  ["^(EU|US)[1-4]$", '"EU" or "US" and a digit from 1 to 4', "EU1"],
  ["^\\$\\d+\\.\\d{1,2}$", '"$", one or more digits, a dot and one or two digits', "$021.02"],
  ["^(yes|no)$", '"yes" or "no"', undefined],
  ["^A", 'text that starts with "A"', undefined],
  ["\\d\\$", 'text that contains a digit and "$"', undefined],
])("reads %s", (pattern, words, example) => {
  expect([describePattern(pattern), patternExample(pattern)]).toEqual([words, example]);
});

test.each(["^a|b$", "^(a+)+$", "^[^,]+$", "^(?!x)\\d$", "^(a)\\1$", "\\bcat", "^\\D$", "[", "^$"])(
  "shows %s as it is",
  (pattern) => expect(describePattern(pattern)).toBe(`in the form /${pattern}/`),
);

test.each(COMMON_PATTERNS)("$label has words, and an example that matches", ({ pattern }) => {
  expect(describePattern(pattern)).not.toContain("in the form");
  expect(patternExample(pattern)).toMatch(compilePattern(pattern)!);
});

test("only the supplier's message has the example", () => {
  const rule = { check: "pattern", column: "zip", pattern: "^[0-9]{5}$" };
  expect([describeRule(rule), ruleMessage(rule)]).toEqual(["zip is five digits", "must be five digits, such as 02134"]);
});
