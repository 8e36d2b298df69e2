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

const PAUSE_ROWS = 256;

export function invert(matrix: Matrix, ridge = 0): Matrix {
  const symmetric = Matrix.add(matrix, matrix.transpose()).mul(0.5).add(Matrix.eye(matrix.rows).mul(ridge));
  return new CholeskyDecomposition(symmetric).solve(Matrix.eye(matrix.rows));
}

export function gapsOf(row: readonly number[]): number[] {
  const gaps = [];
  for (let column = 0; column < row.length; column++) if (Number.isNaN(row[column])) gaps.push(column);
  return gaps;
}

export function blocksOf(rows: readonly number[][]): Block[] {
  const blocks = new Map<string, Block>();
  for (const row of rows) {
    const unseen = gapsOf(row);
    if (unseen.length === row.length) continue;
    const key = unseen.join();
    if (!blocks.has(key))
      blocks.set(key, {
        unseen,
        seen: row.map((_, column) => column).filter((column) => !Number.isNaN(row[column])),
        rows: [],
      });
    blocks.get(key)!.rows.push(row);
  }
  return [...blocks.values()];
}

/** A normal distribution by the inverse of its covariance, through which only a matrix as small as a row's gaps is inverted. */
export interface Precision {
  mean: number[];
  inverse: number[][];
}

export const precisionOf = ({ mean, covariance }: Normal, ridge: number): Precision => ({
  mean,
  inverse: invert(covariance, ridge).to2DArray(),
});

/**
 * The covariance of the unseen columns once the others are known, row after row. It is inverted in place, by Gauss-Jordan
 * elimination: a fit needs thousands of these, and a `Matrix` for each costs far more than the arithmetic.
 */
export function doubtOf({ inverse }: Precision, unseen: readonly number[]): number[] {
  const size = unseen.length;
  const cells: number[] = [];
  for (const a of unseen) for (const b of unseen) cells.push(inverse[a]![b]!);
  for (let pivot = 0; pivot < size; pivot++) {
    const [own, scale] = [pivot * size, 1 / cells[pivot * size + pivot]!];
    cells[own + pivot] = 1;
    for (let at = 0; at < size; at++) cells[own + at]! *= scale;
    for (let other = 0; other < cells.length; other += size) {
      if (other === own) continue;
      const factor = cells[other + pivot]!;
      cells[other + pivot] = 0;
      for (let at = 0; at < size; at++) cells[other + at]! -= factor * cells[own + at]!;
    }
  }
  return cells;
}

/** The expected value of each unseen column of a row. */
export function expected(
  { mean, inverse }: Precision,
  row: readonly number[],
  { seen, unseen }: Omit<Block, "rows">,
  doubt: readonly number[],
): number[] {
  const values = unseen.map((gap) => mean[gap]!);
  for (let j = 0; j < unseen.length; j++) {
    const weights = inverse[unseen[j]!]!;
    let pull = 0;
    for (let at = 0; at < seen.length; at++) pull += weights[seen[at]!]! * (row[seen[at]!]! - mean[seen[at]!]!);
    for (let i = 0; i < unseen.length; i++) values[i]! -= doubt[j * unseen.length + i]! * pull;
  }
  return values;
}

/** Sums over rows. The sum of the products of two columns is `halves` at (a, b) plus `halves` at (b, a). */
interface Moments {
  count: number;
  sums: Float64Array;
  halves: Float64Array;
}

/** What the seen cells add, which is the same in every iteration. */
function seenMoments(blocks: readonly Block[], width: number): Moments {
  const [sums, halves] = [new Float64Array(width), new Float64Array(width * width)];
  for (const { seen, rows } of blocks) {
    for (const row of rows) {
      for (let i = 0; i < seen.length; i++) {
        const a = seen[i]!;
        const value = row[a]!;
        if (value === 0) continue;
        sums[a]! += value;
        halves[a * width + a]! += (value * value) / 2;
        for (let j = 0; j < i; j++) halves[a * width + seen[j]!]! += value * row[seen[j]!]!;
      }
    }
  }
  return { count: blocks.reduce((sum, { rows }) => sum + rows.length, 0), sums, halves };
}

/** Adds what one row's gaps are expected to hold. */
function addGaps({ sums, halves }: Moments, precision: Precision, row: number[], block: Block, doubt: number[]): void {
  const { seen, unseen } = block;
  const values = expected(precision, row, block, doubt);
  for (let i = 0; i < unseen.length; i++) {
    const start = unseen[i]! * row.length;
    const value = values[i]!;
    sums[unseen[i]!]! += value;
    for (let j = 0; j < seen.length; j++) halves[start + seen[j]!]! += value * row[seen[j]!]!;
    for (let j = 0; j < unseen.length; j++)
      halves[start + unseen[j]!]! += (value * values[j]! + doubt[i * unseen.length + j]!) / 2;
  }
}

/** One step of expectation-maximisation. */
async function improve(
  blocks: readonly Block[],
  seen: Moments,
  precision: Precision,
  pause: () => Promise<void>,
): Promise<Normal> {
  const moments = { count: seen.count, sums: seen.sums.slice(), halves: seen.halves.slice() };
  const { count, sums, halves } = moments;
  let done = 0;
  for (const block of blocks) {
    if (block.unseen.length === 0) continue;
    const doubt = doubtOf(precision, block.unseen);
    for (const row of block.rows) {
      addGaps(moments, precision, row, block, doubt);
      if (++done % PAUSE_ROWS === 0) await pause();
    }
  }
  await pause();
  const mean = Array.from(sums, (sum) => sum / count);
  const product = (a: number, b: number): number => halves[a * mean.length + b]! + halves[b * mean.length + a]!;
  return { mean, covariance: new Matrix(mean.map((a, i) => mean.map((b, j) => product(i, j) / count - a * b))) };
}

/** The most likely normal distribution of rows with gaps. The columns should be of about unit scale. */
export async function fitNormal(
  blocks: readonly Block[],
  { ridge, mostIterations, settled, pause }: FitOptions,
): Promise<Normal> {
  const width = blocks[0]!.rows[0]!.length;
  const iterations = blocks.some(({ unseen }) => unseen.length > 0) ? mostIterations : 1;
  const seen = seenMoments(blocks, width);
  let fit: Normal = { mean: Array.from({ length: width }, () => 0), covariance: Matrix.eye(width) };
  for (let iteration = 0, change = Infinity; iteration < iterations && change > settled; iteration++) {
    const next = await improve(blocks, seen, precisionOf(fit, ridge), () => pause(iteration / iterations));
    change = Math.max(
      Matrix.sub(next.covariance, fit.covariance).abs().max(),
      ...next.mean.map((mean, column) => Math.abs(mean - fit.mean[column]!)),
    );
    fit = next;
  }
  return fit;
}
