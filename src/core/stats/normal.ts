import { CholeskyDecomposition, Matrix } from "ml-matrix";

/** Rows that lack the same columns. NaN marks a gap. */
export interface Block {
  seen: number[];
  unseen: number[];
  rows: number[][];
}

/** A normal distribution of several columns. */
export interface Normal {
  mean: number[];
  covariance: Matrix;
}

export interface FitOptions {
  /** Added to each variance before inverting. */
  ridge: number;
  mostIterations: number;
  /** The change of every parameter under which the fit is done. */
  settled: number;
  pause(done: number): Promise<void>;
}

const PAUSE_ROWS = 2000;

export function invert(matrix: Matrix, ridge = 0): Matrix {
  const symmetric = Matrix.add(matrix, matrix.transpose()).mul(0.5).add(Matrix.eye(matrix.rows).mul(ridge));
  return new CholeskyDecomposition(symmetric).solve(Matrix.eye(matrix.rows));
}

export function blocksOf(rows: readonly number[][]): Block[] {
  const blocks = new Map<string, Block>();
  for (const row of rows) {
    const unseen = [...row.keys()].filter((column) => Number.isNaN(row[column]));
    if (unseen.length === row.length) continue;
    const key = unseen.join();
    if (!blocks.has(key))
      blocks.set(key, { unseen, seen: [...row.keys()].filter((column) => !unseen.includes(column)), rows: [] });
    blocks.get(key)!.rows.push(row);
  }
  return [...blocks.values()];
}

/**
 * The regression of each unseen column on the seen ones, and the covariance that it leaves. Through the precision,
 * only a matrix as small as the gaps is inverted.
 */
export function conditional(
  precision: Matrix,
  { seen, unseen }: Pick<Block, "seen" | "unseen">,
): { slopes: number[][]; doubt: number[][] } {
  if (unseen.length === 0) return { slopes: [], doubt: [] };
  const doubt = invert(precision.selection(unseen, unseen));
  const slopes =
    seen.length === 0 ? unseen.map(() => []) : doubt.mmul(precision.selection(unseen, seen)).neg().to2DArray();
  return { slopes, doubt: doubt.to2DArray() };
}

export function expected(
  row: readonly number[],
  column: number,
  slopes: readonly number[],
  seen: readonly number[],
  mean: readonly number[],
): number {
  let value = mean[column]!;
  for (let at = 0; at < seen.length; at++) value += slopes[at]! * (row[seen[at]!]! - mean[seen[at]!]!);
  return value;
}

/** One step of expectation-maximisation. */
async function improve(
  blocks: readonly Block[],
  { mean, covariance }: Normal,
  ridge: number,
  pause: () => Promise<void>,
): Promise<Normal> {
  const width = mean.length;
  const precision = invert(covariance, ridge);
  const sums = new Float64Array(width);
  const products = new Float64Array(width * width);
  const whole = new Float64Array(width);
  let count = 0;
  for (const block of blocks) {
    const { seen, unseen, rows } = block;
    const { slopes, doubt } = conditional(precision, block);
    unseen.forEach((a, i) => unseen.forEach((b, j) => (products[a * width + b]! += rows.length * doubt[i]![j]!)));
    for (const row of rows) {
      whole.set(row);
      unseen.forEach((gap, i) => (whole[gap] = expected(row, gap, slopes[i]!, seen, mean)));
      for (let a = 0; a < width; a++) {
        sums[a]! += whole[a]!;
        for (let b = a; b < width; b++) products[a * width + b]! += whole[a]! * whole[b]!;
      }
      if (++count % PAUSE_ROWS === 0) await pause();
    }
    if (unseen.length > 2) await pause();
  }
  const next = Array.from(sums, (sum) => sum / count);
  return {
    mean: next,
    covariance: new Matrix(
      next.map((a, i) => next.map((b, j) => products[Math.min(i, j) * width + Math.max(i, j)]! / count - a * b)),
    ),
  };
}

/** The most likely normal distribution of rows with gaps. The columns should be of about unit scale. */
export async function fitNormal(
  blocks: readonly Block[],
  { ridge, mostIterations, settled, pause }: FitOptions,
): Promise<Normal> {
  const width = blocks[0]!.rows[0]!.length;
  const iterations = blocks.some(({ unseen }) => unseen.length > 0) ? mostIterations : 1;
  let fit: Normal = { mean: Array.from({ length: width }, () => 0), covariance: Matrix.eye(width) };
  for (let iteration = 0, change = Infinity; iteration < iterations && change > settled; iteration++) {
    const next = await improve(blocks, fit, ridge, () => pause(iteration / iterations));
    change = Math.max(
      Matrix.sub(next.covariance, fit.covariance).abs().max(),
      ...next.mean.map((mean, column) => Math.abs(mean - fit.mean[column]!)),
    );
    fit = next;
  }
  return fit;
}
