import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { completeness, gain, isGap, meanOf, rowScore, statistics } from "../../testing/naive-scores.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { prepare, roughly, scoredTables } from "../../testing/scored-tables.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

async function expectNaiveFigures(table, gainColumns = range(table.weights.length)) {
  const { engine, request, states, weighting } = prepare(table);
  const { distribution, spread } = statistics(states.map((row) => rowScore(row, weighting)));
  const columns = table.weights.map((_, column) => {
    const cells = states.map((row) => row[column]);
    return {
      missing: cells.filter(isGap).length,
      absent: cells.filter((state) => state === "absent").length,
      notApplicable: cells.filter((state) => state === "not-applicable").length,
      completeness: completeness(cells),
      vanished: column >= table.width,
    };
  });
  expect(await engine.query("describe", request)).toMatchObject({
    rows: states.length,
    columns: roughly(columns),
    completeCells: roughly(completeness(states.flat())),
    completeRows: roughly(meanOf(states.map((row) => Number(!row.some(isGap))))),
  });
  expect((await engine.query("scores", request)).score).toEqual(roughly(distribution));
  const details = await engine.query("details", request);
  expect(details.spread).toEqual(roughly(spread));
  expect(gainColumns.map((column) => details.gains[column])).toEqual(
    roughly(gainColumns.map((column) => gain(states, weighting, column))),
  );
  return { engine, request, scores: states.map((row) => rowScore(row, weighting)) };
}

test("every figure equals its row-by-row definition", async () => {
  expect.hasAssertions();
  await forAll(scoredTables, expectNaiveFigures, 150);
});

test("so do the figures and the order of more than 65,536 rows and patterns", async () => {
  const random = seededRandom(7);
  const table = {
    width: 24,
    rows: range(68_000).map(() => range(24).map(() => (random() < 0.5 ? "x" : ""))),
    weights: range(24).map((column) => 1 + (column % 4)),
    required: [23],
    conditions: [{ column: 22, on: 1, test: { present: true } }],
  };
  expect(new Set(table.rows.map(String)).size).toBeGreaterThan(2 ** 16);
  const { engine, request, scores } = await expectNaiveFigures(table, [22, 23]);
  const sorted = range(scores.length).toSorted((a, b) => scores[a] - scores[b]);
  const order = { show: "all", worstFirst: true };
  for (const start of [0, 27_000, 50_000, 67_900]) {
    const { rows } = await engine.query("rows", { ...request, ...order, start, end: start + 100, columns: [] });
    expect(rows.map(({ row }) => row)).toEqual(sorted.slice(start, start + 100));
  }
  expect(await engine.query("rowPosition", { ...request, ...order, row: 67_999 })).toBe(sorted.indexOf(67_999));
});

const shares = fc.constantFrom(0, 0.25, 0.5, 0.6, 2 / 3, 0.8, 1);
const stepLists = fc.array(
  fc.oneof(
    fc.record({ op: fc.constantFrom("dropRows", "dropColumns"), below: shares }),
    fc.record(
      { op: fc.constant("dropRows"), below: shares, maxMissing: fc.nat(20) },
      { requiredKeys: ["op", "maxMissing"] },
    ),
  ),
  { maxLength: 3 },
);

test("the filters keep the rows and columns that their definitions do", () =>
  forAll(fc.tuple(scoredTables, stepLists), async ([table, steps]) => {
    const { engine, request, states, weighting } = prepare(table, steps);
    let kept = range(states.length);
    const dropped = new Set();
    const remaining = (row) => states[row].map((state, column) => (dropped.has(column) ? "not-applicable" : state));
    for (const { op, below = 0, maxMissing = Infinity } of steps) {
      if (op === "dropRows") {
        kept = kept.filter(
          (row) =>
            rowScore(remaining(row), weighting) >= below - 1e-9 && remaining(row).filter(isGap).length <= maxMissing,
        );
      } else {
        for (const column of table.weights.keys()) {
          if ((completeness(kept.map((row) => states[row][column])) ?? 1) < below - 1e-9) dropped.add(column);
        }
      }
    }
    const hasWeight = table.weights.some((weight, column) => weight > 0 && !dropped.has(column));
    expect((await engine.query("scores", request)).result).toEqual({
      rows: kept.length,
      mean: hasWeight ? roughly(meanOf(kept.map((row) => rowScore(remaining(row), weighting)))) : null,
      droppedColumns: [...dropped].toSorted((a, b) => a - b),
    });
    expect((await engine.query("details", request)).result.completeCells).toEqual(
      roughly(completeness(kept.flatMap(remaining))),
    );
    const { rows } = await engine.query("rows", {
      ...request,
      show: "kept",
      worstFirst: false,
      start: 0,
      end: 99,
      columns: [],
    });
    expect(rows.map(({ row }) => row)).toEqual(kept);
  }));

describe("examples", () => {
  const oneRow = (cells, weights, steps) =>
    prepare({ width: cells.length, rows: [cells], weights, required: [], conditions: [] }, steps);

  test("the first and last of eight weighted cells missing", async () => {
    const { engine, request } = oneRow(["", ..."xxxxxx", ""], [0.1, 0.1, 1, 0.7, 0.2, 1, 1, 0.5]);
    expect((await engine.query("scores", request)).score.mean).toBeCloseTo(4 / 4.6, 12);
  });

  test.each([0.1, 0.7, 1e308, 5e-324])("four of five weights of %d pass 0.8, and gain 0.2", async (weight) => {
    const weights = range(5).map(() => weight);
    const { engine, request } = oneRow([..."xxxx", ""], weights, [{ op: "dropRows", below: 0.8 }]);
    const { result, score } = await engine.query("scores", request);
    expect([result.rows, score.histogram[16]]).toEqual([1, 1]);
    expect((await engine.query("details", request)).gains).toEqual(roughly([0, 0, 0, 0, 0.2]));
  });

  test("a vanished column lowers the score, and its warning names the closest header", async () => {
    const engine = new Engine(memorySource("id,post_code\n1,2\n"));
    const recipe = plainRecipe({ contexts: [{ name: "A", weights: { postcode: 2, unused: 0, " ID": 1 } }] });
    expect((await engine.query("scores", { recipe })).score.mean).toBe(0.5);
    expect((await engine.query("describe", { recipe })).warnings).toMatchObject([
      { code: "column-absent", message: expect.stringMatching(/"postcode".*"post_code"/) },
    ]);
  });
});
