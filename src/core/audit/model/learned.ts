import { sum } from "../../collections.ts";
import { listed } from "../../wording.ts";
import type { Every } from "../types.ts";
import { WEEKDAYS } from "../wording.ts";
import { deviationsOf, median } from "./counts.ts";
import type { Calendar, Outlook } from "./expect-counts.ts";
import { grouped, isWeekend, PACE, type Sample } from "./samples.ts";

/** Only the last cycles are described, and only differences that are this far beyond chance. */
const CYCLES = 12;
const LEAST_DEVIATIONS = 4;

const percent = (share: number): string => `${Number((100 * share).toPrecision(share < 0.1 ? 1 : 2))}%`;
const meanRows = (samples: readonly Sample[]): number =>
  sum(samples.map(({ rows, size }) => rows / size)) / samples.length;

/** The mean count of these periods as a multiple of `usual`, or 1 where chance explains the difference. */
function ratioTo(usual: number, samples: readonly Sample[], spread: number): number {
  const [count, mean] = [samples.length, meanRows(samples)];
  return Math.abs(deviationsOf(mean * count, usual * count, spread / Math.sqrt(count))) > LEAST_DEVIATIONS
    ? mean / usual
    : 1;
}

function onDays(weekdays: readonly number[]): string {
  const days = weekdays.toSorted((a, b) => a - b);
  return days.join() === "5,6"
    ? "at weekends"
    : `on ${listed(
        days.map((day) => `${WEEKDAYS[day]}s`),
        days.length,
        7,
      )}`;
}

function weeklyRhythm(normal: readonly Sample[], closedDays: readonly number[], spread: number): string[] {
  const days = Array.from(grouped(normal, ({ period }) => [`${period.weekday}`]).values());
  const usual = median(days.map(meanRows).filter(Boolean));
  const daysWhere = (holds: (ratio: number) => boolean): number[] =>
    days.filter((own) => holds(ratioTo(usual, own, spread))).map(([first]) => first!.period.weekday!);
  return Object.entries({
    closed: closedDays,
    quieter: daysWhere((ratio) => ratio < 0.85),
    busier: daysWhere((ratio) => ratio > 1.2),
  })
    .filter(([, weekdays]) => weekdays.length > 0)
    .map(([word, weekdays]) => `${word} ${onDays(weekdays)}`);
}

function dailyRhythm(normal: readonly Sample[], closedHours: readonly number[], spread: number): string[] {
  const clock = (hour: number): string => `${String(hour % 24).padStart(2, "0")}:00`;
  const closings = closedHours.filter((hour) => !closedHours.includes((hour + 23) % 24));
  const phrases = closings.map((from) => {
    let to = from;
    while (closedHours.includes(to % 24)) to++;
    return `closed from ${clock(from)} to ${clock(to)}`;
  });
  const [busiest] = Array.from(grouped(normal, ({ period }) => [`${period.hour}`]).values()).toSorted(
    (a, b) => meanRows(b) - meanRows(a),
  );
  return busiest && ratioTo(meanRows(normal), busiest, spread) > 1.2
    ? [...phrases, `busiest at ${clock(busiest[0]!.period.hour!)}`]
    : phrases;
}

/** Compares each period with the one a week or a month before. The median ignores a single step. */
function trend(normal: readonly Sample[], every: Every, spread: number): string[] {
  const lag = every === "hour" || every === "day" ? PACE[every].cycle : 1;
  const rates = new Map(normal.map(({ at, rows, size }) => [at, rows / size]));
  const stepOver = (lags: number): number =>
    median(
      normal.flatMap(({ at }) =>
        rates.get(at) && rates.get(at - lags * lag)
          ? [Math.log(rates.get(at)! / rates.get(at - lags * lag)!) / lags]
          : [],
      ),
      0,
    );
  const step = stepOver(Math.max(1, Math.floor(normal.length / lag / 4)));
  const third = Math.floor(normal.length / 3);
  if (third < Math.max(2, lag / 2) || Math.abs(step) < 0.004) return [];
  const change = ratioTo(meanRows(normal.slice(0, third)), normal.slice(-third), Math.SQRT2 * spread);
  if ((change - 1) * step <= 0) return [];
  return [
    `${step > 0 ? "grows" : "shrinks"} ${percent(Math.abs(Math.expm1(step)))} a ${every === "month" ? "month" : "week"}`,
  ];
}

/** What the model has found, in phrases such as "closed at weekends" and "grows 2% a week". */
export function describeModel(
  samples: readonly Sample[],
  { off, runs, every }: Calendar,
  { expectations, spread }: Outlook,
): string[] {
  const { cycle } = PACE[every];
  const isNormal = (sample: Sample, at: number): boolean => {
    const { low, high } = expectations[at]!;
    return (
      sample.isClosed &&
      !off.has(sample) &&
      !runs.has(sample) &&
      sample.rows >= low &&
      sample.rows <= high &&
      (sample.rows > 0 || expectations[at]!.mayBeEmpty)
    );
  };
  const normal = samples.filter(isNormal).slice(-CYCLES * cycle);
  const closedBy = (part: "weekday" | "hour", among: readonly Sample[]): number[] =>
    Array.from(grouped(among, ({ period }) => [`${period[part]}`]))
      .filter(([, own]) => own.every((sample) => off.has(sample)))
      .map(([name]) => Number(name));
  const week = samples.slice(-cycle);
  return [
    ...(every === "hour" || every === "day" ? weeklyRhythm(normal, closedBy("weekday", week), spread) : []),
    ...(every === "hour"
      ? dailyRhythm(
          normal,
          closedBy(
            "hour",
            week.filter(({ period }) => !isWeekend(period)),
          ),
          spread,
        )
      : []),
    ...trend(normal, every, spread),
    ...new Set(Array.from(runs.values(), ({ day, isBusier }) => `${isBusier ? "a run" : "quieter"} on each ${day}`)),
    ...(normal.some(({ rows }) => rows === 0) ? [`so few rows that some ${every}s are empty by chance`] : []),
  ];
}
