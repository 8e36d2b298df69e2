import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { plainNumber, quickReader } from "../../core/values/quick-readers.ts";
import { valueOf } from "../../core/values/reading.ts";
import { forAll, range, seededRandom } from "../../testing/property.ts";
import { openEngine, profileOf } from "../../testing/queries.ts";
import { exported } from "../../testing/tables.ts";

const typed = (settings) => ({ columns: [{ name: "v", ...settings }] });

test("a profile equals the plain figures of its numbers", () =>
  forAll(
    fc.array(fc.option(fc.integer({ min: -5000, max: 5000 }).map((cents) => cents / 100)), {
      minLength: 1,
      maxLength: 60,
    }),
    async (cells) => {
      const values = cells.filter((cell) => cell !== null).toSorted((a, b) => a - b);
      const { count, distinct, range: figures } = await profileOf(cells);
      expect([count, distinct]).toEqual([values.length, new Set(values).size]);
      const quantile = (share) => {
        const at = share * (values.length - 1);
        return expect.closeTo(values[Math.floor(at)] + (at % 1) * (values[Math.ceil(at)] - values[Math.floor(at)]), 9);
      };
      const sum = expect.closeTo(
        values.reduce((a, b) => a + b, 0),
        9,
      );
      const plain = expect.objectContaining({
        sum,
        min: values[0],
        max: values.at(-1),
        quartiles: [0.25, 0.5, 0.75].map(quantile),
      });
      expect(figures).toEqual(count === 0 ? null : plain);
      const bins = figures?.histogram ?? [];
      const inBin = ({ from, to }, at) =>
        values.filter((value) => value >= from && (value < to || (value === to && at === bins.length - 1))).length;
      expect(bins.map((bin) => bin.count)).toEqual(bins.map(inBin));
      expect(bins.reduce((all, bin) => all + bin.count, 0)).toBe(count);
    },
  ));

test("the quick readers agree with the full ones, or pass", async () => {
  const reading = { decimal: ".", dateFormat: "day-first", prefix: "", suffix: "" };
  const readTime = (text) => quickReader({ ...reading, type: "date" })(Buffer.from(text), 0, text.length);
  const agrees = (quick, text, type) =>
    expect(Number.isNaN(quick) || Object.is(quick, valueOf(text, { ...reading, type }))).toBe(true);
  await forAll(
    fc.stringMatching(/^-?[0-9.]{1,18}$/),
    (text) => agrees(plainNumber(Buffer.from(text), 0, text.length, 46), text, "number"),
    2000,
  );
  await forAll(
    fc.stringMatching(
      /^\d{4}-[01]\d-[0-3]\d([ T][0-2]\d:[0-6]\d:[0-6]\d(\.\d{0,10})?(Z|[-+][0-2]\d(:?[0-6]\d)?|[-+Z:0]{1,6})?)?$/,
    ),
    (text) => agrees(readTime(text), text, "date"),
    4000,
  );
  expect(readTime("2024-03-01T09:30:00.250999-03:30")).toBe(Date.parse("2024-03-01T13:00:00.250Z"));
  expect(plainNumber(Buffer.from("-12.5"), 0, 5, 46)).toBe(-12.5);
});

test.each([
  ["currency and thousands", ["$1,200.50", "($200.50)", "$0.25"], 1000.25],
  ["percent", ["12%", "7.5 %"], 19.5],
  ["units", ["5 kg", "2kg", "3"], 10],
])("reads %s", async (_, cells, sum) => {
  expect(await profileOf(cells)).toMatchObject({ misfits: 0, range: { sum } });
});

test("a value in another unit is listed, not added", async () => {
  expect(await profileOf(["5 kg", "2 kg", "300 g"])).toMatchObject({
    misfits: 1,
    topMisfits: [{ value: "300 g", count: 1 }],
    range: { sum: 7 },
  });
});

test("a declared type overrides, and what does not fit is counted", async () => {
  expect(await profileOf(["05001", "11001", "n.v.t."], typed({ type: "integer" }))).toMatchObject({
    misfits: 1,
    range: { sum: 16_002 },
  });
  expect((await profileOf([86_400], typed({ dateFormat: "epoch-seconds" }))).range.min).toBe(Date.UTC(1970, 0, 2));
  expect((await profileOf([45_352], typed({ dateFormat: "excel-serial" }))).range.min).toBe(Date.UTC(2024, 2, 1));
});

test("day or month first is decided for the column, and a guess is marked", async () => {
  expect(await profileOf(["03/04/2021", "04/25/2021"])).toMatchObject({
    reading: { isOrderGuessed: false },
    range: { min: Date.UTC(2021, 2, 4) },
  });
  expect((await profileOf(["03/04/2021", "05/06/2021"])).reading.isOrderGuessed).toBe(true);
});

test("a few lists among whole numbers are misfits, and no decimals", async () => {
  expect(await profileOf([...Array(60).fill(2), '"2,4"'])).toMatchObject({ misfits: 1, range: { mean: 2 } });
});

describe("past the values that are counted one by one", () => {
  const many = range(120_000, 1000);

  test("totals stay exact, estimates are close and marked, and late suspects are counted in full", async () => {
    const profile = await profileOf([...many, 0.5, -999, "unknown", -999]);
    expect(profile).toMatchObject({ isEstimated: true, count: 120_004, misfits: 1, reading: { type: "number" } });
    expect(profile.range).toMatchObject({ sum: many.reduce((a, b) => a + b) + 0.5 - 1998, min: -999, max: 120_999 });
    expect(profile.suspects).toEqual([
      { value: "-999", count: 2 },
      { value: "unknown", count: 1 },
    ]);
    expect(Math.abs(profile.distinct / 120_003 - 1)).toBeLessThan(0.03);
    expect(Math.abs(profile.range.quartiles[1] / 61_000 - 1)).toBeLessThan(0.02);
  });

  test("late far values are counted in full", async () => {
    expect((await profileOf([...many, -20_000, 7e6, -20_000, 7e6, 7e6])).suspects).toEqual([
      { value: "7000000", count: 3 },
      { value: "-20000", count: 2 },
    ]);
  });

  test("a late placeholder among texts is found", async () => {
    expect((await profileOf([...many.map((at) => `C${at}`), "SIN INFORMACIÓN"])).suspects).toEqual([
      { value: "SIN INFORMACIÓN", count: 1 },
    ]);
  });

  test("a late leading zero, or a late date that settles the order, corrects the reading", async () => {
    expect((await profileOf([...many, "05001"])).reading.type).toBe("text");
    const times = range(60_000).map((second) => `03/04/2021 ${new Date(second * 1000).toISOString().slice(11, 19)}`);
    expect(await profileOf([...times, "03/25/2021 10:00:00"])).toMatchObject({
      misfits: 0,
      range: { min: Date.UTC(2021, 2, 4) },
    });
  });
});

describe("suspects", () => {
  const random = seededRandom(3);
  const between = (low, high, count = 300) => range(count).map(() => Math.round(low + random() * (high - low)));
  const days = range(200).map((day) => new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10));
  const words = range(40).map((at) => `Office ${at}`);

  test.each([
    ["-999", between(-20, 35), "-999"],
    ["-1 among counts", between(0, 50), "-1"],
    ["9999", between(0, 120), "9999"],
    ["99 on a five-point scale", between(1, 5), "99"],
    ["zeros among blood pressures", between(40, 120), "0"],
    ["1900-01-01", days, "1900-01-01"],
    ["9999-12-31", days, "9999-12-31"],
    ["a far day", days, "2100-01-01"],
    ["[not completed] among dates", days.slice(0, 5), "[not completed]"],
    ["ongoing among dates", days.slice(0, 8), "ongoing"],
    ["offline among numbers", between(0, 50), "offline"],
    ["-200 among temperatures", between(-2, 45), "-200"],
    ["-200 among wide readings", between(2, 2700), "-200"],
    ["-200 beyond one stray value", [...between(-2, 45), -5000], "-200"],
    ["7999", between(0, 2000), "7999"],
    ["-999.25", between(-80, 150), "-999.25"],
    ["555 on a five-point scale", between(1, 5), "555"],
    ["00000 among zip codes", ["05001", "11001", "76001"], "00000"],
    ...[
      "unknown",
      "NO APLICA",
      "No Definido",
      "keine Angabe",
      "k.A.",
      "Non renseigné",
      "não informado",
      "n.v.t.",
      "-",
    ].map((word) => [word, words, word]),
  ])("%s is one", async (_, cells, value) => {
    expect((await profileOf([...cells, value, value, value])).suspects).toEqual([{ value, count: 3 }]);
  });

  test.each([
    ["99 among ages", [...between(0, 97), 99]],
    ["999 among prices", [...between(5, 1500), 999]],
    ["zeros among amounts", [...between(1, 900), 0, 0, 0]],
    ["0 and -1 among temperatures", [...between(-10, 25), 0, -1]],
    ["-1 in a code of three", [-1, 0, 1, 1, 0, -1]],
    ["a flag", [0, 1, 1, 0, 0]],
    ["1970 among birthdays", ["1950-03-02", "1970-01-01", "1988-07-09"]],
    ["its domain", [".mz", ".na", ".za", ".com"]],
    ["sodium", ["Li", "Na", "Mg", "K", "Ca"]],
    ["midnight", ["00.00.00", "01.00.00", "02.00.00", "00.00.00"]],
    ["midnight in four digits", ["0000", "0030", "0100", "0000"]],
    ["a remark in brackets among texts", ["Lima", "[see note]", "[see note]"]],
    ["one far value", [...between(0, 50), 4321]],
    ["a large amount in a long tail", [...range(200).map((at) => Math.round(1.06 ** at)), 300_000, 300_000]],
    ["the zip codes of a far state", [...between(35_000, 36_900), 99_508, 99_508, 99_559, 99_559]],
    ["refunds", [...between(5, 900), -300, -300, -120, -75]],
    ["HTTP statuses", [200, 200, 201, 204, 404, 404, 500, 500]],
    ["Namibia", ["MZ", "NA", "ZA", "KE"]],
    ["North Carolina", ["NY", "NC", "SD", "ND"]],
  ])("%s is none", async (_, cells) => {
    expect((await profileOf(cells)).suspects).toEqual([]);
  });

  test("a sentinel is found in each spelling, though most rows hold it", async () => {
    const cells = [...between(7, 1200, 50), ...Array(400).fill("-200"), "-200.0"];
    expect((await profileOf(cells)).suspects).toEqual([
      { value: "-200", count: 400 },
      { value: "-200.0", count: 1 },
    ]);
  });
});

test("a long profile fills in as it goes, and can be stopped and asked for again", async () => {
  const { engine, request } = await openEngine(
    `${range(50)
      .map((at) => `c${at}`)
      .join()}\n${`${range(50).join()}\n`.repeat(90_000)}`,
  );
  const counts = [];
  const profiles = await engine.query("profiles", request, {
    onProfiles: (interim) => counts.push(interim.get(0).count),
  });
  expect([counts.length, counts[0] > 0 && counts[0] < 90_000, profiles.get(0).count]).toEqual([1, true, 90_000]);
});

test("a column can have the other decimal mark than its file", async () => {
  expect((await profileOf(["4.123", "5.456", "7.25"], { read: { decimal: "," } })).range.max).toBe(7.25);
  expect((await profileOf(["4.123", "5.456"], { read: { decimal: "," } })).range.max).toBe(5456);
});

test("thousands beside decimal commas are not exported as fractions", async () => {
  expect((await exported("a,n\nx,4.123\n", { read: { decimal: "," } }, { format: "jsonl" })).text).toBe(
    '{"a":"x","n":"4.123"}\n',
  );
});

test("100 among percentages is no disguised gap, while 999 is", async () => {
  const low = [0.5, 1, 2, 2.5, 3, 4, 5.5, 6, 7, 8, 9, 11];
  for (const unit of ["", "%"]) {
    const { suspects } = await profileOf([...low, 100, 100, 100, 999, 999].map((value) => value + unit));
    expect(suspects).toEqual([{ value: `999${unit}`, count: 2 }]);
  }
});
