import { SortedSample } from "./sorted-sample.ts";
import type { CountedPeriod, Every } from "./types.ts";

/** The periods on each side that make the level. */
const WINDOW: Record<Every, number> = { hour: 14 * 24, day: 14, week: 8, month: 6 };
const FEWEST_OF_A_SEASON = 3;
const FEWEST_IN_A_WINDOW = 3;
/** Makes a median absolute residual the standard deviation of a normal distribution. */
const MAD_TO_SIGMA = 1.4826;

export interface Baseline {
  expected: number;
  spread: number;
}

/** A period's seasons, finest first: an hour of the week and then of the day, or a weekday. */
export function seasonsOf({ weekday, hour }: CountedPeriod): number[] {
  if (weekday === undefined) return [];
  return hour === undefined ? [weekday] : [24 + 24 * weekday + hour, hour];
}

/** `usable` marks the history: closed periods that have rows. No period is part of its own baseline. */
export function meanBaselines(periods: readonly CountedPeriod[], usable: readonly boolean[]): Baseline[] {
  const counts = periods.filter((_, at) => usable[at]).map(({ rows }) => rows);
  const mean = counts.reduce((sum, rows) => sum + rows, 0) / counts.length;
  const squares = counts.reduce((sum, rows) => sum + (rows - mean) ** 2, 0);
  return periods.map(({ rows }, at) => {
    const others = counts.length - Number(usable[at]);
    const own = usable[at] ? rows - mean : 0;
    return {
      expected: mean - own / others,
      spread: Math.sqrt(Math.max(0, squares - (own * own * counts.length) / others) / (others - 1)),
    };
  });
}

/** For each period, the median of the usable values around it, or of all where too few are near. */
function rollingLevels(values: readonly number[], usable: readonly boolean[], reach: number): number[] {
  const all = new SortedSample(values.filter((_, at) => usable[at]));
  const window = new SortedSample(values.slice(0, reach).filter((_, at) => usable[at]));
  return values.map((value, at) => {
    if (usable[at + reach]) window.add(values[at + reach]!);
    if (usable[at - reach - 1]) window.remove(values[at - reach - 1]!);
    return (window.size - Number(usable[at]) >= FEWEST_IN_A_WINDOW ? window : all).median(
      usable[at] ? value : undefined,
    );
  });
}

/** For each period, the usual ratio of the others of its season; 1 where they are too few. */
function seasonalShares(
  periods: readonly CountedPeriod[],
  usable: readonly boolean[],
  ratios: readonly number[],
): number[] {
  const lists: number[][] = [];
  periods.forEach(
    (period, at) => usable[at] && seasonsOf(period).forEach((season) => (lists[season] ??= []).push(ratios[at]!)),
  );
  const samples = lists.map((list) => new SortedSample(list));
  return periods.map((period, at) => {
    const season = seasonsOf(period).find(
      (each) => (samples[each]?.size ?? 0) - Number(usable[at]) >= FEWEST_OF_A_SEASON,
    );
    return season === undefined ? 1 : samples[season]!.median(usable[at] ? ratios[at] : undefined);
  });
}

/** A season's share of a rolling median level. The second round takes the level from counts with the rhythm removed. */
export function seasonalBaselines(
  periods: readonly CountedPeriod[],
  usable: readonly boolean[],
  every: Every,
): Baseline[] {
  let shares = periods.map(() => 1);
  let levels = shares;
  for (let round = 0; round < 2; round++) {
    levels = rollingLevels(
      periods.map(({ rows }, at) => rows / shares[at]!),
      usable,
      WINDOW[every],
    );
    shares = seasonalShares(
      periods,
      usable,
      periods.map(({ rows }, at) => rows / levels[at]!),
    );
  }
  const misses = periods.map(({ rows }, at) => Math.abs(rows / (levels[at]! * shares[at]!) - 1));
  const usual = new SortedSample(misses.filter((_, at) => usable[at]));
  return levels.map((level, at) => {
    const expected = level * shares[at]!;
    return { expected, spread: MAD_TO_SIGMA * usual.median(usable[at] ? misses[at] : undefined) * expected };
  });
}
