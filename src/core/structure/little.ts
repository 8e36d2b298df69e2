// oxlint-disable-next-line typescript/triple-slash-reference -- an import cannot bring in a module's declaration
/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import { Matrix } from "ml-matrix";
import type { Job } from "../job.ts";
import { blocksOf, fitNormal, invert } from "../stats/normal.ts";

const MOST_ITERATIONS = 200;
const SETTLED = 1e-5;
/** Keeps the covariance invertible when one column is a sum of others. */
const RIDGE = 1e-8;

export interface LittleResult {
  statistic: number;
  df: number;
  p: number;
}

/** The test does not depend on scale, and the iteration settles evenly on standardised columns. */
function standardised(rows: readonly number[][]): number[][] {
  const scales = rows[0]!.map((_, column) => {
    const values = rows.map((row) => row[column]!).filter((value) => !Number.isNaN(value));
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return { mean, spread: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) };
  });
  return rows.map((row) => row.map((value, column) => (value - scales[column]!.mean) / scales[column]!.spread));
}

/** Little's test of whether values are missing completely at random. NaN marks a gap; every column must vary. */
export async function littlesTest(sample: readonly number[][], job: Job): Promise<LittleResult | null> {
  const width = sample[0]!.length;
  const blocks = blocksOf(standardised(sample));
  const df = blocks.reduce((sum, { seen }) => sum + seen.length, 0) - width;
  if (df < 1) return null;

  const pause = (done: number): Promise<void> => job.checkpoint({ task: "Running Little's test", done });
  const fit = await fitNormal(blocks, { ridge: RIDGE, mostIterations: MOST_ITERATIONS, settled: SETTLED, pause });

  let statistic = 0;
  for (const { seen, rows } of blocks) {
    const shift = Matrix.columnVector(
      seen.map((column) => rows.reduce((sum, row) => sum + row[column]!, 0) / rows.length - fit.mean[column]!),
    );
    statistic +=
      rows.length *
      shift
        .transpose()
        .mmul(invert(fit.covariance.selection(seen, seen), RIDGE))
        .mmul(shift)
        .get(0, 0);
  }
  return Number.isFinite(statistic) ? { statistic, df, p: Math.max(0, 1 - jStat.chisquare.cdf(statistic, df)) } : null;
}
