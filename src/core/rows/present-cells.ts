import type { GapIndex, RowBatch } from "../table.ts";

const MISSING = -1;
const NOT_APPLICABLE = -2;

/** Finds the cells of a batch that hold a value. The gap index decides which those are. */
export class PresentCells {
  private readonly index: GapIndex;
  private maskStarts = new Float64Array(0);
  private batch!: RowBatch;

  constructor(index: GapIndex) {
    this.index = index;
  }

  load(batch: RowBatch): void {
    const { rowPatterns, patterns } = this.index;
    this.batch = batch;
    if (this.maskStarts.length < batch.rowCount) this.maskStarts = new Float64Array(batch.rowCount);
    for (let row = 0; row < batch.rowCount; row++)
      this.maskStarts[row] = rowPatterns.of(batch.firstRow + row) * patterns.words;
  }

  /** The cell's place in the batch's spans, or `MISSING`, or `NOT_APPLICABLE`. */
  at(row: number, column: number): number {
    const { missing, notApplicable } = this.index.patterns;
    const word = this.maskStarts[row]! + (column >>> 5);
    if ((missing[word]! >>> (column & 31)) & 1) return MISSING;
    if (notApplicable !== null && (notApplicable[word]! >>> (column & 31)) & 1) return NOT_APPLICABLE;
    return this.batch.firstCells[row]! + column;
  }
}
