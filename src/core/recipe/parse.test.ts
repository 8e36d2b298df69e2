import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { bindContext, chooseContext, vanishedColumns } from "./contexts.ts";
import { parseRecipe } from "./parse.ts";
import { printRecipe } from "./print.ts";

const parseWith = (entries) => parseRecipe(`{ "version": 1, ${entries} }`);

test.each([
  ['"contxts": []', 'unknown key "contxts" (the closest is "contexts")'],
  ['"__proto__": {}', 'unknown key "__proto__"'],
  ['"read": { "delimeter": ";" }', 'at read: unknown key "delimeter" (the closest is "delimiter")'],
  ['"steps": [{ "op": "trim", "colums": ["a"] }]', 'unknown key "colums" (the closest is "columns")'],
  ['"steps": [{ "op": "case", "to": "lower" }]', "at steps[0].column: this key is missing"],
  ['"read": { "delimiter": "\\n" }', "at read.delimiter: must be one or more characters"],
  ['"read": { "quote": "<<" }', "at read.quote: must be one ASCII character"],
  ['"read": { "skipRows": 1.5 }', "at read.skipRows"],
  ['"missing": ["a", 0]', "at missing[1]"],
  ['"columns": [{ "name": "a", "type": "float" }]', "at columns[0].type"],
  ['"columns": [{ "name": "a", "pattern": "[0-9" }]', "at columns[0].pattern: must be a regular expression"],
  ['"columns": [{ "name": "a" }, { "name": "a" }]', 'at columns[1].name: "a" is listed twice'],
  ['"columns": [{ "name": "a", "appliesWhen": { "column": "b" } }]', "at columns[0].appliesWhen: needs exactly one"],
  ['"contexts": [{ "name": "A", "weights": { "unit price": -1 } }]', 'at contexts[0].weights["unit price"]'],
  ['"contexts": [{ "name": "A", "weights": { "__proto__": "1" } }]', "at contexts[0].weights.__proto__"],
  ['"contexts": [{ "name": "A", "defaultWeight": 1e999 }]', "at contexts[0].defaultWeight"],
  ['"contexts": [{ "name": "A" }, { "name": "A" }]', "at contexts[1].name"],
  ['"steps": [{ "op": "dropRows", "below": 80 }]', "at steps[0].below"],
  ['"steps": [{ "op": "dropRows" }]', 'at steps[0]: needs "below" or "maxMissing"'],
  ['"steps": [{ "op": "shuffle" }]', "at steps[0].op"],
])("%s is refused, with its place", (entries, message) => {
  expect(() => parseWith(entries)).toThrow(message);
});

test.each([
  ["{", "not valid JSON"],
  ['{\n"version": 1,\n}', "on line 3."],
  ["null", "expected object"],
  ["[]", "expected object"],
  ["{}", "at version"],
  ['{ "version": 2, "new": true }', "Update Lacuna"],
])("%s is no recipe", (text, message) => {
  expect(() => parseRecipe(text)).toThrow(message);
});

test("a byte-order mark is passed over", () => {
  expect(parseRecipe('\uFEFF{ "version": 1 }')).toEqual({ version: 1 });
});

test("__proto__ is a column name like any other", () => {
  const recipe = parseRecipe(printRecipe(parseWith('"contexts": [{ "name": "A", "weights": { "__proto__": 3 } }]')));
  const context = chooseContext(recipe);
  expect([...bindContext(context, ["constructor", "__proto__"]).weights]).toEqual([1, 3]);
  expect(vanishedColumns(recipe, context, ["a"])).toEqual(["__proto__"]);
});

test("a context is chosen by name, and an unknown one lists the others", () => {
  const recipe = parseWith('"contexts": [{ "name": "Sales" }, { "name": "Audit" }]');
  expect([undefined, "audit"].map((name) => chooseContext(recipe, name).name)).toEqual(["Sales", "Audit"]);
  expect(() => chooseContext(recipe, "Tax")).toThrow('no context "Tax". It has "Sales" and "Audit".');
});

test("a printed recipe reads back the same, whatever its names hold", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "[ ]", "{ }", '"', "\\", "é"), minLength: 1 });
  return forAll(fc.tuple(text, fc.array(text)), ([name, missing]) => {
    const recipe = {
      version: 1,
      missing,
      columns: [{ name, missing }],
      contexts: [{ name, weights: { [name]: 2 } }],
      steps: [],
    };
    expect(parseRecipe(printRecipe(recipe))).toEqual(recipe);
  });
});
