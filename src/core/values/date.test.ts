import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../../testing/property.ts";
import { isDate, isoWeekText, midnightOf, readDate } from "./date.ts";

test.each([
  ["2024-02-29", "2024-02-29T00:00", null],
  ["2024/3/1", "2024-03-01T00:00", null],
  ["2024-03", "2024-03-01T00:00", null],
  ["31.12.99", "1999-12-31T00:00", null],
  ["01-Mar-24", "2024-03-01T00:00", null],
  ["1 de marzo de 2024", "2024-03-01T00:00", null],
  ["Friday, March 1st, 2024", "2024-03-01T00:00", null],
  ["März 2024", "2024-03-01T00:00", null],
  ["0001-01-01", "0001-01-01T00:00", null],
  ["1/3/2024 12:05 AM", "2024-03-01T00:05", null],
  ["1/3/2024 12:05 p. m.", "2024-03-01T12:05", null],
  ["2024-03-01 24:00", "2024-03-02T00:00", null],
  ["2024-03-01T14:00:05.123456Z", "2024-03-01T14:00:05.123", 0],
  ["2024-03-01 14:00:00-05", "2024-03-01T14:00", -300],
  ["Fri, 01 Mar 2024 14:00:00 GMT+0530", "2024-03-01T14:00", 330],
  ["2024-01-08 08:20 PM EST", "2024-01-08T20:20", -300],
  ["8.7.2024 14:00 CEST", "2024-07-08T14:00", 120],
  ["Mon Jan  8 20:20:00 PST 2024", "2024-01-08T20:20", -480],
  ["2024-03-01 14:00:00 -0500 EST", "2024-03-01T14:00", -300],
  ["Fri Mar 01 2024 14:00:00 GMT+0100 (Central European Standard Time)", "2024-03-01T14:00", 60],
  ["20240301T140005Z", "2024-03-01T14:00:05", 0],
  ["20240301 14:00", "2024-03-01T14:00", null],
  ["2024.04.19.", "2024-04-19T00:00", null],
  ["2024. 04. 19. 9:30", "2024-04-19T09:30", null],
  ["19. 4. 2024.", "2024-04-19T00:00", null],
  ["2020-W53", "2020-12-28T00:00", null],
  ["2025W013", "2025-01-01T00:00", null],
])("%j is %s at offset %s", (text, time, offset) => {
  expect(readDate(text, "day-first")).toEqual({
    wallTime: Date.parse(`${time}Z`),
    offset,
    hasTime: /:|\dT/.test(text),
  });
});

test("the order settles day and month, and does not bend to fit", () => {
  expect(readDate("03/04/2021", "day-first").wallTime).toBe(Date.UTC(2021, 3, 3));
  expect(readDate("03/04/2021", "month-first").wallTime).toBe(Date.UTC(2021, 2, 4));
  expect(readDate("13/04/2021", "month-first")).toBeNull();
});

test.each([
  "2023-02-29",
  "2024-13-01",
  "0000-00-00",
  "2024-03/01",
  "1.2.10",
  "20240301",
  "2021-W53",
  "2021-W00",
  "2024-03-01 10:00 XYZ",
  "12 Monkeys 1995",
  "14:00:00",
  "2024-03-01 10:60",
  "2024-03-01 24:30",
  "2024-03-01 25:00 pm",
  "2024-03-01 13:00 am",
  "2024-03-01T10:00+25:00",
  "2024-03-01T10:00+01:75",
])("%j is no date", (text) => {
  expect(isDate(text)).toBe(false);
});

test("any moment reads back from its ISO and HTTP spellings", () =>
  forAll(fc.date({ min: new Date("1000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true }), (date) => {
    expect(readDate(date.toISOString(), "month-first")).toEqual({ wallTime: +date, offset: 0, hasTime: true });
    expect(readDate(date.toUTCString(), "month-first").wallTime).toBe(+date - date.getUTCMilliseconds());
  }));

test("any day reads back from its ISO week", () =>
  forAll(fc.integer({ min: -40_000, max: 40_000 }), (day) => {
    expect(readDate(isoWeekText(day * 86_400_000), "day-first").wallTime).toBe(day * 86_400_000);
  }));

test("a day's midnight is the one that Date gives", () => {
  const wrong = [];
  for (const year of [0, 1, 4, 99, 100, 400, 1600, 1899, 1900, 1969, 1970, 1972, 2000, 2023, 2024, 2100, 9999])
    for (let month = 0; month <= 13; month++)
      for (let day = 0; day <= 32; day++) {
        const date = new Date(new Date(0).setUTCFullYear(year, month - 1, day));
        const expected = date.getUTCMonth() === month - 1 ? date.getTime() : Number.NaN;
        if (!Object.is(midnightOf(year, month, day), expected)) wrong.push([year, month, day]);
      }
  expect(wrong).toEqual([]);
});
