import { describe, expect, test } from "vitest";
import { range } from "../../testing/property.ts";
import { bytesWritten, openEngine, profileOf } from "../../testing/queries.ts";

const iso = (time) => new Date(time).toISOString().replace(/(T00:00)?:00\.000Z$/, "");
const spanOf = ({ range: { min, max } }) => [iso(min), iso(max)];
const pad = (number) => String(number).padStart(2, "0");
const fileOf = (name, cells) => `${name},n\n${cells.map((cell) => `${cell},1\n`).join("")}`;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code).filter((code) => code.startsWith("date-"));

async function audited(cells, column = {}, every = "day") {
  const { query } = await openEngine(fileOf("v", cells), { columns: [{ name: "v", ...column }] });
  return query("audit", { settings: { column: "v", every } });
}

describe("digits alone", () => {
  test.each([
    ["v", [20240130, 20240131, 20240201], "date"],
    ["v", [2024013122, 2024013123, 2024020100], "date"],
    ["v", [20240131235959, 20240201000000, 20240201000001], "date"],
    ["v", [202311, 202312, 202401], "date"],
    ["v", [20240130, 20240131, 20240201, 99991231, "00000000"], "date"],
    ["invoiceDate", [20240131], "date"],
    ["v", [20240131], "integer"],
    ["v", [20240130, 20240131, 20240201, "red", "green"], "text"],
    ["v", [202401, 202402, 202403], "integer"],
    ["v", range(32, 20240101), "integer"],
    ["v", [20240131, 19500000, 20100101, 20481234], "integer"],
    ["v", [1704010100, 1704010101, 1704010102], "integer"],
    ["invoice_no", range(9, 20240101), "integer"],
    ["CandidateID", range(9, 20240101), "integer"],
    ["amount", [20101010, 19991212, 20200505], "integer"],
  ])("%s of %j is %s", async (name, cells, type) => {
    const { query } = await openEngine(fileOf(name, cells));
    expect((await query("profiles")).get(0).reading.type).toBe(type);
    expect((await query("settledRecipe", { withTypes: true })).columns[0].type).toBe(type);
  });

  test("are audited by the hour, and seconds since 1970 are not taken for them", async () => {
    const { periods } = await audited([2024013122, 2024020101], {}, "hour");
    expect(periods.map(({ rows }) => rows)).toEqual([1, 0, 0, 1]);
    await expect(audited([1704010100, 1704010101])).rejects.toThrow("set its dateFormat");
  });
});

test.each([
  [[20240130, "", 20240203], "20240201"],
  [[2024013122, "", 2024020102], "2024020100"],
  [["20240131T2330Z", "", "20240201T0030Z"], "20240201T0000Z"],
  [[202311, "", 202401], "202312"],
  [["2020-W52", "", "2021-W01"], "2020-W53"],
  [["2020W536", "", "2021W013"], "2021W011"],
])("a date filled among %j is written %s", async (cells, filled) => {
  const steps = [{ op: "fill", column: "date", method: "linear" }];
  const { engine, request } = await openEngine(fileOf("date", cells), { steps });
  expect(new TextDecoder().decode(await bytesWritten(engine, request))).toBe(fileOf("date", cells.with(1, filled)));
});

describe("two-digit years", () => {
  test.each([
    [[27, 29, 32, 35], 2027, 2035, true],
    [[31, 33, 35], 2031, 2035, true],
    [[27, 35, 70], 1970, 2035, true],
    [range(75, 25), 1925, 1999, true],
    [[22, 31, 45, 58, 66, 79, 88, 97], 1922, 1997, true],
    [[45, 62, 88, 5], 1945, 2005, true],
    [[24, 70], 1970, 2024, false],
    [[98, 99, 0, 1], 1998, 2001, false],
  ])("%j run from %i to %i", async (years, first, last, isCenturyGuessed) => {
    const profile = await profileOf(years.map((year) => `15-Mar-${pad(year)}`));
    expect(spanOf(profile)).toEqual([`${first}-03-15`, `${last}-03-15`]);
    expect(profile.reading.isCenturyGuessed).toBe(isCenturyGuessed);
  });

  const maturities = ["15/03/29", "15/03/32"];

  test("the audit makes the same guess and says so, until the recipe settles it", async () => {
    const guessed = await audited(maturities, {}, "month");
    expect([guessed.periods.at(-1).period, guessed.undated, codesOf(guessed)]).toEqual([
      "2032-03",
      0,
      ["date-century"],
    ]);
    const settled = await audited(maturities, { centuryStart: 1900 }, "month");
    expect([settled.periods[0].period, codesOf(settled)]).toEqual(["1929-03", []]);
  });

  test("so does the scorecard, where a limit depends on it", async () => {
    const { query } = await openEngine(fileOf("v", maturities), { columns: [{ name: "v", min: "2020-01-01" }] });
    const card = await query("scorecard", { name: "bonds" });
    expect([card.columns[0].breaches, codesOf(card)]).toEqual([0, ["date-century"]]);
  });

  test("a late year counts, past the values that are counted one by one", async () => {
    const times = range(31_000).map((second) => `15/03/29 ${new Date(second * 1000).toISOString().slice(11, 19)}`);
    expect(spanOf(await profileOf([...times, "15/03/32 00:00"]))).toEqual(["2029-03-15", "2032-03-15"]);
  });

  test.each([
    [range(31, 1).map((day) => `24-01-${pad(day)}`), "year-first", false],
    [["98/12/30", "99/01/04"], "year-first", false],
    [["24-01-05", "24-01-06", "24-01-07"], "year-first", true],
    [range(28).map((at) => `${20 + Math.floor(at / 12)}-${pad(1 + (at % 12))}-01`), "year-first", true],
    [range(9).map((at) => `${20 + Math.floor(at / 4)}-${pad(3 + 3 * (at % 4))}-15`), "year-first", true],
    [range(10, 15).map((year) => `${year}-01-01`), "year-first", true],
    [range(31, 1).map((day) => `${pad(day)}-03-24`), "day-first", false],
    [["15/03/21", "15/03/22", "15/03/23"], "day-first", true],
    [range(20, 5).map((year) => `31-12-${pad(year)}`), "day-first", false],
    [["13-01-24", "14-01-24", "31-02-24"], "day-first", false],
    [["13/01/24", "14/01/24", "32/01/24"], "day-first", false],
  ])("%j are read %s", async (cells, dateFormat, isOrderGuessed) => {
    expect((await profileOf(cells)).reading).toMatchObject({ type: "date", dateFormat, isOrderGuessed });
  });

  test("the audit reads the year first too, and with the format also six digits", async () => {
    const { periods } = await audited(range(31, 1).map((day) => `24-01-${pad(day)}`));
    expect([periods[0].period, periods.length]).toEqual(["2024-01-01", 31]);
    expect((await audited([240131], { dateFormat: "year-first" })).periods[0].period).toBe("2024-01-31");
  });
});

test.each([
  [[1706659200, 1706745599, 1706745600], "epoch-seconds"],
  [[1706659200000, 1706745599999, 1706745600000], "epoch-millis"],
  [[45322.1, 45322.9, 45323], "excel-serial"],
  [[2024013100, 2024013123, 2024020100], undefined],
])("%j group by day", async (cells, dateFormat) => {
  const { query } = await openEngine(fileOf("v", cells), { columns: [{ name: "v", dateFormat }] });
  expect((await query("groups", { column: 0, byDay: true })).groups).toMatchObject([
    { value: "2024-01-31", rows: 2 },
    { value: "2024-02-01", rows: 1 },
  ]);
});
