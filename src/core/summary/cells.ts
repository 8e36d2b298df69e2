import { hasBit, type PatternTable, wordsFor } from "../gaps/patterns.ts";

/** A pattern as text has a letter for each column. Summaries and Spark's results both use it. */
export const [PRESENT, MISSING, ABSENT, NOT_APPLICABLE, INVALID] = ["P", "M", "A", "N", "I"];

export type CountedCells = [cells: string, rows: number];

/** The letters of the first `width` columns. */
export function cellsOf(table: PatternTable, pattern: number, width = table.columnCount): string {
  const { words, missing, absent, notApplicable, invalid = null } = table;
  return Array.from({ length: width }, (_, column) => {
    if (hasBit(missing, words, pattern, column)) return hasBit(absent, words, pattern, column) ? ABSENT : MISSING;
    if (hasBit(invalid, words, pattern, column)) return INVALID;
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
    invalid: rarePlane(INVALID) ?? undefined,
    counts: Float64Array.from(patterns, ([, rows]) => rows),
  };
}
