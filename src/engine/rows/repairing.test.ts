import { expect, test } from "vitest";
import { openEngine } from "../../testing/queries.ts";
import { exported } from "../../testing/tables.ts";

const TEXT = "id,name,city\n1,Ann Lee,Bern\n2,Bo Ek,bern\n2,Cy Aa,bern\n3,Di Oh,Genf\n3,Di Oh,Genf\n";
const ALL = { show: "all", worstFirst: false };
const RESHAPED = [
  { op: "split", column: "name", at: " ", into: ["first", "last"] },
  { op: "rename", column: "city", to: "town" },
  { op: "case", column: "last", to: "upper" },
  { op: "dropColumns", columns: ["id"] },
];

async function edited(changes, settings = {}) {
  let last = { steps: settings.steps ?? [] };
  for (const [row, column, to] of changes) {
    const { query } = await openEngine(TEXT, { ...settings, steps: last.steps });
    last = await query("editCell", { row, column, to });
  }
  return last;
}

test("the parts of a split column are shown, searched, sorted and filtered, and only a later change is marked", async () => {
  const { query } = await openEngine(TEXT, { steps: RESHAPED });
  const window = (order) => query("rows", { ...ALL, ...order, start: 0, end: 5, columns: [3, 4] });
  const numbers = async (order) => (await window(order)).rows.map(({ row }) => row);
  const { rows, stepped } = await window();
  expect(rows[0]).toMatchObject({ cells: ["Ann", "LEE"], states: ["present", "changed"], olds: { 1: "Lee" } });
  expect(stepped.map(({ name, partOf, isDropped }) => [name, partOf, isDropped])).toEqual([
    ["id", undefined, true],
    ["name", undefined, true],
    ["town", undefined, false],
    ["first", 1, false],
    ["last", 1, false],
  ]);
  expect(await numbers({ search: { text: "ann lee" } })).toEqual([]);
  expect(await numbers({ search: { text: "ek", column: 4 } })).toEqual([1]);
  expect(await numbers({ sort: { column: 4, descending: false } })).toEqual([2, 1, 0, 3, 4]);
  expect(await numbers({ chips: [{ focus: { condition: { column: "last", in: ["OH"] } } }] })).toEqual([3, 4]);
});

test("an export of the shown rows has the grid's columns", async () => {
  const { text } = await exported(TEXT, { steps: RESHAPED }, { part: "selected", filter: ALL });
  expect(text.split("\n").slice(0, 2)).toEqual(["id,first,last,town", "1,Ann,LEE,Bern"]);
});

test("edits share a step, and a cell has one entry, which goes when its old text is typed back", async () => {
  const twice = [
    [0, 2, "Basel"],
    [0, 1, "Anna"],
    [0, 2, "Biel"],
  ];
  const { steps } = await edited(twice, { key: ["id"] });
  expect(steps).toEqual([
    {
      op: "edit",
      by: ["id"],
      cells: [
        { row: ["1"], column: "name", from: "Ann Lee", to: "Anna" },
        { row: ["1"], column: "city", from: "Bern", to: "Biel" },
      ],
    },
  ]);
  expect((await edited([...twice, [0, 1, "Ann Lee"], [0, 2, "Bern"]])).steps).toEqual([]);
});

test("a key that two rows share is not used, and identical rows are told apart by their order", async () => {
  const changes = [
    [2, 1, "Cy"],
    [4, 2, null],
  ];
  const { steps } = await edited(changes, { key: ["id"] });
  expect(steps).toMatchObject([{ by: ["id", "name", "city"], cells: [{ to: "Cy" }, { occurrence: 2 }] }]);
  expect((await exported(TEXT, { steps })).text).toContain("2,Bo Ek,bern\n2,Cy,bern\n3,Di Oh,Genf\n3,Di Oh,\n");
});

test("an edit made to all cells like it leaves the other edits their rows", async () => {
  const { forAll } = await edited([
    [2, 1, "Cy"],
    [1, 2, "Bern"],
  ]);
  expect((await exported(TEXT, { steps: forAll.steps })).text).toContain("2,Bo Ek,Bern\n2,Cy,Bern\n");
});

test("a part can be edited, and a row that an earlier step drops cannot", async () => {
  const { steps } = await edited([[1, 3, "Bob"]], { steps: RESHAPED });
  expect((await exported(TEXT, { steps })).text).toContain("Bob,EK,bern\n");
  await expect(edited([[4, 1, "x"]], { steps: [{ op: "dropDuplicates" }] })).rejects.toThrow("drops this row");
});
