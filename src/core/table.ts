import type { Warning } from "./errors.ts";
import type { PatternTable } from "./gaps/patterns.ts";
import type { RowPatterns } from "./gaps/row-patterns.ts";
import type { Job } from "./job.ts";
import type { ReadInfo } from "./read-settings.ts";
import type { SummaryDocument } from "./summary/document.ts";
import type { ColumnType } from "./values/types.ts";

/** A cell's text as saved. `null` is a typed null, and `undefined` a field that the record does not have. */
export type Cell = string | null | undefined;

export interface Column {
  name: string;
  /** In JSON and Parquet, the keys that lead to it. */
  path?: readonly string[] | undefined;
  /** Judged from a sample, unless the recipe gives it. */
  type: ColumnType;
  markers: readonly string[];
  /** The cells that hold each marker, in the order of `markers`. */
  markerCounts: readonly number[];
  /** Typed nulls, which are missing, and NaNs, which are not. Only JSON and Parquet have either. */
  nulls: number;
  nans: number;
}

/** All that scoring needs to know of the rows: which cells each one lacks. */
export interface GapIndex {
  patterns: PatternTable;
  rowPatterns: RowPatterns;
}

/** Consecutive rows during a pass. It is valid until the next batch is asked for. */
export interface RowBatch {
  readonly firstRow: number;
  readonly rowCount: number;
  /** `row` counts from the start of the batch. */
  cell(row: number, column: number): Cell;

  /** For passes that make no strings: a row's cells start at `firstCells[row]` in the spans of ASCII-compatible bytes. */
  readonly bytes: Uint8Array;
  readonly firstCells: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  text(cell: number): string;
}

/** What every format gives. Values stay in the file; rows and columns count from 0. */
export interface Table {
  /** Set for a table that was opened from a summary. It has patterns, and no rows to give. */
  readonly summary?: SummaryDocument;
  readonly read: ReadInfo;
  readonly columns: readonly Column[];
  /** Cells in the longest row, which may have more than there are columns. */
  readonly widestRow: number;
  readonly rowCount: number;
  readonly index: GapIndex;
  readonly warnings: readonly Warning[];
  /** The cells of these rows and columns, both in the order given. */
  rows(rows: readonly number[], columns: readonly number[]): Promise<Cell[][]>;
  scan(job: Job, task: string): AsyncIterable<RowBatch>;
}
