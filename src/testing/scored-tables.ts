import fc from "fast-check";
import { expect } from "vitest";
import type { Step } from "../core/steps/registry.ts";
import { Engine } from "../engine/engine.ts";
import { memorySource } from "./bytes.ts";
import type { State } from "./naive-scores.ts";
import { range } from "./property.ts";
import { plainRecipe } from "./tables.ts";

export interface ScoredTable {
  width: number;
  rows: string[][];
  /** Longer than a row by the columns that have vanished from the file. */
  weights: number[];
  required: number[];
  conditions: { column: number; on: number; test: { in: string[] } | { notIn: string[] } | { present: true } }[];
}

export const scoredTables: fc.Arbitrary<ScoredTable> = fc
  .tuple(fc.oneof(fc.integer({ min: 2, max: 6 }), fc.constantFrom(31, 32, 33, 64, 70)), fc.nat(2))
  .chain(([width, vanished]) => {
    const cell = fc.constantFrom("x", "x", "x", "y", " y ", "", "gap");
    const length = width + vanished;
    const test = fc.constantFrom({ in: ["x"] }, { notIn: ["y"] }, { present: true as const });
    return fc.record({
      width: fc.constant(width),
      rows: fc.array(
        fc
          .tuple(fc.array(cell, { minLength: width, maxLength: width }), fc.constantFrom(0, 0, 0, 1, 3))
          .map(([cells, lacking]) => cells.slice(0, Math.max(2, width - lacking))),
        { maxLength: 25, size: "max" },
      ),
      weights: fc.array(fc.constantFrom(0, 0.1, 0.2, 0.7, 1, 1, 3), { minLength: length, maxLength: length }),
      required: fc.oneof(fc.constant([]), fc.uniqueArray(fc.nat(length - 1), { maxLength: 2 })),
      conditions: fc.uniqueArray(fc.record({ column: fc.nat(width - 1), on: fc.nat(width - 1), test }), {
        maxLength: 3,
        selector: ({ column }) => column,
      }),
    });
  });

const nameOf = (column: number) => `c${column}`;
const isValue = (cell = "") => cell !== "" && cell !== "gap";

function statesOf(cells: string[], { weights, conditions }: ScoredTable): State[] {
  const states = weights.map((_, column): State => {
    if (column >= cells.length) return "absent";
    return isValue(cells[column]) ? "present" : "missing";
  });
  for (const { column, on, test } of conditions) {
    const text = cells[on]?.trim() ?? "";
    const passes = "in" in test ? test.in.includes(text) : "notIn" in test ? !test.notIn.includes(text) : true;
    if (!isValue(text) || !passes) states[column] = "not-applicable";
  }
  return states;
}

/** A table as the engine gets it, and as the naive definitions do. */
export function prepare(table: ScoredTable, steps: Step[] = []) {
  const { width, rows, weights, required, conditions } = table;
  const text = [range(width).map(nameOf), ...rows].map((cells) => `${cells.join(",")}\n`).join("");
  const columns = weights.map((_, column) => {
    const condition = conditions.find((each) => each.column === column);
    return {
      name: nameOf(column),
      ...(condition && { appliesWhen: { column: nameOf(condition.on), ...condition.test } }),
    };
  });
  const context = {
    name: "Test",
    weights: Object.fromEntries(weights.map((weight, column) => [nameOf(column), weight])),
    required: required.map(nameOf),
  };
  const recipe = plainRecipe({ read: { keepEmptyRows: true }, missing: ["gap"], columns, contexts: [context], steps });
  return {
    text,
    engine: new Engine(memorySource(text)),
    request: { recipe },
    states: rows.map((cells) => statesOf(cells, table)),
    weighting: { weights, required: weights.map((_, column) => required.includes(column)) },
  };
}

/** The same value, with each number in it matching up to float noise. */
export function roughly(value: unknown): unknown {
  if (typeof value === "number") return expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map(roughly);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, roughly(inner)]));
}
