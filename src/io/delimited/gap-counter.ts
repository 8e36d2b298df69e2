import { AMBIGUOUS_MARKERS } from "../../core/gaps/markers.ts";
import { PatternInterner } from "../../core/gaps/pattern-interner.ts";
import { RowPatternsBuilder } from "../../core/gaps/row-patterns.ts";
import type { BoundCondition } from "../../core/gaps/rules.ts";
import type { GapIndex } from "../../core/table.ts";

import { BLANK, CellMatcher, NO_MATCH, type WordList } from "./cell-matcher.ts";
import { NULL_BYTE, type Records } from "./records.ts";
import type { Body } from "./rows.ts";

/** Builds the gap index from runs of rows, and counts each column's markers on the way. */
export class GapCounter {
  /** Roughly, for a provisional figure while the file is read. */
  missingCells = 0;

  readonly nulls: Float64Array;

  private readonly spooled: Body["dialect"]["spooled"];
  private readonly interner: PatternInterner;
  private readonly rowPatterns = new RowPatternsBuilder();
  private readonly matcher: CellMatcher;
  /** A column's markers, then NaN and the ambiguous ones that it lacks: those are counted, but are no gaps. */
  private readonly lists: WordList[];
  private readonly markerTotals: Int32Array;
  private readonly firstCounts: Int32Array;
  private readonly wordCounts: Float64Array;
  private readonly conditions: (BoundCondition & { values: WordList; holds: boolean })[];

  constructor(
    { codec, dialect }: Body,
    markers: readonly (readonly string[])[],
    conditions: readonly BoundCondition[],
  ) {
    this.interner = new PatternInterner(markers.length);
    this.matcher = new CellMatcher(codec);
    this.spooled = dialect.spooled;
    this.nulls = new Float64Array(markers.length);
    if (this.spooled === "records") this.matcher.mayMatch[NULL_BYTE] = 1;
    this.lists = markers.map((own) => this.matcher.list([...new Set([...own, ...AMBIGUOUS_MARKERS, "NaN"])]));
    this.markerTotals = Int32Array.from(markers, (own) => own.length);
    let words = 0;
    this.firstCounts = Int32Array.from(this.lists, (list) => (words += list.words.length) - list.words.length);
    this.wordCounts = new Float64Array(words);
    this.conditions = conditions.map((condition) => ({
      ...condition,
      values: this.matcher.list(condition.test?.values ?? []),
      holds: false,
    }));
  }

  add(records: Records): void {
    const { bytes, starts, ends, firstCells, cellCounts, rowCount } = records;
    const { interner } = this;
    const { missing, absent } = interner;
    const hasConditions = this.conditions.length > 0;
    const { mayMatch } = this.matcher;
    const width = this.lists.length;
    const isTyped = this.spooled === "records";
    let missingCells = 0;
    for (let record = 0; record < rowCount; record++) {
      const missingBefore = missingCells;
      const first = firstCells[record]!;
      const cellCount = Math.min(cellCounts[record]!, width);
      for (let column = 0; column < cellCount; column++) {
        const cell = first + column;
        const start = starts[cell]!;
        if (start === ends[cell] || (mayMatch[bytes[start]!] === 1 && this.countIfGap(records, cell, column, 1))) {
          missing[column >>> 5]! |= 1 << (column & 31);
          if (isTyped && records.isSpooledAbsent(cell)) absent[column >>> 5]! |= 1 << (column & 31);
          missingCells++;
        }
      }
      for (let column = cellCount; column < width; column++) {
        missing[column >>> 5]! |= 1 << (column & 31);
        // A sheet has no short rows, only empty cells.
        if (this.spooled !== "sheet") absent[column >>> 5]! |= 1 << (column & 31);
        missingCells++;
      }
      if (hasConditions) this.applyConditions(records, first, cellCount);
      this.rowPatterns.push(hasConditions || missingCells > missingBefore ? interner.add() : interner.addComplete());
    }
    this.missingCells += missingCells;
  }

  finish(): GapIndex {
    return { patterns: this.interner.table(), rowPatterns: this.rowPatterns.finish() };
  }

  /** The cells of a column that hold each of its markers, and each ambiguous marker. */
  countsOf(column: number): Map<string, number> {
    return new Map(
      this.lists[column]!.words.map((word, at) => [word, this.wordCounts[this.firstCounts[column]! + at]!]),
    );
  }

  private countIfGap(records: Records, cell: number, column: number, amount: number): boolean {
    if (this.spooled === "records" && records.isSpooledNull(cell)) {
      this.nulls[column]! += amount;
      return true;
    }
    const word = this.matcher.match(records, cell, this.lists[column]!);
    if (word < 0) return word === BLANK;
    this.wordCounts[this.firstCounts[column]! + word]! += amount;
    return word < this.markerTotals[column]!;
  }

  private applyConditions(records: Records, first: number, cellCount: number): void {
    const { missing, absent, notApplicable } = this.interner;
    // All are judged before any is applied, since conditions read source values.
    for (const condition of this.conditions) {
      const { on, test, values } = condition;
      const present = ((missing[on >>> 5]! >>> (on & 31)) & 1) === 0;
      condition.holds =
        present && (!test || (this.matcher.match(records, first + on, values) !== NO_MATCH) === test.wanted);
    }
    for (const { column, holds } of this.conditions) {
      if (holds) continue;
      const bit = 1 << (column & 31);
      if (column < cellCount) this.countIfGap(records, first + column, column, -1);
      missing[column >>> 5]! &= ~bit;
      absent[column >>> 5]! &= ~bit;
      notApplicable[column >>> 5]! |= bit;
    }
  }
}
