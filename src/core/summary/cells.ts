import { hasBit, type PatternTable, wordsFor } from "../gaps/patterns.ts";

/** A pattern as text has a letter for each column. Summaries and Spark's results both use it. */
export const [PRESENT, MISSING, ABSENT, NOT_APPLICABLE] = ["P", "M", "A", "N"];

export type CountedCells = [cells: string, rows: number];

export function cellsOf({ columnCount, words, missing, absent, notApplicable }: PatternTable, pattern: number): string {
  return Array.from({ length: columnCount }, (_, column) => {
    if (hasBit(missing, words, pattern, column)) return hasBit(absent, words, pattern, column) ? ABSENT : MISSING;
    return hasBit(notApplicable, words, pattern, column) ? NOT_APPLICABLE : PRESENT;
  }).join("");
}

export function patternTableOf(columnCount: number, patterns: readonly CountedCells[]): PatternTable {
  const words = wordsFor(columnCount);
  const plane = (letters: string): Uint32Array => {
    const bits = new Uint32Array(words * patterns.length);
    patterns.forEach(([cells], pattern) => {
      for (let column = 0; column < columnCount; column++)
        if (letters.includes(cells[column]!)) bits[pattern * words + (column >>> 5)]! |= 1 << (column & 31);
    });
    return bits;
  };
  const rarePlane = (letter: string): Uint32Array | null =>
    patterns.some(([cells]) => cells.includes(letter)) ? plane(letter) : null;
  return {
    columnCount,
    words,
    size: patterns.length,
    missing: plane(MISSING + ABSENT),
    absent: rarePlane(ABSENT),
    notApplicable: rarePlane(NOT_APPLICABLE),
    counts: Float64Array.from(patterns, ([, rows]) => rows),
  };
}
