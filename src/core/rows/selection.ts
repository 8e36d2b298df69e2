import { sumOf } from "../gaps/completeness.ts";
import { CHUNK_ROWS, type RowPatterns } from "../gaps/row-patterns.ts";
import { levelOf, patternAtRank } from "../score/ranking.ts";
import type { RowSet } from "./row-set.ts";

/** Some of a table's rows, in file order or from the lowest score up. No list of them is ever built. */
export interface RowSelection {
  rowPatterns: RowPatterns;
  /** When given, rows outside it are not selected, whatever their pattern. */
  within?: RowSet | undefined;
  /** The selected rows of each pattern. */
  counts: Float64Array;
  /** Null for file order. Rows with equal scores keep their file order. */
  worstFirst: { scores: Float64Array; ranking: Uint32Array } | null;
}

/** Calls `visit` for each row whose pattern is marked, in file order, until it returns false. */
function visitRows(
  { rowPatterns, within }: RowSelection,
  marks: Uint8Array,
  visit: (row: number, mark: number) => boolean,
): void {
  for (const [at, chunk] of rowPatterns.chunks.entries()) {
    for (let offset = 0; offset < chunk.length; offset++) {
      const mark = marks[chunk[offset]!]!;
      if (mark === 0 || within?.has(at * CHUNK_ROWS + offset) === false) continue;
      if (!visit(at * CHUNK_ROWS + offset, mark)) return;
    }
  }
}

function levels({ worstFirst }: RowSelection): (pattern: number) => number {
  return worstFirst ? (pattern) => levelOf(worstFirst.scores[pattern]!) : () => 0;
}

function rowsUnderLevel(selection: RowSelection, level: number): number {
  const levelOfPattern = levels(selection);
  return selection.counts.reduce((sum, count, pattern) => (levelOfPattern(pattern) < level ? sum + count : sum), 0);
}

function markPatterns({ counts }: RowSelection, markOf: (pattern: number) => number): Uint8Array {
  const marks = new Uint8Array(counts.length);
  for (let pattern = 0; pattern < counts.length; pattern++) if (counts[pattern]! > 0) marks[pattern] = markOf(pattern);
  return marks;
}

const [LOWEST, BETWEEN, HIGHEST] = [1, 2, 3];

/** The rows at positions `start` to `end` of a selection. One pass over the pattern ids finds them. */
export function rowsAt(selection: RowSelection, start: number, end: number): number[] {
  const { rowPatterns, counts, worstFirst } = selection;
  const total = sumOf(counts);
  const wanted = Math.min(end, total) - start;
  if (wanted <= 0) return [];
  if (!worstFirst && total === rowPatterns.rowCount) return Array.from({ length: wanted }, (_, at) => start + at);

  // The window holds the end of its lowest level, the whole of any between, and the start of its highest.
  const levelOfPattern = levels(selection);
  const levelAt = (position: number): number =>
    worstFirst ? levelOfPattern(patternAtRank(worstFirst.ranking, counts, position)) : 0;
  const [lowest, highest] = [levelAt(start), levelAt(start + wanted - 1)];
  let toSkip = start - rowsUnderLevel(selection, lowest);
  let toTake = start + wanted - rowsUnderLevel(selection, highest);
  const marks = markPatterns(selection, (pattern) => {
    const level = levelOfPattern(pattern);
    if (level < lowest || level > highest) return 0;
    return level === lowest ? LOWEST : level === highest ? HIGHEST : BETWEEN;
  });

  const rows: number[] = [];
  visitRows(selection, marks, (row, mark) => {
    if (mark === LOWEST ? toSkip-- <= 0 : mark === BETWEEN || toTake-- > 0) rows.push(row);
    return rows.length < wanted;
  });
  return rows.toSorted((a, b) => levelOfPattern(rowPatterns.of(a)) - levelOfPattern(rowPatterns.of(b)) || a - b);
}

export const isSelected = ({ rowPatterns, counts, within }: RowSelection, row: number): boolean =>
  counts[rowPatterns.of(row)]! > 0 && within?.has(row) !== false;

/** Where a row stands in a selection, or null when it is not in it. */
export function positionOf(selection: RowSelection, target: number): number | null {
  const { rowPatterns } = selection;
  if (target < 0 || target >= rowPatterns.rowCount || !isSelected(selection, target)) return null;
  const levelOfPattern = levels(selection);
  const level = levelOfPattern(rowPatterns.of(target));
  let position = rowsUnderLevel(selection, level);
  const marks = markPatterns(selection, (pattern) => Number(levelOfPattern(pattern) === level));
  visitRows(selection, marks, (row) => row < target && ++position > 0);
  return position;
}
