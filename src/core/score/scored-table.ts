import { type AnyTable, isScored } from "../table/table.ts";
import type { NewArray } from "./array-pool.ts";
import { scorePatterns } from "./row-scores.ts";
import type { Weighting } from "./weighting.ts";

export interface ScoredTable<T extends AnyTable = AnyTable> {
  table: T;
  /** The context's, with no weight for a column that is dropped or added. */
  weighting: Weighting;
  /** The score of a row with each pattern. */
  scores: Float64Array;
}

/** Scores tables under one context. Tables that differ only in their remaining rows share their scores. */
export class Scorer {
  private readonly known: ScoredTable[];
  private readonly newArray: NewArray;

  /** `source` is the table before any step. */
  constructor(source: ScoredTable, newArray: NewArray) {
    this.known = [source];
    this.newArray = newArray;
  }

  score<T extends AnyTable>(table: T): ScoredTable<T> {
    const { patterns } = table.index;
    const alike = this.known.find(
      (each) => each.table.index.patterns === patterns && each.table.scoredColumns === table.scoredColumns,
    );
    if (alike) return { ...alike, table };
    const { weights, required } = this.known[0]!.weighting;
    const weighting = {
      weights: Float64Array.from(table.columns, (_, column) => (isScored(table, column) ? weights[column]! : 0)),
      required: Uint8Array.from(table.columns, (_, column) => (isScored(table, column) ? required[column]! : 0)),
    };
    const scored = { table, weighting, scores: scorePatterns(patterns, weighting, this.newArray) };
    this.known.push(scored);
    return scored;
  }
}
