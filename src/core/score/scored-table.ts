import type { Context } from "../recipe/schema.ts";
import type { AnyTable } from "../table/table.ts";
import type { NewArray } from "./array-pool.ts";
import { scorePatterns } from "./row-scores.ts";
import type { Weighting } from "./weighting.ts";
import { weightsAfterSteps } from "./weights-after-steps.ts";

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
  private readonly context: Context | undefined;

  /** `source` is the table before any step. */
  constructor(source: ScoredTable, newArray: NewArray, context?: Context) {
    this.context = context;
    this.known = [source];
    this.newArray = newArray;
  }

  score<T extends AnyTable>(table: T): ScoredTable<T> {
    const { patterns } = table.index;
    const alike = this.known.find(
      ({ table: other }) =>
        other.index.patterns === patterns &&
        other.scoredColumns === table.scoredColumns &&
        other.columns === table.columns,
    );
    if (alike) return { ...alike, table };
    const weighting = weightsAfterSteps(table, this.known[0]!.weighting, this.context);
    const scored = { table, weighting, scores: scorePatterns(patterns, weighting, this.newArray) };
    this.known.push(scored);
    return scored;
  }
}
