import type { Warning } from "../errors.ts";
import type { BoundCondition } from "../gaps/conditions.ts";
import { columnMask, hasBit, type PatternTable } from "../gaps/patterns.ts";
import type { RowPatterns } from "../gaps/row-patterns.ts";
import type { Job } from "../job.ts";
import type { ReadInfo } from "../read-settings.ts";
import type { Violations } from "../rules/result.ts";
import type { RowSet } from "../rows/row-set.ts";
import type { CellType } from "../values/cell-type.ts";
import type { ColumnType } from "../values/types.ts";

/** A cell's text. `null` is a typed null, and `undefined` a field that the record does not have. */
export type Cell = string | null | undefined;

export interface Column {
  name: string;
  /** In JSON and Parquet, the keys that lead to it. */
  path?: readonly string[] | undefined;
  /** Judged from a sample, unless the recipe gives it. */
  type: ColumnType;
  /** The texts that count as missing in this column. */
  markers: readonly string[];
  /** The cells that hold each marker, in the order of `markers`. */
  markerCounts: readonly number[];
  /** Typed nulls, which are missing, and NaNs, which are not. Only JSON and Parquet have either. */
  nulls: number;
  nans: number;
  /**
   * Set for a column that the file lacks: the recipe expects it, a fill added it, or a step split it off another. An added
   * one is not scored.
   */
  origin?: "expected" | "added" | "split";
  /** Set once a step has renamed it: the name that it had first. */
  firstName?: string;
  /** Set for a part of a split column: that column, and which of how many parts this is. */
  part?: { of: number; place: number; count: number };
  /** Set once a step has converted its numbers, which then have a point whatever the file's mark is. */
  decimal?: ".";
  /** Set once a step has converted all of it. A format with types gives it this one. */
  convertedTo?: "number" | "date" | "boolean";
}

/** All that scoring needs to know of the rows: which cells each one lacks. */
export interface PatternIndex {
  patterns: PatternTable;
  rowPatterns: RowPatterns;
  /** Steps add patterns at the end. For each added one, this gives the pattern that its rows came from. */
  parents?: readonly number[] | undefined;
}

/** A stretch of bytes in which ASCII stands for itself. Within one scan of a column, equal texts have equal bytes. */
export interface Span {
  bytes: Uint8Array;
  start: number;
  end: number;
}

/** The spans of `count` cells of one column, which all lie in `bytes`. */
export interface Spans {
  count: number;
  readonly rows: Int32Array;
  bytes: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** One column of a batch, as the file holds it. `row` counts from the start of the batch. */
export interface SourceCells {
  cell(row: number): Cell;
  /** The type that the file declares. Delimited text declares none. */
  typeOf(row: number): CellType | undefined;
  /** Points `span` at a cell that has text, for passes that make no strings. */
  locate(row: number, span: Span): void;
  /** A quicker `locate` for all the rows that `spans` lists. */
  locateAll?(spans: Spans): void;
}

/** Consecutive rows, with the columns that were asked for. It is valid until the next batch is asked for. */
export interface Batch<Cells> {
  readonly firstRow: number;
  readonly rowCount: number;
  readonly columns: readonly Cells[];
}

export interface TypedCell {
  cell: Cell;
  type: CellType | undefined;
}

export interface ScanRequest {
  columns: readonly number[];
  job: Job;
  /** Names the pass in its progress reports. */
  task: string;
}

/** The cells as the file holds them. Each format supplies one. */
export interface RowSource {
  /** Cells in the longest row, which may have more than the file has columns. */
  readonly widestRow: number;
  /** The cells of these rows and columns, both in the order given. */
  rows(rows: readonly number[], columns: readonly number[]): Promise<TypedCell[][]>;
  scan(request: ScanRequest): AsyncIterable<Batch<SourceCells>>;
  /** Background work that makes `rows` quick where it has been slow. It changes no result. */
  prepareRows?(job: Job): Promise<void>;
}

/** What one step writes into one column. */
export interface ColumnEdit {
  readonly column: number;
  /** Set for a fill: the rows that it writes, in rising order. A fill does not look at the cell that it replaces. */
  readonly filledRows?: Int32Array;
  /** For a row that a fill writes: whether the value is an estimate, and not looked up or given. */
  isGuess?(row: number): boolean;
  /** The rows in which it writes, once a pass has found them. Readers skip it in all others. */
  readonly writtenRows?: RowSet | undefined;
  /** Set for the first edit of a part of a split column. It writes every row, and makes the cell rather than changes it. */
  readonly makesCells?: true;
  /** The new cell, or undefined where this edit leaves it alone. */
  write(row: number, cell: Cell, type: CellType | undefined): string | null | undefined;
  /** The declared type of a cell that it has written. Without this, the cell keeps its type. */
  typeAfter?(type: CellType | undefined): CellType | undefined;
  /** Names the change in the change log. */
  methodOf(row: number): string;
}

/**
 * A file's table, or what steps have made of it. It is immutable, and shares all it can with the table that it was
 * made from. Rows and columns count from 0 and keep their numbers: dropping one only masks it.
 */
export interface AnyTable {
  readonly read: ReadInfo;
  /** The file's columns come first. */
  readonly columns: readonly Column[];
  readonly conditions: readonly BoundCondition[];
  /** The number of rows in the file, dropped ones included. */
  readonly rowCount: number;
  readonly index: PatternIndex;
  /** The remaining rows of each pattern. Rows with one pattern share their fate, so it is all of them or 0. */
  readonly keptCounts: Float64Array;
  /** A bit for each remaining column that is scored. */
  readonly scoredColumns: Uint32Array;
  /** In the order of their steps. They are applied as cells are read. */
  readonly edits: readonly ColumnEdit[];
  /** Why cells are invalid: what the rules found each time that they were judged, the latest first. */
  readonly violations?: readonly Violations[] | undefined;
  /** Null for a summary, which holds only counts. */
  readonly source: RowSource | null;
  readonly warnings: readonly Warning[];
}

/** A table whose rows can be read, with `scan` and `readRows`. */
export interface Table extends AnyTable {
  readonly source: RowSource;
}

/** The fields of a table that no step has touched. */
export const untouched = (index: PatternIndex): Pick<AnyTable, "index" | "keptCounts" | "scoredColumns" | "edits"> => ({
  index,
  keptCounts: index.patterns.counts,
  scoredColumns: columnMask(index.patterns.columnCount, () => true),
  edits: [],
});

/** The same table with the rows that steps have dropped. */
export const withDroppedRows = <T extends AnyTable>(table: T): T => ({
  ...table,
  keptCounts: table.index.patterns.counts,
});

export const hasRows = (table: AnyTable): table is Table => table.source !== null;

export const keepsRow = ({ keptCounts, index }: AnyTable, row: number): boolean =>
  keptCounts[index.rowPatterns.of(row)]! > 0;

export const isScored = (table: AnyTable, column: number): boolean => hasBit(table.scoredColumns, 0, 0, column);

export const keepsColumn = (table: AnyTable, column: number): boolean =>
  table.columns[column]!.origin === "added" || isScored(table, column);

/** A column that was split remains as long as one of its parts does. */
export const livesOn = (table: AnyTable, column: number): boolean =>
  keepsColumn(table, column) ||
  // Parts are at the end, so a table without them is not searched.
  (table.columns.at(-1)!.origin !== undefined &&
    table.columns.some(({ part }, other) => part?.of === column && livesOn(table, other)));

export const isInFile = (table: AnyTable, column: number): boolean => table.columns[column]!.origin === undefined;

/** The places of the columns that the file has. */
export const fileColumns = (table: AnyTable): number[] =>
  [...table.columns.keys()].filter((column) => isInFile(table, column));

/** The file's column that this one is read from: itself, or the one that it was split from. */
export function sourceColumn(table: AnyTable, column: number): number | undefined {
  const { part, origin } = table.columns[column]!;
  return part ? sourceColumn(table, part.of) : origin === undefined ? column : undefined;
}

/** The remaining columns that are read from the file, from left to right. The parts of a split one stand in its place. */
export function keptColumns(table: AnyTable): number[] {
  const parts = [...table.columns.keys()].filter((column) => table.columns[column]!.part);
  const withParts = (column: number): number[] => [
    column,
    ...parts.filter((part) => table.columns[part]!.part!.of === column).flatMap(withParts),
  ];
  return fileColumns(table)
    .flatMap(withParts)
    .filter((column) => keepsColumn(table, column));
}

export const columnNames = ({ columns }: Pick<AnyTable, "columns">): string[] => columns.map(({ name }) => name);
