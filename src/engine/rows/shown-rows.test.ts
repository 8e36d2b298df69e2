import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folded } from "../../core/filter/fold.ts";
import { memorySource } from "../../testing/bytes.ts";
import { forAll, range } from "../../testing/property.ts";
import { ALL_ROWS, bytesWritten, csvOf, openEngine } from "../../testing/queries.ts";
import { Engine } from "../engine.ts";

const word = fc.string({ unit: fc.constantFrom("a", "A", "á", "b", '"', "ж", "Ж", "1", "b a"), maxLength: 4 });
const amount = fc.oneof(
  fc.integer({ min: -20, max: 20 }).map((n) => String(n / 4)),
  fc.constantFrom("", "b", "a"),
);
const day = fc.constantFrom("", "31/01/2024", "01/02/2024", "15/12/1969", "02/01/2025");
const tables = fc.array(fc.tuple(fc.constant("x"), word, amount, day), { minLength: 1, maxLength: 30, size: "max" });
const column = fc.integer({ min: 1, max: 3 });
const CHIPS = [
  { chip: { focus: { missing: [3] } }, holds: (row) => row[3] === "" },
  { chip: { focus: { condition: { column: "amount", min: -1 } } }, holds: (row) => Number.parseFloat(row[2]) >= -1 },
  { chip: { focus: { condition: { column: "day", max: "2024-01" } } }, holds: (row) => /1969|01\/2024/.test(row[3]) },
  { chip: { focus: { condition: { column: "word", contains: "A" } } }, holds: (row) => /[aAá]/.test(row[1]) },
];
const orders = fc.record(
  {
    show: fc.constantFrom("all", "kept", "rejected"),
    search: fc.record(
      { text: word.filter(Boolean).map((text) => text.slice(0, 2)), column },
      { requiredKeys: ["text"] },
    ),
    sort: fc.record({ column, descending: fc.boolean() }),
    chips: fc.subarray(
      CHIPS.map(({ chip }) => chip),
      { maxLength: 2 },
    ),
  },
  { requiredKeys: ["show"] },
);
const SETTINGS = {
  read: { delimiter: ",", quote: '"', header: true, skipRows: 0 },
  columns: [
    { name: "word", type: "text" },
    { name: "amount", type: "number" },
    { name: "day", type: "date", dateFormat: "day-first" },
  ],
  steps: [{ op: "dropRows", below: 1 }],
};

function naiveKey(cell, at) {
  if (cell === "") return [2, 0];
  if (at === 3) return [0, cell.split("/").toReversed().join("")];
  return at === 2 && !Number.isNaN(Number(cell)) ? [0, Number(cell)] : [1, folded(cell)];
}

function naiveOrder(rows, { show, search, sort, chips = [] }) {
  const matches = (cell, at) => (search.column ?? at) === at && folded(cell).includes(folded(search.text));
  return range(rows.length)
    .filter((row) => show === "all" || rows[row].every(Boolean) === (show === "kept"))
    .filter((row) => CHIPS.every(({ chip, holds }) => !chips.includes(chip) || holds(rows[row])))
    .filter((row) => !search || rows[row].some(matches))
    .toSorted((...pair) => {
      if (!sort) return 0;
      const [[kindA, a], [kindB, b]] = pair.map((row) => naiveKey(rows[row][sort.column], sort.column));
      return kindA - kindB || (a < b ? -1 : Number(a > b)) * (sort.descending ? -1 : 1);
    });
}

test("windows, positions and exports equal a naive filter, search and sort", () =>
  forAll(
    fc.tuple(tables, orders),
    async ([rows, order]) => {
      const header = "id,word,amount,day";
      const { engine, request } = await openEngine(csvOf(header, rows));
      const recipe = { ...request.recipe, ...SETTINGS };
      const query = (name, args) => engine.query(name, { recipe, ...ALL_ROWS, ...order, columns: [], ...args });
      const expected = naiveOrder(rows, order);
      expect(await query("shownCount")).toBe(expected.length);
      for (const start of range(Math.max(0, expected.length - 3) + 1)) {
        const window = await query("rows", { start, end: start + 3 });
        expect(window.rows.map(({ row }) => row)).toEqual(expected.slice(start, start + 3));
      }
      for (const row of rows.keys()) expect((await query("rowPosition", { row })) ?? -1).toBe(expected.indexOf(row));
      const written = await bytesWritten(engine, { recipe, part: "selected", filter: order });
      expect(String(written)).toBe(
        csvOf(
          header,
          expected.map((row) => rows[row]),
        ),
      );
    },
    100,
  ));

const sortedBy = (at, descending = false) => ({
  part: "selected",
  filter: { show: "all", sort: { column: at, descending } },
});

test("cells are searched and sorted as the steps leave them", async () => {
  const { query, request } = await openEngine("id,v\n1,c\n2,\n3, d\n4,a\n");
  const steps = [{ op: "trim" }, { op: "fill", column: "v", method: "constant", value: "b" }];
  const shown = async (order) =>
    (await query("rows", { recipe: { ...request.recipe, steps }, ...ALL_ROWS, columns: [], ...order })).rows.map(
      ({ row }) => row,
    );
  expect(await shown({ sort: { column: 1, descending: false } })).toEqual([3, 1, 0, 2]);
  expect(await shown({ search: { text: "B" } })).toEqual([1]);
});

test.each([
  ['n,v\r\n2,"b"\r\n3,"x\ny"\r\n1,a', 'n,v\r\n1,a\r\n2,"b"\r\n3,"x\ny"\r\n'],
  ['[\n {"n": 2.0},\n {"n":1e0}\n]\n', '[\n {"n":1e0},\n {"n": 2.0}\n]\n'],
  ['{"n": 2}\r\n{"n":3}\r\n{"n":1}', '{"n":1}\r\n{"n": 2}\r\n{"n":3}'],
])("a sorted export of %j keeps each record's bytes", async (text, expected) => {
  const { engine, request } = await openEngine(text);
  expect(String(await bytesWritten(engine, { ...request, ...sortedBy(0) }))).toBe(expected);
});

const cellsOf = async (bytes, request, order = {}) => {
  const engine = new Engine(memorySource(bytes));
  const { rows } = await engine.query("rows", { ...request, ...ALL_ROWS, columns: range(99), ...order });
  return rows.map(({ cells }) => cells.map((cell) => cell || ""));
};

const FORMATS = ["csv", "tsv", "json", "jsonl", "xlsx", "parquet"];

test.each(FORMATS)("%s is written in the shown order in every format", async (from) => {
  const { engine, request: plain } = await openEngine("name,n\nb,10\nc,\nd,-1\na,9\n");
  const request = { recipe: { ...plain.recipe, read: {} } };
  const source = new Engine(memorySource(await bytesWritten(engine, { ...request, format: from })));
  for (const format of FORMATS) {
    const written = await bytesWritten(source, { ...request, ...sortedBy(1, true), format });
    expect([format, (await cellsOf(written, request)).join(" ")]).toEqual([format, "b,10 a,9 d,-1 c,"]);
  }
});

test("every type of Parquet survives a sorted copy", async () => {
  const bytes = readFileSync(new URL("../../io/parquet/fixtures/types.parquet", import.meta.url));
  const { request } = await openEngine("");
  const choice = sortedBy(1, true);
  const shown = await cellsOf(bytes, request, choice.filter);
  expect(shown).not.toEqual(await cellsOf(bytes, request));
  const written = await bytesWritten(new Engine(memorySource(bytes)), { ...request, ...choice });
  expect(await cellsOf(written, request)).toEqual(shown);
});

test("worst first is an order of export too", async () => {
  const { engine, request } = await openEngine("a,b\n1,x\n2,\n");
  const filter = { show: "all", worstFirst: true };
  expect(String(await bytesWritten(engine, { ...request, part: "selected", filter }))).toBe("a,b\n2,\n1,x\n");
});

test("a long search shows its first matches, and outlasts a cancelled request and a change of weights", async () => {
  const source = memorySource(`id,v\n${`1,${"x".repeat(500)}\n2,needle\n`.repeat(5000)}`);
  let [gate, passes, open] = [undefined, 0, undefined];
  const reader = (start, end) => {
    const own = source.reader(start, end);
    let fills = 0;
    passes++;
    return { ...own, fill: async (...args) => (await (fills++ > 0 && gate), own.fill(...args)) };
  };
  const engine = new Engine({ ...source, reader });
  const { recipe } = (await openEngine("")).request;
  const all = { recipe, ...ALL_ROWS, columns: [] };
  await engine.query("rows", all);
  [gate, passes] = [new Promise((resolve) => (open = resolve)), 0];

  const [search, stop] = [{ text: "NEEDLE" }, new AbortController()];
  const counting = engine.query("shownCount", { ...all, search }, { signal: stop.signal });
  let first;
  do first = await engine.query("rows", { ...all, search, mayBePartial: true });
  while (first.total === 0);
  expect([first.isPartial, first.total < 5000, first.rows[0].row]).toEqual([true, true, 1]);
  stop.abort();
  await expect(counting).rejects.toMatchObject({ code: "cancelled" });

  const contexts = [{ name: "Other", weights: { id: 0.5 } }];
  const recounting = engine.query("shownCount", { ...all, search, recipe: { ...recipe, contexts } });
  open();
  expect([await recounting, passes]).toEqual([5000, 1]);
});
