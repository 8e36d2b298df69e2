import { describe, expect, test } from "vitest";
import { generateCsv } from "../../../bench/tables/generate.js";
import { retail, text as prose, wide } from "../../../bench/tables/shapes.js";
import { memorySink } from "../../testing/bytes.ts";
import { range, seededRandom } from "../../testing/property.ts";
import { csvOf, openEngine } from "../../testing/queries.ts";

/** Sales whose `amount` goes missing at a rate that depends on the row. */
function sales(seed, rateOf) {
  const random = seededRandom(seed);
  const rows = range(3000).map(() => {
    const sale = {
      store: `S${Math.floor(random() * 20)}`,
      channel: random() < 0.3 ? "web" : "shop",
      day: 10 + Math.floor(random() * 20),
      qty: 1 + Math.floor(random() * 50),
    };
    return [
      sale.store,
      sale.channel,
      `2024-03-${sale.day} 10:${10 + Math.floor(random() * 50)}:00`,
      sale.qty,
      random() < rateOf(sale) ? "" : Math.round(sale.qty * 10 + random() * 100),
    ];
  });
  return csvOf("store,channel,at,qty,amount", rows);
}

describe("explanations", () => {
  const explain = async (text, settings) => (await openEngine(text, settings)).query("explanations");

  test.each([
    ["one store", ({ store }) => (store === "S7" ? 0.7 : 0.01), 0, ["S7"]],
    ["two stores", ({ store }) => (store === "S3" || store === "S9" ? 0.8 : 0.01), 0, ["S3", "S9"]],
    ["a channel", ({ channel }) => (channel === "web" ? 0.3 : 0.02), 1, ["web"]],
    ["the larger channel, wholly", ({ channel }) => (channel === "shop" ? 1 : 0), 1, ["shop"]],
    ["a day", ({ day }) => (day === 15 ? 0.9 : 0.01), 2, ["2024-03-15"]],
  ])("find %s", async (_, rateOf, by, values) => {
    for (const seed of [1, 2, 3]) {
      const found = await explain(sales(seed, rateOf));
      expect(found.map((each) => [each.column, each.by, each.values.toSorted()])).toEqual([[4, by, values]]);
    }
  });

  test("are not offered for chance, or for a slight tilt", async () => {
    for (const seed of range(10, 1)) expect(await explain(sales(seed, () => 0.004 * seed))).toEqual([]);
    expect(await explain(sales(1, ({ store }) => (store === "S7" ? 0.2 : 0.1)))).toEqual([]);
  });

  test.each([
    ["retail", 60],
    ["retail", 20_000],
    ["text", 300],
    ["text", 5000],
    ["wide", 100],
    ["wide", 2000],
  ])("are not offered for the benchmark's %s table of %i rows", async (shape, rows) => {
    let text = "";
    generateCsv({ retail, text: prose, wide }[shape], rows, (chunk) => (text += chunk));
    expect(await explain(text)).toEqual([]);
  });

  test("leave out cells that do not apply", async () => {
    const columns = [{ name: "amount", appliesWhen: { column: "channel", in: ["web"] } }];
    expect(
      await explain(
        sales(1, ({ channel }) => (channel === "shop" ? 1 : 0.1)),
        { columns },
      ),
    ).toEqual([]);
  });
});

test("a filter that thins out one group is reported, and an even one is not", async () => {
  const biases = async (rateOf) =>
    (await openEngine(sales(1, rateOf), { steps: [{ op: "dropRows", below: 1 }] })).query("biases");
  expect(await biases(({ store }) => (store === "S7" ? 0.6 : 0.05))).toMatchObject([{ by: 0, value: "S7" }]);
  expect(await biases(() => 0.3)).toEqual([]);
});

test("Little's test tells gaps that depend on another column from chance", async () => {
  const pOf = async (seed, rateOf) => (await (await openEngine(sales(seed, rateOf))).query("randomness")).p;
  expect(await pOf(1, ({ qty }) => (qty > 35 ? 0.3 : 0.05))).toBeLessThan(1e-6);
  const chance = await Promise.all(range(10, 1).map((seed) => pOf(seed, () => 0.1)));
  expect(chance.filter((p) => p < 0.05).length).toBeLessThanOrEqual(2);
  expect(await (await openEngine("a,b\nx,1\ny,\n")).query("randomness")).toBeNull();
});

test("Little's statistic has its closed form when one column is complete", async () => {
  // Then it is the between-groups sum of squares of that column over its variance: 13.5 / (17.5 / 6).
  const result = await (await openEngine("x,y\n1,4\n2,1\n3,9\n4,\n5,\n6,\n")).query("randomness");
  expect(result).toMatchObject({ statistic: expect.closeTo(4.6286, 2), df: 1, p: expect.closeTo(0.0314, 3) });
});

describe("a small table", () => {
  const TABLE = "store,zip,qty\nN,,\nN,1,5\nS,,\nS,,7\n,2,12\nN,1,\n";

  test("has its patterns, correlation, matrix and groups", async () => {
    const { query } = await openEngine(TABLE);
    const combinations = [
      { missing: [1, 2], rows: 2 },
      { missing: [1], rows: 1 },
      { missing: [0], rows: 1 },
      { missing: [2], rows: 1 },
    ];
    expect(await query("combinations", { most: 9 })).toEqual({ combinations, total: 4 });
    expect(await query("gapSets", { mostColumns: 1, mostCombinations: 9 })).toMatchObject({
      gappyColumns: 3,
      combinations: [{ missing: [1], rows: 3 }],
    });
    expect((await query("correlations")).pairs.at(-1)).toEqual({ a: 1, b: 2, r: expect.closeTo(1 / 3), both: 2 });
    expect([...(await query("matrix")).shares.subarray(6, 12)]).toEqual([1, 0, 1, 1, 0, 0]);
    const groups = (await query("groups", { column: 0, byDay: false })).groups.map(({ value, rows, mean }) => [
      value,
      rows,
      mean.toFixed(3),
    ]);
    expect(groups).toEqual([
      ["S", 2, "0.500"],
      ["N", 3, "0.667"],
      [null, 1, "0.667"],
    ]);
  });

  test.each([
    [{ missing: [1, 2] }, [0, 2]],
    [{ missing: [1], notMissing: [2] }, [3]],
    [{ rows: { start: 1, end: 3 } }, [2, 1]],
    [{ group: { column: 0, byDay: false, values: ["N"] }, missing: [2] }, [0, 5]],
    [{ group: { column: 0, byDay: false, values: [null] } }, [4]],
    [{ cell: { column: 1, test: { is: "text", text: "1" } } }, [5, 1]],
    [{ cell: { column: 2, test: { is: "range", from: 5, to: 12, last: false } } }, [3, 1]],
  ])("shows and exports the rows of %j", async (focus, worstFirst) => {
    const { engine, request } = await openEngine(TABLE);
    const order = { show: "all", worstFirst: true, chips: [{ focus }] };
    const { rows, total } = await engine.query("rows", { ...request, ...order, start: 0, end: 9, columns: [] });
    expect([rows.map(({ row }) => row), total]).toEqual([worstFirst, worstFirst.length]);
    expect(await engine.query("rowPosition", { ...request, ...order, row: worstFirst.at(-1) })).toBe(
      worstFirst.length - 1,
    );
    const sink = memorySink();
    await engine.query(
      "write",
      { ...request, part: "selected", format: "same", filter: order },
      { write: (bytes) => sink.write(bytes) },
    );
    const [header, ...lines] = TABLE.split("\n");
    expect(sink.bytes().toString().trim().split("\n")).toEqual([header, ...worstFirst.map((row) => lines[row])]);
  });
});
