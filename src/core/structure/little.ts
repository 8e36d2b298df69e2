// oxlint-disable-next-line typescript/triple-slash-reference -- an import cannot bring in a module's declaration
/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Job } from "../job.ts";

const MOST_ITERATIONS = 200;
const SETTLED = 1e-5;
/** Keeps the covariance invertible when one column is a sum of others. */
const RIDGE = 1e-8;

export interface LittleResult {
  statistic: number;
  df: number;
  p: number;
}

/** Rows that lack the same columns. */
interface Block {
  seen: number[];
  unseen: number[];
  rows: number[][];
}

function invert(matrix: Matrix): Matrix {
  const symmetric = Matrix.add(matrix, matrix.transpose()).mul(0.5).add(Matrix.eye(matrix.rows).mul(RIDGE));
  return new CholeskyDecomposition(symmetric).solve(Matrix.eye(matrix.rows));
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

function blocksOf(rows: readonly number[][]): Block[] {
  const blocks = new Map<string, Block>();
  for (const row of rows) {
    const unseen = [...row.keys()].filter((column) => Number.isNaN(row[column]));
    if (unseen.length === row.length) continue;
    if (!blocks.has(unseen.join()))
      blocks.set(unseen.join(), {
        unseen,
        seen: [...row.keys()].filter((column) => !unseen.includes(column)),
        rows: [],
      });
    blocks.get(unseen.join())!.rows.push(row);
  }
  return [...blocks.values()];
}

/** One step of expectation-maximisation for a normal distribution. Through the precision, only gaps' blocks are inverted. */
function improve(blocks: readonly Block[], mean: number[], covariance: Matrix): { mean: number[]; covariance: Matrix } {
  const width = mean.length;
  const precision = invert(covariance);
  const precisions = precision.to2DArray();
  const sums = new Float64Array(width);
  const products = new Float64Array(width * width);
  let count = 0;
  for (const { seen, unseen, rows } of blocks) {
    const doubt = unseen.length > 0 ? invert(precision.selection(unseen, unseen)).to2DArray() : [];
    unseen.forEach((a, i) => unseen.forEach((b, j) => (products[a * width + b]! += rows.length * doubt[i]![j]!)));
    for (const row of rows) {
      const whole = row.slice();
      const pulls = unseen.map((gap) =>
        seen.reduce((sum, column) => sum + precisions[gap]![column]! * (row[column]! - mean[column]!), 0),
      );
      unseen.forEach(
        (gap, i) => (whole[gap] = mean[gap]! - pulls.reduce((sum, pull, j) => sum + doubt[i]![j]! * pull, 0)),
      );
      for (let a = 0; a < width; a++) {
        sums[a]! += whole[a]!;
        for (let b = 0; b < width; b++) products[a * width + b]! += whole[a]! * whole[b]!;
      }
    }
    count += rows.length;
  }
  const next = Array.from(sums, (sum) => sum / count);
  return {
    mean: next,
    covariance: new Matrix(next.map((a, i) => next.map((b, j) => products[i * width + j]! / count - a * b))),
  };
}

/** Little's test of whether values are missing completely at random. NaN marks a gap; every column must vary. */
export async function littlesTest(sample: readonly number[][], job: Job): Promise<LittleResult | null> {
  const width = sample[0]!.length;
  const blocks = blocksOf(standardised(sample));
  const df = blocks.reduce((sum, { seen }) => sum + seen.length, 0) - width;
  if (df < 1) return null;

  let fit = { mean: Array.from({ length: width }, () => 0), covariance: Matrix.eye(width) };
  for (let iteration = 0, change = Infinity; iteration < MOST_ITERATIONS && change > SETTLED; iteration++) {
    const next = improve(blocks, fit.mean, fit.covariance);
    change = Math.max(
      Matrix.sub(next.covariance, fit.covariance).abs().max(),
      ...next.mean.map((mean, column) => Math.abs(mean - fit.mean[column]!)),
    );
    fit = next;
    await job.checkpoint({
      task: "Running Little's test",
      done: Math.min(1, Math.max(0, Math.log(change) / Math.log(SETTLED))),
    });
  }

  let statistic = 0;
  for (const { seen, rows } of blocks) {
    const shift = Matrix.columnVector(
      seen.map((column) => rows.reduce((sum, row) => sum + row[column]!, 0) / rows.length - fit.mean[column]!),
    );
    statistic +=
      rows.length *
      shift
        .transpose()
        .mmul(invert(fit.covariance.selection(seen, seen)))
        .mmul(shift)
        .get(0, 0);
  }
  return Number.isFinite(statistic) ? { statistic, df, p: Math.max(0, 1 - jStat.chisquare.cdf(statistic, df)) } : null;
}
