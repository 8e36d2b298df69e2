import { expect, test } from "vitest";
import { range } from "../../testing/property.ts";
import { CHUNK_ROWS, RowPatternsBuilder } from "./row-patterns.ts";

test("each chunk is as narrow as its ids allow, and loses none", () => {
  const ids = [255, 256, 65_535, 65_536].flatMap((largest) => range(CHUNK_ROWS).map((row) => (row % 2) * largest));
  ids.push(3);
  const builder = new RowPatternsBuilder();
  for (const id of ids) builder.push(id);
  const rows = builder.finish();
  expect(rows.chunks.map((chunk) => chunk.BYTES_PER_ELEMENT)).toEqual([1, 2, 2, 4, 1]);
  expect([rows.rowCount, ids.findIndex((id, row) => rows.of(row) !== id)]).toEqual([ids.length, -1]);
});
