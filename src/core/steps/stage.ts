import { columnMask, hasBit, type PatternTable } from "../gaps/patterns.ts";
import type { RowPatterns } from "../gaps/row-patterns.ts";
import type { Weighting } from "../recipe/contexts.ts";
import { scorePatterns } from "../score/row-scores.ts";
import type { GapIndex } from "../table.ts";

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
}

export const sourceStage = ({ patterns, rowPatterns }: GapIndex, weighting: Weighting): Stage => ({
  patterns,
  rowPatterns,
  counts: patterns.counts,
  columns: columnMask(patterns.columnCount, () => true),
  weighting,
  scores: scorePatterns(patterns, weighting),
});

export const hasColumn = (stage: Stage, column: number): boolean => hasBit(stage.columns, 0, 0, column);

export const hasRow = (stage: Stage, row: number): boolean => stage.counts[stage.rowPatterns.of(row)]! > 0;
