import { sumOf } from "../gaps/completeness.ts";
import { listMissing, type PatternTable } from "../gaps/patterns.ts";
import type { Job } from "../job.ts";
import { gappyColumns } from "./combinations.ts";

/** The work grows with the square of the columns. Those with the most gaps are taken. */
export const MOST_CORRELATED = 250;
const PAUSE_PATTERNS = 2048;

/** Pearson's r of two columns' missing indicators. `a` stands before `b` in the file. */
export interface Correlation {
  a: number;
  b: number;
  r: number;
  /** Rows that lack both. */
  both: number;
}

/** Every pair of columns that are missing in some rows and not in others, and how many such columns there are. */
export async function correlations(
  patterns: PatternTable,
  job: Job,
): Promise<{ pairs: Correlation[]; varying: number }> {
  const rows = sumOf(patterns.counts);
  const varying = gappyColumns(patterns).filter(({ missing }) => missing < rows);
  const chosen = varying.slice(0, MOST_CORRELATED).toSorted((a, b) => a.column - b.column);
  const places = new Int32Array(patterns.columnCount).fill(-1);
  chosen.forEach(({ column }, place) => (places[column] = place));

  const width = chosen.length;
  const together = new Float64Array(width * width);
  const found = new Int32Array(patterns.columnCount);
  for (let pattern = 0; pattern < patterns.size; pattern++) {
    const listed = listMissing(patterns, pattern, found);
    const count = patterns.counts[pattern]!;
    let kept = 0;
    for (let at = 0; at < listed; at++) if (places[found[at]!]! >= 0) found[kept++] = places[found[at]!]!;
    for (let first = 0; first < kept; first++) {
      const line = found[first]! * width;
      for (let second = first + 1; second < kept; second++) together[line + found[second]!]! += count;
    }
    if (pattern % PAUSE_PATTERNS === 0)
      await job.checkpoint({ task: "Comparing columns", done: pattern / patterns.size });
  }

  const pairs = chosen.flatMap((a, first) =>
    chosen.slice(first + 1).map((b, after) => {
      const both = together[first * width + first + 1 + after]!;
      const r =
        (rows * both - a.missing * b.missing) /
        Math.sqrt(a.missing * (rows - a.missing) * b.missing * (rows - b.missing));
      return { a: a.column, b: b.column, r: Math.max(-1, Math.min(1, r)), both };
    }),
  );
  return { pairs, varying: varying.length };
}
