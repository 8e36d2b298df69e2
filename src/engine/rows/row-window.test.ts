import fc from "fast-check";
import { expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { binOf, rowScore } from "../../testing/naive-scores.ts";
import { forAll, range } from "../../testing/property.ts";
import { prepare, roughly, scoredTables } from "../../testing/scored-tables.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

const orders = fc.record({ show: fc.constantFrom("all", "kept", "rejected"), worstFirst: fc.boolean() });

test("every window, and every row's position, equals a plain filter and sort", () =>
  forAll(
    fc.tuple(scoredTables, orders, fc.boolean(), fc.integer({ min: 1, max: 9 })),
    async ([table, shown, inOneBin, length]) => {
      const { engine, request, states, weighting } = prepare(table, [{ op: "dropRows", below: 0.7 }]);
      const scores = states.map((row) => rowScore(row, weighting));
      const order = { ...shown, bin: inOneBin ? binOf(scores[0] ?? 1) : undefined };
      order.chips = inOneBin ? [{ focus: { bin: order.bin } }] : [];
      const expected = range(scores.length)
        .filter((row) => order.show === "all" || scores[row] >= 0.7 - 1e-9 === (order.show === "kept"))
        .filter((row) => !inOneBin || binOf(scores[row]) === order.bin)
        .toSorted((a, b) => (order.worstFirst && Math.abs(scores[a] - scores[b]) > 1e-9 ? scores[a] - scores[b] : 0));

      for (const start of range(Math.max(0, expected.length - length) + 1)) {
        const window = await engine.query("rows", { ...request, ...order, start, end: start + length, columns: [] });
        expect(window).toMatchObject({
          total: expected.length,
          start,
          rows: expected.slice(start, start + length).map((row) => ({ row, score: roughly(scores[row]) })),
        });
      }
      for (const row of range(scores.length + 2, -1)) {
        expect(await engine.query("rowPosition", { ...request, ...order, row })).toBe(
          expected.includes(row) ? expected.indexOf(row) : null,
        );
      }
    },
  ));

test("a window says why each cell is a gap, and past the end shows the last rows", async () => {
  const engine = new Engine(memorySource(`a,b,c,d,e\n1,2,3,4,5,extra\n${"x".repeat(400)}, ,null,\n`));
  const columns = [{ name: "d", appliesWhen: { column: "b", present: true } }, { name: "gone" }];
  const request = { recipe: plainRecipe({ columns }) };
  const window = { show: "all", worstFirst: false, start: 50, end: 51, columns: range(7) };
  expect((await engine.query("rows", { ...request, ...window })).rows).toEqual([
    {
      row: 1,
      score: 0.2,
      presentCells: 1,
      applicableCells: 5,
      kept: true,
      cells: [`${"x".repeat(300)}…`, " ", "null", "", undefined, undefined],
      states: ["present", "empty", "marker", "not-applicable", "absent", "absent"],
    },
  ]);
  expect(await engine.query("cells", { ...request, rows: [0], columns: [4, 5] })).toEqual([["5", undefined]]);
});
