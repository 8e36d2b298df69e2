import type { FillMethod } from "../fill/method-names.ts";
import { columnMask, hasBit, type PatternTable } from "../gaps/patterns.ts";
import type { RowPatterns } from "../gaps/row-patterns.ts";
import type { Weighting } from "../recipe/contexts.ts";
import { freshArray } from "../score/array-pool.ts";
import { scorePatterns } from "../score/row-scores.ts";
import { firstWhere } from "../search.ts";
import type { GapIndex } from "../table.ts";

/** What one fill step wrote. */
export interface FilledCells {
  /** Null for a column that the step adds, which is exported and not scored. */
  column: number | null;
  name: string;
  /** In rising order. */
  rows: Int32Array;
  values: readonly (string | null)[];
  /** One for each cell, or one for all. */
  methods: readonly FillMethod[];
  /** False when the value itself counts as missing. */
  closesGaps: boolean;
}

/**
 * The table as some steps have left it: an overlay that shares all it can with the stage before. Rows with one
 * pattern share their fate, so dropping rows is a change of counts.
 */
export interface Stage {
  readonly patterns: PatternTable;
  readonly rowPatterns: RowPatterns;
  /** The remaining rows of each pattern: all of them, or 0 once a step has dropped them. */
  readonly counts: Float64Array;
  /** A bit for each remaining column. */
  readonly columns: Uint32Array;
  readonly weighting: Weighting;
  readonly scores: Float64Array;
  readonly fills: readonly FilledCells[];
  /** For each pattern that a fill has added, the one that it was split from. */
  readonly parents: readonly number[];
}

export const sourceStage = (
  { patterns, rowPatterns }: GapIndex,
  weighting: Weighting,
  newArray = freshArray,
): Stage => ({
  patterns,
  rowPatterns,
  counts: patterns.counts,
  columns: columnMask(patterns.columnCount, () => true),
  weighting,
  scores: scorePatterns(patterns, weighting, newArray),
  fills: [],
  parents: [],
});

export const hasColumn = (stage: Stage, column: number): boolean => hasBit(stage.columns, 0, 0, column);

export const hasRow = (stage: Stage, row: number): boolean => stage.counts[stage.rowPatterns.of(row)]! > 0;

/** A value for each pattern of an earlier stage, extended to the patterns that fills have since split off. */
export function inherited(values: Float64Array, { patterns, parents }: Stage): Float64Array {
  if (values.length === patterns.size) return values;
  const all = new Float64Array(patterns.size);
  all.set(values);
  const firstSplit = patterns.size - parents.length;
  for (let pattern = values.length; pattern < all.length; pattern++)
    all[pattern] = all[parents[pattern - firstSplit]!]!;
  return all;
}

/** Where a row stands among the filled cells, or -1. */
function placeAmong({ rows }: FilledCells, row: number): number {
  const place = firstWhere(rows.length, (at) => rows[at]! >= row);
  return rows[place] === row ? place : -1;
}

/** What these fills of one column leave in a row: the last one's value, or undefined when none touches it. */
export function filledValue(fills: readonly FilledCells[], row: number): string | null | undefined {
  for (let at = fills.length - 1; at >= 0; at--) {
    const place = placeAmong(fills[at]!, row);
    if (place >= 0) return fills[at]!.values[place];
  }
  return undefined;
}
