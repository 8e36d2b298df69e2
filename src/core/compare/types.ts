import type { PatternTable } from "../gaps/patterns.ts";
import type { ValueCount } from "../profile/types.ts";
import type { ColumnType } from "../values/types.ts";

export interface OldAndNew<T> {
  old: T;
  new: T;
}

export const bothSides = <T, U>(pair: OldAndNew<T>, make: (side: T) => U): OldAndNew<U> => ({
  old: make(pair.old),
  new: make(pair.new),
});

/** The respects in which a value can be written in several ways. `kind` tells numbers, dates and text apart. */
export type Facet =
  | "kind"
  | "fraction"
  | "dateLayout"
  | "dateOrder"
  | "decimalMark"
  | "thousandsMark"
  | "unit"
  | "zeros"
  | "letterCase"
  | "shape";

/** One way of writing, how many of the sampled cells have it, and the commonest of them. */
export interface Format {
  format: string;
  count: number;
  example: string;
}

export interface NumberDigest {
  /** The sampled numbers in rising order, and how many cells hold each. */
  values: Float64Array;
  counts: Float64Array;
  /** The numbers only rise, or only fall, from the first row to the last. */
  isOrdered: boolean;
}

/** What a column holds. It is of all its cells if `counts` is set, and else of a random sample. */
export interface ValueDigest {
  /** Each value, the commonest first. Null when there are too many. */
  counts: ValueCount[] | null;
  /** The few commonest. */
  top: ValueCount[];
  formats: Partial<Record<Facet, Format[]>>;
  numbers: NumberDigest | null;
}

export interface ColumnDigest {
  name: string;
  type: ColumnType;
  /** False for a column that the recipe expects and the file lacks. */
  isInFile: boolean;
  applicable: number;
  missing: number;
  invalid: number;
  /** Null in a summary, and for the column of file names. */
  values: ValueDigest | null;
}

/** All that a comparison needs of one delivery, before any step. It holds no weights, and can cross to a worker. */
export interface Digest {
  rows: number;
  isSummary: boolean;
  /** It is a summary that was counted under other rules than the recipe has. */
  hasOtherRules: boolean;
  columns: ColumnDigest[];
  patterns: PatternTable;
}

type FindingKind =
  "row-count" | "missing" | "invalid" | "type" | "format" | "new-values" | "lost-values" | "distribution";

/** A few pairs of bars. Shares run from 0 to 1. */
export interface FindingChart {
  unit: "share" | "rows";
  bars: ({ label: string } & OldAndNew<number>)[];
}

export interface Finding {
  kind: FindingKind;
  /** Null for `row-count`. */
  column: string | null;
  message: string;
  /** About the share of the rows that it concerns. Findings are sorted by it. */
  size: number;
  chart: FindingChart;
}

export interface Contribution {
  column: string;
  change: number;
}

export interface ScoreChange {
  /** Null for a delivery without rows. */
  score: OldAndNew<number | null>;
  /** The largest first. They add up to the change of score, and a column with no part in it is left out. */
  contributions: Contribution[];
}

/** What does not depend on the weights. */
export interface Differences {
  rows: OldAndNew<number>;
  /** `renamed` pairs a removed column with the added one that it is likely to be. */
  columns: { added: string[]; removed: string[]; renamed: OldAndNew<string>[] };
  findings: Finding[];
  /** Sentences that say what could not be compared. */
  leftOut: string[];
}

export interface Comparison extends Differences, ScoreChange {
  context: string;
  verdict: string;
}

/** What matching the rows by a key has found. */
export interface KeyedRows {
  key: string[];
  counts: Record<"added" | "removed" | "changed" | "unchanged", number>;
  /** The other shared columns, each with the number of rows in which it changed. */
  columns: { column: string; changed: number }[];
}
