import { isUnder } from "../../score/row-scores.ts";
import type { Band, Every } from "../types.ts";
import { limitOf, median, ROWS_THAT_MUST_COME } from "./counts.ts";
import { groupOf, type FirstFit } from "./first-fit.ts";
import { Forecast } from "./forecast.ts";
import type { MonthlyRun } from "./monthly-runs.ts";
import { PACE, type Sample } from "./samples.ts";

/** A season needs this many odd periods in a row to change its share, and a drop as many to be called lasting. */
export const IN_A_ROW = 3;
/** For this many times the forecast's memory, a return from a rise is no drop: 112 days for a daily feed. */
const RISE_MEMORIES = 4;
/** The spread is itself an estimate, and real counts have longer tails than a normal distribution. */
const SPREAD_MARGIN = 1.12;

interface Expectation extends Band {
  /** Whether no rows at all is a likely count. */
  mayBeEmpty: boolean;
}

/** What was expected of each period, and what the forecast had learned by the end. */
export interface Outlook {
  expectations: Expectation[];
  shares: Map<string, number>;
  spread: number;
}

export interface Calendar {
  off: ReadonlySet<Sample>;
  runs: ReadonlyMap<Sample, MonthlyRun>;
  every: Every;
}

/** Notices when the level, or one season's share, has moved for good, and remembers what it was before a rise. */
class Shifts {
  private ratios: number[] = [];
  private earlier: { value: number; until: number }[] = [];

  /** Counts an odd period. Gives the factor to move by once `needed` have come in a row on one side. */
  add(ratio: number, needed: number): number | undefined {
    if (ratio > 1 !== this.ratios[0]! > 1) this.reset();
    if (this.ratios.push(ratio) < needed) return undefined;
    return median(this.ratios.splice(0).slice(needed >> 1), 1);
  }

  reset(): void {
    this.ratios = [];
  }

  remember(value: number, until: number): void {
    this.earlier.push({ value, until });
  }

  lowestAt(at: number): number {
    while (this.earlier.length > 0 && this.earlier[0]!.until < at) this.earlier.shift();
    return this.earlier.reduce((lowest, { value }) => Math.min(lowest, value), Infinity);
  }
}

/** Walks forward in time. Each period is judged by the forecast, which then learns from it only if it was as expected. */
export function expectCounts(
  samples: readonly Sample[],
  fit: FirstFit,
  { off, runs, every }: Calendar,
  deviations: number,
): Outlook {
  const { lasting, memory } = PACE[every];
  const forecast = new Forecast(fit, samples[0]!.at, every);
  const levelShifts = new Shifts();
  const shareShifts = new Map(Array.from(fit.shares.keys(), (season) => [season, new Shifts()]));
  /** The empty periods since the last rows, which are learned from only if they turn out to be no outage. */
  let gap = { periods: [] as [Sample, number][], expected: 0 };
  /** The last low periods, as shares of what was expected. It takes two passing periods to end a drop. */
  let drop = { ratios: [] as number[], passes: 0 };

  const expectations = samples.map((sample): Expectation => {
    const { at, rows, season, size, isClosed } = sample;
    const shifts = shareShifts.get(season)!;
    const run = runs.get(sample);
    const weightOf = (share: number): number => (run ? run.shareOf(share) : share) * size;
    const [level, share] = [forecast.levelAt(sample), forecast.shares.get(season)!];
    const weight = weightOf(share);
    const expected = level * weight;
    const isInDrop = drop.ratios.length >= 2;
    const recent = isInDrop ? level : forecast.recentLevel;
    const spread = forecast.spread * SPREAD_MARGIN;
    const high = limitOf(Math.max(level, recent) * weight, spread, deviations);
    if (off.has(sample)) return { expected: 0, low: 0, high: rows === 0 ? 0 : high, mayBeEmpty: true };

    // During a drop a period must be nearer to the normal level than to the dropped one.
    const midway = isInDrop ? expected * Math.min(0.8, Math.sqrt(median(drop.ratios))) : 0;
    const ownLow = Math.max(midway, limitOf(Math.min(level, recent) * weight, spread, -deviations));
    const beforeRise = Math.min(level, levelShifts.lowestAt(at)) * weightOf(Math.min(share, shifts.lowestAt(at)));
    const low = beforeRise < expected ? Math.min(ownLow, limitOf(beforeRise, spread, -deviations)) : ownLow;
    const mayBeEmpty = !fit.steady.has(groupOf(sample)) && gap.expected + expected < ROWS_THAT_MUST_COME && level > 0;
    const expectation = { expected, low: mayBeEmpty ? 0 : low, high, mayBeEmpty };
    if (rows === 0) {
      gap.periods.push([sample, weight]);
      gap.expected += expected;
      return expectation;
    }
    if (!isClosed) return expectation;
    if (gap.expected < ROWS_THAT_MUST_COME && !fit.steady.has(groupOf(sample)))
      for (const [empty, own] of gap.periods) forecast.learn(empty, own);
    gap = { periods: [], expected: 0 };

    if (isUnder(rows, low)) {
      drop = { ratios: [...drop.ratios.slice(-lasting), rows / expected], passes: 0 };
      return expectation;
    }
    if (!isInDrop || ++drop.passes === 2) drop = { ratios: [], passes: 0 };
    if (run) return expectation;
    if (isUnder(rows, ownLow) || isUnder(high, rows)) {
      const [byLevel, byShare] = [levelShifts.add(rows / expected, lasting), shifts.add(rows / expected, IN_A_ROW)];
      if (byLevel) {
        if (byLevel > 1) levelShifts.remember(level, at + RISE_MEMORIES * memory);
        forecast.shift(sample, byLevel);
        for (const each of shareShifts.values()) each.reset();
      } else if (byShare && sample.period.weekday !== undefined) {
        if (byShare > 1) shifts.remember(share, at + RISE_MEMORIES * memory);
        forecast.shares.set(season, share * byShare);
      }
      return expectation;
    }
    shifts.reset();
    // A quiet hour cannot show a rise, so only a period that speaks against one ends it.
    if (rows <= 1.1 * expected && expected > ROWS_THAT_MUST_COME) levelShifts.reset();
    if (drop.ratios.length === 0) forecast.learn(sample, weight);
    return expectation;
  });
  return { expectations, shares: forecast.shares, spread: forecast.spread };
}
