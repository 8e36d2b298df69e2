import type { InferredReading } from "../values/infer-reading.ts";

export interface ValueCount {
  value: string;
  count: number;
}

/** From `from` up to `to`. The last bin of a histogram holds `to` as well. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** The figures of a number column, or of a date column in milliseconds. One NaN makes all but the quartiles NaN. */
export interface Range {
  sum: number;
  mean: number;
  min: number;
  max: number;
  quartiles: [number, number, number] | null;
  histogram: Bin[];
  /** For dates: some are not at midnight. */
  hasTime: boolean;
}

export interface ColumnProfile {
  reading: InferredReading;
  /** The number of present cells. */
  count: number;
  distinct: number;
  /** The column has too many distinct values to count each, so distinct, quartiles, histogram and top are estimates. */
  isEstimated: boolean;
  nans: number;
  /** Present cells that do not fit the type. They are left out of `range`. */
  misfits: number;
  topMisfits: ValueCount[];
  range: Range | null;
  top: ValueCount[];
  suspects: ValueCount[];
}
