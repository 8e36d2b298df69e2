import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { checkRecipe } from "../recipe/parse.ts";
import { thresholdOf, withThreshold } from "./thresholds.ts";

const rows = (below) => ({ op: "dropRows", below });
const columns = (below) => ({ op: "dropColumns", below });
const sparse = { op: "dropRows", maxMissing: 2 };

test.each([
  ["adds a step", [], rows(0.8), [rows(0.8)]],
  ["adds none at 0", [], rows(0), []],
  ["drops rows before columns are judged", [columns(0.5)], rows(0.8), [rows(0.8), columns(0.5)]],
  ["judges columns after rows", [rows(0.8)], columns(0.5), [rows(0.8), columns(0.5)]],
  ["leaves a step that only counts gaps", [sparse], rows(0.8), [sparse, rows(0.8)]],
  ["changes the first of two steps", [rows(0.2), rows(0.9)], rows(0), [rows(0), rows(0.9)]],
  ["removes its step at 0", [rows(0.8), columns(0.5)], rows(0), [columns(0.5)]],
  ["keeps its place at 0", [columns(0.5), rows(0.8)], rows(0), [columns(0.5), rows(0)]],
  ["keeps a step that does more", [{ ...sparse, below: 0.8 }], rows(0), [{ ...sparse, below: 0 }]],
])("a slider %s", (_, steps, { op, below }, expected) => {
  expect(withThreshold({ version: 1, steps }, op, below).steps).toEqual(expected);
});

const ops = fc.constantFrom("dropRows", "dropColumns");
const shares = fc.constantFrom(0, 0.3, 1);
const stepLists = fc.array(fc.oneof(fc.record({ op: ops, below: shares }), fc.constant(sparse)), { maxLength: 4 });

test("a slider reads back its value, leaves the other alone, and a drag through 0 changes nothing", () =>
  forAll(
    fc.tuple(stepLists, ops, shares),
    ([steps, op, below]) => {
      const recipe = Object.freeze({ version: 1, steps: Object.freeze(steps) });
      const other = op === "dropRows" ? "dropColumns" : "dropRows";
      const moved = checkRecipe(withThreshold(recipe, op, below));
      expect([thresholdOf(moved, op), thresholdOf(moved, other)]).toEqual([below, thresholdOf(recipe, other)]);
      expect(withThreshold(moved, op, 0.5)).toEqual(withThreshold(recipe, op, 0.5));
    },
    300,
  ));
