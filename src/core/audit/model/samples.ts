import { addTo } from "../../collections.ts";
import { DAY_MS, HOUR_MS } from "../../values/time-units.ts";
import type { CountedPeriod, Every } from "../types.ts";

interface Pace {
  /** The usual length of a period, in milliseconds. */
  length: number;
  /** The periods in one turn of the rhythm, or in a stretch as useful where there is no rhythm. */
  cycle: number;
  /** About how many passing periods the level and its trend are fitted to. */
  memory: number;
  /** This many high periods in a row are a lasting rise. */
  lasting: number;
}

export const PACE: Record<Every, Pace> = {
  hour: { length: HOUR_MS, cycle: 168, memory: 168, lasting: 48 },
  day: { length: DAY_MS, cycle: 7, memory: 28, lasting: 5 },
  week: { length: 7 * DAY_MS, cycle: 5, memory: 12, lasting: 4 },
  month: { length: 30.44 * DAY_MS, cycle: 5, memory: 12, lasting: 3 },
};

/** A period as the model sees it. */
export interface Sample {
  at: number;
  period: CountedPeriod;
  rows: number;
  /** Its length as a share of the usual one, such as 2 for the repeated hour of a clock change. */
  size: number;
  isClosed: boolean;
  /** The groups of periods that may share a rhythm with it, widest first: "weekend", then "weekday 6". */
  seasons: string[];
  /** The last of `seasons`. */
  season: string;
}

export const isWeekend = ({ weekday = 0 }: CountedPeriod): boolean => weekday >= 5;

/** The seasons of the day that a period is or is in. */
export function daySeasons(period: CountedPeriod): string[] {
  if (period.weekday === undefined) return ["any"];
  return [isWeekend(period) ? "weekend" : "workday", `weekday ${period.weekday}`];
}

export function samplesOf(periods: readonly CountedPeriod[], closed: readonly boolean[], every: Every): Sample[] {
  const known = new Map<number, string[]>();
  return periods.map((period, at) => {
    const { rows, start, end, weekday = 0, hour } = period;
    const slot = 24 * weekday + (hour ?? 0);
    const seasons =
      known.get(slot) ??
      (hour === undefined ? daySeasons(period) : ["any", ...daySeasons(period)].map((day) => `${day} at ${hour}`));
    known.set(slot, seasons);
    const size = (end - start) / PACE[every].length;
    return { at, period, rows, size, isClosed: closed[at]!, seasons, season: seasons.at(-1)! };
  });
}

/** Lists each sample under each of its keys, in order. */
export function grouped(samples: readonly Sample[], keysOf: (sample: Sample) => string[]): Map<string, Sample[]> {
  const groups = new Map<string, Sample[]>();
  for (const sample of samples) for (const key of keysOf(sample)) addTo(groups, key, sample);
  return groups;
}
