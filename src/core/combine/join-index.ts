import { PatternInterner } from "../gaps/pattern-interner.ts";
import { columnMask } from "../gaps/patterns.ts";
import { RowPatternsBuilder } from "../gaps/row-patterns.ts";
import type { PatternIndex } from "../table/table.ts";

/** A file's index, and where its columns stand in the joined table. */
export interface PlacedIndex {
  index: PatternIndex;
  places: readonly number[];
  /** The columns that have one value in all of its rows, and whether that value is a gap. */
  constants: ReadonlyMap<number, boolean>;
}

/** Sets the bits of one pattern in `target`, each at its column's new place. */
function moveBits(plane: Uint32Array, start: number, words: number, places: readonly number[], target: Int32Array) {
  for (let word = 0; word < words; word++) {
    for (let bits = plane[start + word]! | 0; bits !== 0; bits &= bits - 1) {
      const place = places[32 * word + 31 - Math.clz32(bits & -bits)]!;
      target[place >>> 5]! |= 1 << (place & 31);
    }
  }
}

/** Builds the index of several files' rows, one file after another. A column that a file lacks is absent in its rows. */
export class IndexJoiner {
  private readonly columnCount: number;
  private readonly interner: PatternInterner;
  private readonly rows = new RowPatternsBuilder();

  constructor(columnCount: number) {
    this.columnCount = columnCount;
    this.interner = new PatternInterner(columnCount);
  }

  add({ index: { patterns, rowPatterns }, places, constants }: PlacedIndex): void {
    const { columnCount, interner, rows } = this;
    const { words } = patterns;
    const own = new Set(places);
    const absent = columnMask(columnCount, (column) => !own.has(column) && !constants.has(column));
    const missing = columnMask(columnCount, (column) => constants.get(column) ?? !own.has(column));
    const ids = Uint32Array.from(patterns.counts, (count, pattern) => {
      interner.missing.set(missing);
      interner.absent.set(absent);
      moveBits(patterns.missing, pattern * words, words, places, interner.missing);
      if (patterns.absent) moveBits(patterns.absent, pattern * words, words, places, interner.absent);
      if (patterns.notApplicable)
        moveBits(patterns.notApplicable, pattern * words, words, places, interner.notApplicable);
      return interner.add(count);
    });
    for (const chunk of rowPatterns.chunks) for (let row = 0; row < chunk.length; row++) rows.push(ids[chunk[row]!]!);
  }

  finish(): PatternIndex {
    return { patterns: this.interner.table(), rowPatterns: this.rows.finish() };
  }
}
