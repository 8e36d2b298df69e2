import { sum } from "../../collections.ts";
import { areSteady, deviationsOf, FEW_ROWS, median, typicalRatio } from "./counts.ts";
import { grouped, PACE, type Sample } from "./samples.ts";
import type { Every } from "../types.ts";

/** A season's share is first taken from this many of its periods. Later ones are judged before they count. */
const FIRST_OF_A_SEASON = 4;
const FIRST_FOR_SPREAD = 56;
const CALMEST_SPREAD = 0.12;
/** The first level needs this many rows, or chance would decide it. */
const FIRST_ROWS = 30;
/** The median distance from the centre of a normal distribution, less a quarter as the fit has seen these periods. */
const MEDIAN_DEVIATIONS = 0.5;

/** Where the forecast starts. A period is expected to have `level * share * size` rows. */
export interface FirstFit {
  level: number;
  /** The change in the level's logarithm per period. */
  slope: number;
  shares: Map<string, number>;
  /** The variation beyond chance, as a share of the expected count. */
  spread: number;
  /** The widest seasons whose counts hardly vary, so that none is never chance. */
  steady: Set<string>;
  /** For each period that was fitted, the level of the periods around it. */
  around: Map<Sample, number>;
}

const rowsOf = (samples: readonly Sample[]): number[] => samples.map(({ rows }) => rows);

/** Days share one group, since a few of each weekday are too few to tell steady counts from chance. */
export const groupOf = ({ period, seasons }: Sample): string => (period.hour === undefined ? "any" : seasons[0]!);

/** An empty period is fitted only where it may be chance. Elsewhere it is an outage. */
function withoutOutages(open: readonly Sample[]): { fitted: Sample[]; steady: Set<string> } {
  const [steady, sparse] = [new Set<string>(), new Set<string>()];
  const living = open.slice(0, open.findLastIndex(({ rows }) => rows > 0) + 1);
  for (const [group, all] of grouped(living, (sample) => [groupOf(sample)])) {
    const filled = all.filter(({ rows }) => rows > 0).slice(0, FIRST_FOR_SPREAD);
    if (areSteady(rowsOf(all.filter(({ at }) => at <= (filled.at(-1)?.at ?? -1))))) steady.add(group);
    else if (median(rowsOf(filled), 0) <= FEW_ROWS) sparse.add(group);
  }
  return { fitted: living.filter((sample) => sample.rows > 0 || sparse.has(groupOf(sample))), steady };
}

function levelOf(samples: readonly Sample[], shares: ReadonlyMap<string, number>): number {
  return typicalRatio(
    rowsOf(samples),
    samples.map(({ season, size }) => (shares.get(season) ?? 1) * size),
  );
}

/** The level of the cycle around each period. Hours share one for each day, which is faster and as good. */
function levelsAround(
  fitted: readonly Sample[],
  shares: ReadonlyMap<string, number>,
  cycle: number,
): Map<Sample, number> {
  const levels = new Map<Sample, number>();
  const stride = Math.ceil(cycle / 7);
  for (let at = 0; at < fitted.length; at += stride) {
    const from = Math.max(0, Math.min(at - ((cycle - stride) >> 1), fitted.length - cycle));
    const level = levelOf(fitted.slice(from, from + cycle), shares);
    for (const sample of fitted.slice(at, at + stride)) levels.set(sample, level);
  }
  return levels;
}

/** A season has the share of the next wider one, or its `earlier` one, until two of its periods agree on another. */
function sharesOf(
  firsts: readonly Sample[],
  around: ReadonlyMap<Sample, number>,
  earlier: ReadonlyMap<string, number> | undefined,
  all: readonly Sample[],
): Map<string, number> {
  const shares = new Map<string, number>();
  const members = grouped(firsts, ({ seasons }) => seasons);
  for (const { seasons } of all)
    seasons.forEach((season, depth) => {
      if (shares.has(season)) return;
      const own = members.get(season) ?? [];
      const prior = earlier?.get(season) ?? shares.get(seasons[depth - 1]!) ?? 1;
      const expected = own.map((sample) => around.get(sample)! * sample.size);
      shares.set(season, own.length === 0 ? prior : typicalRatio(rowsOf(own), expected, prior));
    });
  return shares;
}

/** The least spread under which the periods lie as near to their expected counts as a normal distribution would. */
function spreadOf(samples: readonly Sample[], expected: (sample: Sample) => number): number {
  const distance = (spread: number): number =>
    median(
      samples.map((sample) => Math.abs(deviationsOf(sample.rows, expected(sample), spread))),
      0,
    );
  let spread = 0.02;
  while (spread < 1 && distance(spread) > MEDIAN_DEVIATIONS) spread *= 1.15;
  return spread;
}

/**
 * Fits the first periods of a feed with medians, since they have no past to be judged by. Shares are measured against the
 * level nearby, and the level on very few periods, so a drop soon after the start is not taken for the normal state.
 */
export function firstFit(
  samples: readonly Sample[],
  leftOut: ReadonlySet<Sample>,
  every: Every,
  earlier?: FirstFit,
): FirstFit {
  const { cycle, lasting } = PACE[every];
  const { fitted, steady } = withoutOutages(samples.filter((sample) => sample.isClosed && !leftOut.has(sample)));
  const firsts = [...grouped(fitted, ({ season }) => [season]).values()].flatMap((own) =>
    own[0]!.period.weekday === undefined ? [] : own.slice(0, FIRST_OF_A_SEASON),
  );
  const rough = sharesOf(firsts, levelsAround(fitted, earlier?.shares ?? new Map(), cycle), earlier?.shares, samples);
  const around = levelsAround(fitted, rough, cycle);
  const shares = sharesOf(firsts, around, earlier?.shares, samples);

  // Three steps between cycles, of which a sudden drop is only one.
  const marks = [0.5, 1.5, 2.5, 3.5].flatMap((cycles) => fitted[Math.floor(cycles * cycle)] ?? []);
  const steps = marks
    .slice(1)
    .map((mark, at) => Math.log(around.get(mark)! / around.get(marks[at]!)!) / (mark.at - marks[at]!.at));
  const isBusy = marks.every((mark) => around.get(mark)! > 2 * FEW_ROWS);
  const slope = isBusy && steps.length === 3 ? Math.max(0, Math.min(...steps)) : 0;

  let count = Math.max(5, lasting);
  while (count < fitted.length && sum(rowsOf(fitted.slice(0, count))) < FIRST_ROWS) count *= 2;
  const expected = (sample: Sample): number => around.get(sample)! * shares.get(sample.season)! * sample.size;
  // Outages on every other day look like noise, so a calm start limits what the later periods can claim.
  const spread = Math.min(
    spreadOf(fitted.slice(0, Math.max(FIRST_FOR_SPREAD, 2 * cycle)), expected),
    CALMEST_SPREAD + 2 * spreadOf(fitted.slice(0, 2 * cycle), expected),
  );
  return {
    level: levelOf(fitted.slice(0, count), shares) * Math.exp((-slope * count) / 2) || 0,
    slope,
    shares,
    spread: earlier && fitted.length < FIRST_FOR_SPREAD ? Math.max(spread, earlier.spread) : spread,
    steady: earlier && fitted.length < cycle ? earlier.steady : steady,
    around,
  };
}
