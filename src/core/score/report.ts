import type { ColumnGaps } from "../gaps/completeness.ts";
import type { ReadInfo } from "../read-settings.ts";
import { binStart, type Distribution, type Spread } from "./statistics.ts";

interface ScoredColumn extends ColumnGaps {
  name: string;
  weight: number;
  required: boolean;
  markers: readonly string[];
  /** Present cells that break an error-level rule. */
  invalid: number;
  gain: number | null;
}

/** A table's scores as `lacuna score` prints them, whichever engine found them. */
export interface ScoreReport {
  rows: number;
  read: ReadInfo;
  context: string;
  completeCells: number | null;
  completeRows: number | null;
  score: Spread & Pick<Distribution, "mean" | "perfect"> & { histogram: { from: number; count: number }[] };
  columns: ScoredColumn[];
}

export const listedBins = (histogram: readonly number[]): ScoreReport["score"]["histogram"] =>
  histogram.map((count, bin) => ({ from: binStart(bin), count }));

export const scoreFigures = ({ mean, perfect, histogram }: Distribution, spread: Spread): ScoreReport["score"] => ({
  mean,
  ...spread,
  perfect,
  histogram: listedBins(histogram),
});
