import { expect, test, vi } from "vitest";
import { memorySource } from "../../testing/bytes.ts";
import { ALL_ROWS, openEngine } from "../../testing/queries.ts";
import { plainRecipe } from "../../testing/tables.ts";
import { Engine } from "../engine.ts";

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

const RULES = [
  { check: "pattern", column: "town", pattern: "^B[a-z]+$" },
  { check: "unique", columns: ["qty"], level: "warning" },
  { check: "length", column: "town", min: 5 },
];

test("a cell is invalid by the rules on its column, after the steps and in dropped rows too", async () => {
  const invalid = { column: "town", valid: false };
  const rules = RULES.slice(0, 2);
  expect(await shown({ rules }, invalid)).toEqual([2, 4]);
  expect(await shown({ rules, steps: [{ op: "trim" }, STEPS[1]] }, invalid)).toEqual([4]);
  expect(await shown({ rules }, { column: "id", valid: false })).toEqual([]);
});

test("an invalid cell has its reasons, and a dropped one keeps them", async () => {
  const { query } = await openEngine(FILE, { rules: RULES, steps: [{ op: "dropRows", below: 0.5 }, { op: "trim" }] });
  const { rows } = await query("rows", { ...ALL_ROWS, columns: [0, 1] });
  const [shape, short] = [/^must be "B" and one or more small letters[^;]*/, "must be at least 5 characters long"];
  expect(rows.map(({ reasons }) => reasons)).toEqual([
    { 1: short },
    undefined,
    { 1: expect.stringMatching(shape) },
    undefined,
    { 1: expect.stringMatching(new RegExp(`${shape.source}; ${short}$`)) },
  ]);
});

test("a new threshold reads no row for the marks or for a filter by rules", async () => {
  const source = memorySource(FILE);
  const [reader, engine] = [vi.spyOn(source, "reader"), new Engine(source)];
  const rules = [RULES[0], { check: "unique", columns: ["town"] }, { check: "length", column: "town", max: 4 }];
  const focuses = [{ condition: { column: "town", valid: false } }, { violating: rules[0] }, { invalid: 1 }];
  const rowsAt = async (below) => {
    const recipe = plainRecipe({ rules, steps: [{ op: "dropRows", below }] });
    const chips = focuses.map((focus) => ({ focus }));
    return (await engine.query("rows", { ...ALL_ROWS, recipe, chips, columns: [1] })).rows;
  };
  await rowsAt(0.1);
  reader.mockClear();
  expect(await rowsAt(0.5)).toMatchObject([
    { row: 2, kept: false },
    { row: 4, kept: true },
  ]);
  expect(reader).not.toHaveBeenCalled();
});

test("values are listed after the steps, by count or by value", async () => {
  const { query } = await openEngine(FILE, { steps: STEPS });
  const listed = async (column, order, search = "") =>
    (await query("columnValues", { column, order, search, start: 0, end: 9 })).values.map(({ text }) => text);
  expect(await listed(1, "commonest")).toEqual(["Bern", "Basel", "Bern ", "Chur"]);
  expect(await listed(1, "rarest", "BER")).toEqual(["Bern ", "Bern"]);
  expect(await listed(2, "name")).toEqual(["-1", "9", "10", "10.0"]);
});
