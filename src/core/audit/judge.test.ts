import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "../values/time-units.ts";
import { periodsBetween, Zone } from "./calendar.ts";
import { judgePeriods } from "./judge.ts";
import { describeVerdict } from "./wording.ts";

const MONDAY = Date.UTC(2024, 0, 1);

function judged(counts, rules = {}) {
  const days = periodsBetween(MONDAY, MONDAY + (counts.length - 1) * DAY_MS, "day", new Zone("UTC"));
  const counted = days.map((day, at) => ({ ...day, rows: counts[at], score: counts[at] > 0 ? 1 : null }));
  return judgePeriods(counted, { column: "at", ...rules }, Infinity).periods;
}

const failing = (counts, rules) => judged(counts, rules).flatMap(({ status }, at) => (status === "fail" ? [at] : []));
const repeated = (length, rowsOn) => Array.from({ length }, (_, day) => rowsOn(day));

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
  expect(describeVerdict(period, {})).toBe("No rows; about 7 expected on a Tuesday");
});

test("days follow the zone's clock changes, and a repeated hour has two names", () => {
  const zone = new Zone("Europe/Berlin");
  const days = periodsBetween(Date.UTC(2024, 2, 30, 12), Date.UTC(2024, 2, 31, 12), "day", zone);
  expect(days.map(({ start, end }) => (end - start) / HOUR_MS)).toEqual([24, 23]);
  const hours = periodsBetween(Date.UTC(2024, 9, 27, 0), Date.UTC(2024, 9, 27, 1), "hour", zone);
  expect(hours.map(({ period }) => period)).toEqual(["2024-10-27T02:00+02:00", "2024-10-27T02:00+01:00"]);
});
