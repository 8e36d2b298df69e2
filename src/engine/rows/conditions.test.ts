import { expect, test } from "vitest";
import { ALL_ROWS, openEngine } from "../../testing/queries.ts";

const FILE = "id,town,qty\nr0,Bern,10\nr1,,9\nr2,Bern ,\nr3,Basel,10.0\nr4,Chur,-1\n";
const STEPS = [
  { op: "fill", column: "town", method: "constant", value: "Bern" },
  { op: "dropRows", below: 1 },
];

async function shown(settings, ...conditions) {
  const { query } = await openEngine(FILE, settings);
  const chips = conditions.map((condition) => ({ focus: { condition } }));
  return (await query("rows", { ...ALL_ROWS, columns: [], chips })).rows.map(({ row }) => row);
}

test("chips combine, and see filled cells and dropped rows as the grid does", async () => {
  const bern = { column: "town", in: ["Bern"] };
  expect(await shown({}, bern)).toEqual([0, 2]);
  expect(await shown({ steps: STEPS }, bern)).toEqual([0, 1, 2]);
  expect(await shown({ steps: STEPS }, bern, { column: "qty", in: [10] })).toEqual([0]);
  expect(await shown({ steps: STEPS }, { column: "qty", present: false })).toEqual([2]);
});

test("a cell is valid unless it violates a limit of its column", async () => {
  const settings = { columns: [{ name: "qty", min: 0 }] };
  expect(await shown(settings, { column: "qty", valid: false })).toEqual([4]);
  expect(await shown(settings, { column: "qty", valid: true })).toEqual([0, 1, 3]);
});

test("values are listed after the steps, by count or by value", async () => {
  const { query } = await openEngine(FILE, { steps: STEPS });
  const listed = async (column, order, search = "") =>
    (await query("columnValues", { column, order, search, start: 0, end: 9 })).values.map(({ text }) => text);
  expect(await listed(1, "commonest")).toEqual(["Bern", "Basel", "Bern ", "Chur"]);
  expect(await listed(1, "rarest", "BER")).toEqual(["Bern ", "Bern"]);
  expect(await listed(2, "name")).toEqual(["-1", "9", "10", "10.0"]);
});
