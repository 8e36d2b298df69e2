import { isUnder } from "../../score/row-scores.ts";
import type { Every } from "../types.ts";
import { expectCounts, type Calendar, type Outlook } from "./expect-counts.ts";
import { firstFit, type FirstFit } from "./first-fit.ts";
import { type MonthlyRun, monthlyRuns } from "./monthly-runs.ts";
import { PACE, type Sample } from "./samples.ts";

const MOST_FITS = 3;
/** The first fit rests on about this many cycles. */
const FIRST_CYCLES = 8;

/** What a new level takes over from the periods before it. */
export interface Earlier extends FirstFit {
  runs: MonthlyRun[];
}

/** Fits the model and judges with it. Early periods that turn out too low have shaped that fit, so it is made again without them. */
export function fitModel(
  samples: readonly Sample[],
  { off, every }: { off: ReadonlySet<Sample>; every: Every },
  deviations: number,
  earlier?: Earlier,
): { fit: FirstFit; calendar: Calendar; outlook: Outlook } {
  const leftOut = new Set(off);
  const early = samples.slice(0, FIRST_CYCLES * PACE[every].cycle);
  for (let fits = 1; ; fits++) {
    const fit = firstFit(samples, leftOut, every, earlier);
    const calendar = { off, runs: monthlyRuns(samples, fit, every, earlier?.runs), every };
    const outlook = expectCounts(samples, fit, calendar, deviations);
    const isLow = (sample: Sample, at: number): boolean =>
      sample.isClosed && sample.rows > 0 && !leftOut.has(sample) && isUnder(sample.rows, outlook.expectations[at]!.low);
    if (fits === MOST_FITS || !early.some(isLow)) return { fit, calendar, outlook };
    for (const sample of samples.filter(isLow)) leftOut.add(sample);
  }
}
