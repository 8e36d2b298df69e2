import type { Job } from "../job.ts";

export const NONE = -1;

/** Another column, as a model sees it. Its values are by slot: see `Features`. */
export interface Feature {
  column: number;
  /** A category's values are codes from 0. A number's are standardised. NaN marks a gap in either. */
  isCategory: boolean;
  values: Float64Array;
}

/** The predictors of the rows to fill and of a bounded sample of known rows. */
interface Features {
  list: Feature[];
  /** For each row of the table, its slot in the features' values, or `NONE`. */
  slots: Int32Array;
}

/** What the methods work from. Arrays are by row, and hold observed values only. */
export interface FillData {
  /** The target's values, or null when it is a category. */
  numbers: Float64Array | null;
  /** Equal texts of the target have equal codes, which count up in the order first seen. Empty unless asked for. */
  codes: Int32Array;
  /** The group of each row by the step's `by`, or `NONE` where a key is missing. */
  groups: Int32Array | null;
  /** Each row's place on the step's `orderBy`, or NaN. */
  order: Float64Array | null;
  features: Features | null;
}

/** Rows in rising order. */
export interface Task {
  known: Int32Array;
  wanted: Int32Array;
}

/** For each wanted row: a row whose cell it borrows, or else a computed number, or neither. */
export class Guesses {
  readonly donors: Int32Array;
  readonly numbers: Float64Array;
  /** Rows for which a model had no predictor to go by. */
  uninformed = 0;

  constructor(count: number) {
    this.donors = new Int32Array(count).fill(NONE);
    this.numbers = new Float64Array(count).fill(Number.NaN);
  }

  has(at: number): boolean {
    return this.donors[at] !== NONE || !Number.isNaN(this.numbers[at]!);
  }
}

/** `Options` are those of the fill step that the method reads. */
export type Method<Options = unknown> = (data: FillData, task: Task & Options, job: Job) => Guesses | Promise<Guesses>;
