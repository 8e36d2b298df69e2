import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { forAll, range } from "../../testing/property.ts";
import { csvOf } from "../../testing/queries.ts";
import { openTable } from "../../testing/tables.ts";
import { UNWATCHED } from "../job.ts";
import { matchInPlace, slowPattern } from "../recipe/pattern.ts";
import { RowSet } from "../rows/row-set.ts";
import { OUTER_BLANK_PATTERN } from "../values/white-space.ts";
import { TEXT_READING } from "./compare.ts";
import { countValues } from "./count-values.ts";
import { filterRows } from "./filter-rows.ts";
import { describeCondition } from "./wording.ts";

async function rowsMeeting(table, filter, inputs = {}) {
  const readingOf = async (column) => ({ ...TEXT_READING, type: ["text", "number", "date"][column] });
  const all = { readingOf, invalidRows: async () => null, match: matchInPlace, job: UNWATCHED, ...inputs };
  const rows = [];
  (await filterRows(table, filter, all)).forEach((row) => rows.push(row));
  return rows;
}

const columnOf = (cells) =>
  openTable(
    csvOf(
      "t,n",
      cells.map((cell) => [cell, 1]),
    ),
  );

const CELLS = {
  t: ["Zürich", " Zürich", "zurich", "Bern\u200B", "Bern", 'a "b", c', "10", "10.0", "", "NA"],
  n: ["10", "10.0", " 1e1", "-3", "2.5", "7\u200B", "0", "abc", "", "NA"],
  d: ["2019-12-31", "2020-01-01", "2020-02-29 23:59:59", "2020-03-01", "2020-12-31 12:00:00", "2021-01-01", "soon", ""],
};
const LIMITS = { n: [-3, 0, "2.5", 7, "10"], d: [2020, "2020", "2020-02", "2020-02-29", "2020-12-31 12:00:00"] };

const conditionOn = (column) => {
  const values = fc.subarray([...CELLS[column], 10], { maxLength: 4 });
  const limit = LIMITS[column] && fc.constantFrom(...LIMITS[column]);
  const tests = {
    in: values,
    notIn: values,
    ...(limit && { min: limit, max: limit }),
    contains: fc.constantFrom("ZUR", "ü", "0", '"b"'),
    matches: fc.constantFrom(String.raw`^\s`, "[a-z]$", "0"),
    present: fc.boolean(),
    valid: fc.boolean(),
  };
  return fc
    .subarray(Object.keys(tests), { minLength: 1, maxLength: 2 })
    .chain((keys) =>
      fc.record({ column: fc.constant(column), ...Object.fromEntries(keys.map((key) => [key, tests[key]])) }),
    );
};

const trimmed = (value) => String(value).replaceAll("\u200B", "").trim();
const plain = (text) => text.toLowerCase().replaceAll("ü", "u");

function meetsNaively(cell, isInvalid, { column, present, ...tests }) {
  if (cell === "" || cell === "NA") return present === false && Object.keys(tests).length === 0;
  const text = trimmed(cell);
  const equals = (value) =>
    trimmed(value) === text || (column === "n" && trimmed(value) !== "" && +trimmed(value) === +text);
  // ISO dates sort as text, and a shorter limit covers every date that starts with it.
  const versus = (limit) => {
    if (column === "n") return text - limit;
    const start = `${text} 00:00:00`.slice(0, String(limit).length);
    return text === "soon" ? Number.NaN : Number(start > String(limit)) - Number(start < String(limit));
  };
  const holds = {
    in: (values) => values.some(equals),
    notIn: (values) => !values.some(equals),
    min: (limit) => versus(limit) >= 0,
    max: (limit) => versus(limit) <= 0,
    contains: (part) => plain(cell).includes(plain(part)),
    matches: (pattern) => new RegExp(pattern).test(cell),
    valid: (valid) => valid !== isInvalid,
  };
  return present !== false && Object.entries(tests).every(([key, argument]) => holds[key](argument));
}

test("a filter gives the rows that a naive one does", () => {
  const names = Object.keys(CELLS);
  const tables = fc.array(fc.tuple(...names.map((name) => fc.constantFrom(...CELLS[name]))), {
    minLength: 20,
    maxLength: 60,
  });
  const filters = fc.array(fc.oneof(...names.map(conditionOn)), { maxLength: 2 });
  return forAll(
    fc.tuple(tables, filters),
    async ([rows, filter]) => {
      const table = await openTable(
        csvOf(
          "t,n,d,id",
          rows.map((row) => [...row, "r"]),
        ),
        { missing: ["", "NA"] },
        256,
      );
      const invalid = new RowSet(rows.length);
      for (let row = 0; row < rows.length; row += 3) invalid.add(row);
      const expected = range(rows.length).filter((row) =>
        filter.every((each) => meetsNaively(rows[row][names.indexOf(each.column)], row % 3 === 0, each)),
      );
      expect(await rowsMeeting(table, filter, { invalidRows: async () => invalid })).toEqual(expected);
    },
    400,
  );
});

test("a pattern sees each distinct value once, and one that is stopped fails the filter", async () => {
  const table = await columnOf(range(5000).map((row) => `v${row % 3}`));
  const [match, filter] = [vi.fn<typeof matchInPlace>(matchInPlace), [{ column: "T", matches: "1" }]];
  expect(await rowsMeeting(table, filter, { match })).toHaveLength(1667);
  expect(match.mock.calls.flatMap(([, texts]) => texts)).toEqual(["v0", "v1", "v2"]);
  await expect(rowsMeeting(table, filter, { match: () => Promise.reject(slowPattern()) })).rejects.toThrow("stopped");
});

test("values past those that are remembered are judged too", async () => {
  const table = await columnOf(range(60_000).map((row) => `v${row}`));
  expect(await rowsMeeting(table, [{ column: "t", in: ["v7", "v59999"], matches: "^v" }])).toEqual([7, 59_999]);
});

test("limits on a text column read its cells as numbers or dates", async () => {
  const table = await columnOf(["02134", "9", "x", "2020-05-05", "70000"]);
  expect(await rowsMeeting(table, [{ column: "t", min: "02000", max: 5000 }])).toEqual([0]);
  expect(await rowsMeeting(table, [{ column: "t", max: "2020-05" }])).toEqual([3]);
});

test.each([
  [{ column: "nn", present: true }, 'The closest is "n"'],
  [{ column: "n", min: "many" }, 'The limit "many" on "n" must be a number.'],
  [{ column: "t", matches: "(" }, "is not a regular expression"],
])("refuses %j", async (condition, message) => {
  const refusal = { code: "bad-filter", message: expect.stringContaining(message) };
  await expect(rowsMeeting(await columnOf(["a"]), [condition])).rejects.toMatchObject(refusal);
});

test("letters with a stroke, and joined letters, are found by their plain spelling", async () => {
  const table = await columnOf(["Łódź", "Straße", "TROMSØ", "Diyarbakır", "Cœur", "Đà Nẵng"]);
  for (const [row, contains] of ["lodz", "STRASSE", "tromso", "DIYARBAKIR", "coeur", "da nang"].entries())
    expect(await rowsMeeting(table, [{ column: "t", contains }])).toEqual([row]);
});

test("outer spaces are all that a trim removes", async () => {
  const condition = { column: "t", matches: OUTER_BLANK_PATTERN };
  const table = await columnOf(["Bern", "Bern ", "\u200BBern", "Bern\u00AD", "Be rn"]);
  expect(await rowsMeeting(table, [condition])).toEqual([1, 2, 3]);
  expect(describeCondition(condition)).toBe("t has outer spaces");
});

test("a condition describes itself", () => {
  expect(describeCondition({ column: "qty", min: 2, notIn: [5, "x"] })).toBe('qty is at least 2 and is not 5 or "x"');
  expect(describeCondition({ column: "qty", in: range(5) })).toBe("qty is 0, 1, 2 or 2 more");
});

test("a full list of values counts what it leaves out, and a search still finds that", async () => {
  const table = await columnOf(["a", "a ", "b", "a", "", "Rare", "b"]);
  const count = (search) => countValues(table, { column: 0, search, limits: { values: 2, characters: 99 } }, UNWATCHED);
  expect(await count("")).toEqual({ texts: ["a", "a "], counts: [2, 1], missing: 1, unlisted: 3 });
  expect(await count("rar")).toEqual({ texts: ["Rare"], counts: [1], missing: 1, unlisted: 0 });
});
