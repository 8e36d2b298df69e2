import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll, range } from "../../testing/property.ts";
import { csvOf } from "../../testing/queries.ts";
import { openTable } from "../../testing/tables.ts";
import { scan } from "../table/scan.ts";
import { CellKeys } from "./cell-keys.ts";
import { CellKey, ValueTable } from "./value-table.ts";
import { WeightedValues } from "./weighted-values.ts";

const job = { checkpoint: async () => {} };
const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "1", " ", "é", '"'), maxLength: 11 }), {
  minLength: 1,
  maxLength: 80,
  size: "max",
});
const described = ({ bytes, start, end, high, low }) => [bytes.subarray(start, end).join(), high, low];
const doubling = { column: 1, write: (row, cell) => (row % 3 === 0 ? cell + cell : undefined) };

test("the keys of a batch are those of its cells, and find the same ids", () =>
  forAll(fc.tuple(texts, fc.constantFrom([], [doubling])), async ([column, edits]) => {
    const rows = column.map((text) => ["r", text]);
    const table = { ...(await openTable(csvOf("id,v", rows), undefined, 128)), edits };
    const [keys, key, listed] = [new CellKeys(), new CellKey(), new ValueTable()];
    for await (const { columns, rowCount } of scan(table, { columns: [1], job, task: "" })) {
      const [cells] = columns;
      const present = range(rowCount).filter((row) => cells.hasValue(row));
      const plain = present.map((row) => {
        key.locate(cells, row);
        key.hash();
        return [row, listed.find(key), ...described(key)];
      });
      keys.read(cells, rowCount);
      listed.findAll(keys);
      expect(range(keys.count).map((at) => [keys.rows[at], keys.ids[at], ...described(keys.keyAt(at))])).toEqual(plain);
      for (const at of range(keys.count)) if (listed.find(keys.keyAt(at)) < 0) listed.add(keys.keyAt(at), "");
    }
  }));

test("a sample weighs as its values would, added one by one", () => {
  const numbers = fc.array(fc.constantFrom(-2, -0, 0, 0.5, 1, 7));
  return forAll(fc.tuple(numbers, numbers), ([counted, sample]) => {
    const weights = new Map(counted.map((value) => [value, 3]));
    const merged = WeightedValues.of(weights, Float64Array.from(sample), 1.1);
    for (const value of sample) weights.set(value, (weights.get(value) ?? 0) + 1.1);
    expect(merged).toEqual(WeightedValues.of(weights));
  });
});
