import { sum } from "../../collections.ts";
import type { Every } from "../types.ts";
import { deviationsOf, median } from "./counts.ts";
import type { FirstFit } from "./first-fit.ts";
import { grouped, type Sample } from "./samples.ts";

/** A run's day is at least this many times busier, or quieter, than an ordinary one. */
const LEAST_FACTOR = 1.3;
const LEAST_DEVIATIONS = 3.5;

/** A day of the month that differs from the others every month. */
export interface MonthlyRun {
  /** Such as "1st" or "last working day". */
  day: string;
  hour: number | undefined;
  isBusier: boolean;
  /** Turns the share of an ordinary period into that of the run. */
  shareOf: (ordinary: number) => number;
}

const ordinal = (day: number): string =>
  `${day}${day % 10 > 3 || (day > 10 && day < 14) ? "th" : ["th", "st", "nd", "rd"][day % 10]}`;

/** The names that a period has in its month. A week has those of the turn of the month that it holds. */
function daysOfMonth({ period: { period, weekday = 0 } }: Sample, every: Every): string[] {
  if (every === "month") return [];
  const day = Number(period.slice(8, 10));
  const left = new Date(Date.UTC(Number(period.slice(0, 4)), Number(period.slice(5, 7)), 0)).getUTCDate() - day;
  const names =
    every === "week"
      ? [(day === 1 || left < 6) && "1st", left < 7 && "last day"]
      : [
          ordinal(day),
          left === 0 && "last day",
          weekday < 5 && day <= (weekday === 0 ? 3 : 1) && "first working day",
          weekday < 5 && left <= (weekday === 4 ? 2 : 0) && "last working day",
        ];
  return names.filter((name) => name !== false);
}

/** Where a habit begins: at once when it shows in the first three months, or else at three hits in a row. */
function habitStart(hits: readonly boolean[], needed: number, mayBeginLater: boolean): number {
  const countFrom = (at: number): number => hits.slice(at, at + 3).filter(Boolean).length;
  if (countFrom(0) >= needed) return 0;
  return mayBeginLater ? hits.findIndex((_, at) => countFrom(at) === 3) : -1;
}

/** A run multiplies the day's rows or adds its own to them, whichever explains its past better. */
function shareRule(ordinary: readonly number[], seen: readonly number[]): MonthlyRun["shareOf"] {
  const factor = median(seen.map((share, at) => share / ordinary[at]!));
  const added = median(seen.map((share, at) => share - ordinary[at]!));
  const rules = [(share: number) => share * factor, (share: number) => share + Math.max(0, added)];
  const [multiplied, summed] = rules.map((rule) =>
    sum(seen.map((share, at) => Math.abs(Math.log(share / rule(ordinary[at]!))))),
  );
  return rules[summed! < multiplied! ? 1 : 0]!;
}

/**
 * Finds the days of the month with a habit of their own, and gives the periods in which each is due.
 * The `earlier` runs, from before a new level, stay due unless that level begins with their absence.
 */
export function monthlyRuns(
  samples: readonly Sample[],
  { around, shares, spread }: FirstFit,
  every: Every,
  earlier: Iterable<MonthlyRun> = [],
): Map<Sample, MonthlyRun> {
  const shareSeen = (sample: Sample): number => sample.rows / sample.size / around.get(sample)!;
  const sides = new Map<Sample, number>();
  for (const [sample, level] of around) {
    const expected = level * shares.get(sample.season)! * sample.size;
    const isFar = Math.abs(Math.log(sample.rows / expected)) > Math.log(LEAST_FACTOR) && sample.rows > 0;
    if (isFar && Math.abs(deviationsOf(sample.rows, expected, spread)) > LEAST_DEVIATIONS)
      sides.set(sample, Math.sign(sample.rows - expected));
  }
  const due = new Map<Sample, MonthlyRun>();
  const inherited = new Set(earlier);
  if (sides.size < 2 && inherited.size === 0) return due;

  const days = grouped(samples, (sample) => daysOfMonth(sample, every).map((day) => `${day}/${sample.period.hour}`));
  const hitsOf = (all: readonly Sample[]): number => sum(all.map((sample) => Number(sides.has(sample))));
  const fitOf = (all: readonly Sample[]): number => 2 * hitsOf(all) - all.filter((sample) => around.has(sample)).length;
  // The 1st is often the first working day too, so the name that fits best takes its periods first.
  const ranked = Array.from(days, ([key, all]) => ({ key, all, fit: fitOf(all) })).toSorted((a, b) => b.fit - a.fit);
  for (const { key, all } of ranked)
    for (const side of [1, -1]) {
      const seen = all.filter((sample) => around.has(sample) && !due.has(sample));
      // Outages look like quiet days, and among so many hours two can agree by chance: both need more proof.
      const start = habitStart(
        seen.map((sample) => sides.get(sample) === side),
        side > 0 && every !== "hour" ? 2 : 3,
        side > 0,
      );
      const hits = seen.slice(start).filter((sample) => sides.get(sample) === side);
      if (start < 0 || hits.length < (seen.length - start) / (side > 0 ? 3 : 1.2)) continue;
      const shareOf = shareRule(
        hits.map(({ season }) => shares.get(season)!),
        hits.map(shareSeen),
      );
      const run = { day: key.split("/")[0]!, hour: all[0]!.period.hour, isBusier: side > 0, shareOf };
      for (const sample of all)
        if (!due.has(sample) && (start === 0 || sample.at >= seen[start]!.at)) due.set(sample, run);
    }

  const dateOf = ({ period }: Sample): string => period.period.slice(0, 10);
  for (const run of inherited) {
    const all = days.get(`${run.day}/${run.hour}`) ?? [];
    const hasEnded = all.some((sample) => dateOf(sample) === dateOf(samples[0]!) && !sides.has(sample));
    if (!hasEnded) for (const sample of all) if (!due.has(sample)) due.set(sample, run);
  }
  return due;
}
