import type { Every } from "../types.ts";
import { deviationsOf, FEW_ROWS } from "./counts.ts";
import type { FirstFit } from "./first-fit.ts";
import { PACE, type Sample } from "./samples.ts";

/** How much of an error goes into the share of its season, and how many periods the spread is averaged over. */
const SHARE_GAIN = 0.15;
const SPREAD_MEMORY = { first: 20, most: 100 };

/**
 * The expected count as a level, its trend and a share for each season (Holt-Winters smoothing). Low counts move it less,
 * since most of their error is chance.
 */
export class Forecast {
  readonly shares: Map<string, number>;
  spread: number;
  private level: number;
  private slope: number;
  /** A level with a short memory and no trend, which is nearer the truth when a trend has just turned. */
  private recent: number;
  private learnedAt: number;
  private learnedCount = 0;
  private readonly memory: number;

  constructor({ level, slope, shares, spread }: FirstFit, start: number, every: Every) {
    this.level = this.recent = level;
    this.slope = slope;
    this.shares = new Map(shares);
    this.spread = spread;
    this.learnedAt = start;
    this.memory = PACE[every].memory;
  }

  /** A trend is followed only so far, and a decline least, since it would in time explain any drop. */
  levelAt({ at }: Sample): number {
    return this.level * Math.exp(this.slope * Math.min(at - this.learnedAt, (this.slope > 0 ? 3 : 1) * this.memory));
  }

  get recentLevel(): number {
    return this.recent;
  }

  /** Takes in a passing period that had `weight` times the level's rows expected of it. */
  learn(sample: Sample, weight: number): void {
    const { rows, season } = sample;
    const level = this.levelAt(sample);
    const expected = level * weight;
    const errorFrom = (count: number): number => (rows - count) / (count + FEW_ROWS);
    const error = errorFrom(expected);
    const trust = expected / (expected + FEW_ROWS);
    // These gains match a straight line fitted to the last `memory` periods.
    this.level = level * (1 + (4 / (this.memory + 2)) * error);
    this.slope += (6 / this.memory / (this.memory + 1)) * error * trust ** 2;
    this.recent *= 1 + Math.min(0.6, 10 / this.memory) * errorFrom(this.recent * weight);
    if (sample.period.weekday !== undefined)
      this.shares.set(season, this.shares.get(season)! * (1 + SHARE_GAIN * error));

    const deviations = Math.min(4, Math.abs(deviationsOf(rows, expected, this.spread)));
    const variance = this.spread ** 2 + 1 / (expected + 1);
    const gain = trust ** 2 / Math.min(SPREAD_MEMORY.first + this.learnedCount++, SPREAD_MEMORY.most);
    this.spread = Math.sqrt(Math.max(0, this.spread ** 2 + gain * variance * (deviations ** 2 - 1)));
    this.learnedAt = sample.at;
  }

  /** Moves the level to `factor` times what was expected of this period. */
  shift(sample: Sample, factor: number): void {
    this.level = this.recent = this.levelAt(sample) * factor;
    this.learnedAt = sample.at;
  }
}
