import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../random.ts";
import { DAY_MS, HOUR_MS } from "../values/time-units.ts";
import { periodsBetween, Zone } from "./calendar.ts";
import { judgePeriods } from "./judge.ts";
import { describeVerdict } from "./wording.ts";

const MONDAY = Date.UTC(2024, 0, 1);

function audit(counts, rules = {}) {
  const length = rules.every === "hour" ? HOUR_MS : DAY_MS;
  const days = periodsBetween(MONDAY, MONDAY + (counts.length - 1) * length, rules.every ?? "day", new Zone("UTC"));
  const counted = days.map((day, at) => ({ ...day, rows: counts[at], score: counts[at] > 0 ? 1 : null }));
  return judgePeriods(counted, { column: "at", ...rules }, Infinity);
}

const judged = (counts, rules) => audit(counts, rules).periods;
const failing = (counts, rules) => judged(counts, rules).flatMap(({ status }, at) => (status === "fail" ? [at] : []));
const repeated = (length, rowsOn) => Array.from({ length }, (_, day) => rowsOn(day));
const range = (from, to) => repeated(to - from, (day) => from + day);
const dateOf = (day) => new Date(MONDAY + day * DAY_MS);
const nameOf = (day) => dateOf(day).toISOString().slice(0, 10);

/** A feed with growth, quiet weekends, noise and, for every other seed, a run on each 1st. */
function healthyFeed(seed, length) {
  const random = seededRandom(seed);
  const bell = () => repeated(12, random).reduce((sum, draw) => sum + draw) - 6;
  const [level, weekend, growth] = [300 + 2000 * random(), 0.3 + 0.7 * random(), 0.015 * random()];
  return repeated(length, (day) => {
    const run = seed % 2 === 0 && dateOf(day).getUTCDate() === 1 ? 3 : 1;
    const mean = level * (day % 7 > 4 ? weekend : 1) * Math.exp(growth * day) * run;
    return Math.round(mean + bell() * Math.sqrt(mean + (0.04 * mean) ** 2));
  });
}

test("catches 95% of outages in feeds with a rhythm and a trend, with at most 0.5% false alarms", () => {
  let state = 2024;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const bell = () => repeated(12, uniform).reduce((sum, draw) => sum + draw) - 6;
  const [outages, ordinary] = [[], []];
  for (let feed = 0; feed < 100; feed++) {
    const [weekdayRows, weekendShare, dailyGrowth] = [400 + 1200 * uniform(), 1 - 0.7 * uniform(), uniform() / 200];
    const lost = repeated(120, () => (uniform() < 0.05 ? 1 - 0.6 * uniform() : 0));
    const counts = lost.map((share, day) => {
      const mean = weekdayRows * (day % 7 > 4 ? weekendShare : 1) * (1 + dailyGrowth * day) * (1 - share);
      return Math.max(0, Math.round(mean + bell() * Math.sqrt(mean + (0.04 * mean) ** 2)));
    });
    judged(counts).forEach(({ status }, day) => (lost[day] > 0 ? outages : ordinary).push(status === "fail"));
  }
  const [caught, alarms] = [outages, ordinary].map((days) => days.filter(Boolean).length / days.length);
  expect(caught).toBeGreaterThanOrEqual(0.95);
  expect(alarms).toBeLessThanOrEqual(0.005);
});

test("catches 97% of the days of long partial outages, with at most 0.5% false alarms", () => {
  const [outages, ordinary] = [[], []];
  for (let seed = 0; seed < 40; seed++) {
    const [from, to, left] = [20 + 3 * seed, 21 + 4 * seed, 0.2 + 0.05 * (seed % 8)];
    const isOut = (day) => day >= from && day < to;
    const counts = healthyFeed(seed, 200).map((rows, day) => Math.round(rows * (isOut(day) ? left : 1)));
    judged(counts).forEach(({ status }, day) => (isOut(day) ? outages : ordinary).push(status === "fail"));
  }
  expect(outages.filter(Boolean).length / outages.length).toBeGreaterThanOrEqual(0.97);
  expect(ordinary.filter(Boolean).length / ordinary.length).toBeLessThanOrEqual(0.005);
});

test("removing rows from a healthy feed never takes away the failure of a period that is too low", () => {
  const loss = fc.record({
    // The first four weeks are what tells a healthy feed from a damaged one.
    from: fc.integer({ min: 28, max: 119 }),
    days: fc.integer({ min: 1, max: 60 }),
    step: fc.constantFrom(1, 1, 2, 7),
    left: fc.constantFrom(0, 0.01, 0.2, 0.35, 0.5),
  });
  const lose = (counts, { from, days, step, left }) =>
    counts.map((rows, day) =>
      day >= from && day < from + days && (day - from) % step === 0 ? Math.floor(rows * left) : rows,
    );
  fc.assert(
    fc.property(fc.nat(1000), loss, fc.array(loss, { minLength: 1, maxLength: 3 }), (seed, first, more) => {
      const healthy = healthyFeed(seed, 120);
      const damaged = lose(healthy, first);
      // A monthly run cannot be missed once every trace of it is removed.
      const tooLow = failing(damaged).filter((day) => damaged[day] < healthy[day] && dateOf(day).getUTCDate() !== 1);
      expect(failing(more.reduce(lose, damaged))).toEqual(expect.arrayContaining(tooLow));
    }),
    { seed: 16, numRuns: 150 },
  );
});

test.each([
  [
    "four lost days and one of 3 rows",
    repeated(30, (day) => ([3, 9, 15, 25].includes(day) ? 0 : day === 18 ? 3 : 200)),
    [3, 9, 15, 18, 25],
  ],
  [
    "a weekday that stops coming",
    repeated(56, (day) => (day > 7 && day % 7 === 2 ? 0 : 200)),
    [9, 16, 23, 30, 37, 44, 51],
  ],
  ["one weekend of history", [30, 31, 29, 30, 31, 0, 0, 30, 29], []],
  ["one lost Thursday", [30, 31, 29, 0, 31, 30, 30, 30], [3]],
  [
    "a shop that begins to open on Sundays",
    repeated(70, (day) => (day % 7 === 6 && (day < 30 || day === 62) ? 0 : 90)),
    [62],
  ],
  ["one price for each working day", repeated(60, (day) => (day % 7 > 4 || day === 30 ? 0 : 1)), [30]],
  ["7 rows where 4 are usual", repeated(40, (day) => (day === 30 ? 7 : 4)), []],
  [
    "a drop on the last day of growth",
    repeated(56, (day) => Math.round(20 * 1.04 ** day * (day === 55 ? 0.62 : 1))),
    [55],
  ],
  ["growth that ends", repeated(150, (day) => Math.round(500 * 1.03 ** Math.min(day, 60))), []],
  ["a drop after four days", repeated(40, (day) => (day < 4 ? 100 : 40)), range(4, 40)],
  ["a busy season", repeated(91, (day) => (day >= 42 && day < 63 ? 200 : 100)), range(42, 47)],
  ["Saturdays that double for good", repeated(90, (day) => (day % 7 === 5 && day > 30 ? 200 : 100)), [33, 40, 47]],
  ["a missing monthly run", repeated(190, (day) => (dateOf(day).getUTCDate() === 1 && day !== 121 ? 80 : 15)), [121]],
  [
    "a sparse feed that dies",
    repeated(80, (day) => (day < 60 ? [2, 0, 1, 4, 0, 3, 1, 0, 2, 5, 1][day % 11] : 0)),
    range(62, 80),
  ],
])("judges %s", (_, counts, failures) => expect(failing(counts)).toEqual(failures));

test("the minimum is obeyed on the empty days of a sparse feed", () => {
  const counts = repeated(60, (day) => [1, 0, 0, 2, 1, 0, 1, 3, 0, 0, 1][day % 11]);
  expect(failing(counts)).toEqual([]);
  expect(failing(counts, { minRows: 1 })).toEqual(range(0, 60).filter((day) => counts[day] === 0));
});

test("a lasting drop names its first day, and ends when that day is accepted as the new level", () => {
  const counts = repeated(80, (day) => (day % 7 > 4 ? 0 : day === 10 || day === 70 ? 10 : day < 36 ? 300 : 120));
  const since = judged(counts).map(({ dropSince }) => dropSince);
  expect([since[10], since[36], since[79]]).toEqual([undefined, nameOf(36), nameOf(36)]);
  expect(failing(counts, { accepted: [{ period: nameOf(36), newLevel: true }] })).toEqual([10, 70]);
  expect(failing(counts, { accepted: [{ period: nameOf(36), newLevel: true, every: "week" }] })).toEqual(
    failing(counts),
  );
});

test("a weekday that closed for good can be accepted as the new level", () => {
  const counts = repeated(70, (day) => (day > 20 && day % 7 === 2 ? 0 : 200));
  expect(judged(counts)[51].dropSince).toBe(nameOf(23));
  expect(failing(counts, { accepted: [{ period: nameOf(23), newLevel: true }] })).toEqual([]);
});

test("a new level keeps the monthly run, unless it begins with that run's absence", () => {
  const feed = (hasRun, dropsOn) =>
    repeated(240, (day) => (day < dropsOn ? 500 : 200) * (dateOf(day).getUTCDate() === 1 && hasRun(day) ? 5 : 1));
  const from = (day) => ({ accepted: [{ period: nameOf(day), newLevel: true }] });
  const [july, august] = [182, 213];
  const always = feed(() => true, 191);
  expect(failing(always, from(191))).toEqual([]);
  expect(audit(always, from(191)).learned).toEqual(["a run on each 1st"]);
  expect(
    failing(
      feed((day) => day !== august, 191),
      from(191),
    ),
  ).toEqual([august]);
  expect(
    failing(
      feed((day) => day !== august, july),
      from(july),
    ),
  ).toEqual([august]);
  expect(
    failing(
      feed((day) => day < july, Infinity),
      from(july),
    ),
  ).toEqual([]);
});

test("a level of a few days is described by the rhythm before it", () => {
  const counts = repeated(64, (day) => (day < 61 ? 1000 : 300) * (day % 7 > 4 ? 0.3 : 1));
  expect(audit(counts, { accepted: [{ period: nameOf(61), newLevel: true }] }).learned).toEqual([
    "quieter at weekends",
  ]);
});

test.each([70, 85, 100])("a feed without rows from day 60 to day %i is offered no new level", (end) => {
  const counts = repeated(100, (day) => (day === 59 ? 90 : day >= 60 && day < end ? 0 : 1000));
  expect(failing(counts)).toEqual(range(59, end));
  expect(judged(counts).filter(({ dropSince }) => dropSince)).toEqual([]);
});

test("says what it has learned", () => {
  const isLastWorkingDay = (day) => dateOf(day + (day % 7 === 4 ? 3 : 1)).getUTCMonth() !== dateOf(day).getUTCMonth();
  const counts = repeated(200, (day) =>
    day % 7 > 4 ? 0 : Math.round(900 * 1.02 ** (day / 7) * (isLastWorkingDay(day) ? 2 : 1)),
  );
  expect(audit(counts).learned).toEqual(["closed at weekends", "grows 2% a week", "a run on each last working day"]);
  expect(failing(counts)).toEqual([]);
  const office = repeated(24 * 21, (hour) => (hour % 24 < 8 || hour % 24 > 17 || hour === 300 ? 0 : 40));
  expect(audit(office, { every: "hour" }).learned).toEqual(["closed from 18:00 to 08:00"]);
  expect(failing(office, { every: "hour" })).toEqual([300]);
});

test("a shop that is closed on Sundays fails only on the Tuesday it lost", () => {
  expect(
    failing(
      repeated(56, (day) => (day % 7 === 6 || day === 22 ? 0 : 100)),
      { minRows: 10 },
    ),
  ).toEqual([22]);
});

test("a feed that died stays dead", () => {
  expect(failing(repeated(90, (day) => (day < 20 ? 100 : 0)))).toEqual(repeated(70, (day) => 20 + day));
});

test("an empty period is not said to be within its band", () => {
  const period = judged(repeated(28, (day) => (day === 8 ? 0 : 7)))[8];
  expect(describeVerdict(period, {})).toBe("No rows; 2 to 17 expected on a Tuesday");
});

test("days follow the zone's clock changes, and a repeated hour has two names", () => {
  const zone = new Zone("Europe/Berlin");
  const days = periodsBetween(Date.UTC(2024, 2, 30, 12), Date.UTC(2024, 2, 31, 12), "day", zone);
  expect(days.map(({ start, end }) => (end - start) / HOUR_MS)).toEqual([24, 23]);
  const hours = periodsBetween(Date.UTC(2024, 9, 27, 0), Date.UTC(2024, 9, 27, 1), "hour", zone);
  expect(hours.map(({ period }) => period)).toEqual(["2024-10-27T02:00+02:00", "2024-10-27T02:00+01:00"]);
});
