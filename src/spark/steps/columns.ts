import { columnMask, wordsFor } from "../../core/gaps/patterns.ts";
import { RowPatterns } from "../../core/gaps/row-patterns.ts";
import type { ReadInfo } from "../../core/read-settings.ts";
import { fillEdit } from "../../core/table/edits.ts";
import type { AnyTable, Column } from "../../core/table/table.ts";
import type { SqlColumn } from "../cells.ts";
import { field, pathOf } from "../readers/reader.ts";

/** A column as the steps so far have left it. */
export interface SteppedColumn extends SqlColumn, Pick<Column, "part"> {
  /** True in the rows that a step has filled. */
  isFilled?: string;
  /** True in the rows whose last fill was an estimate. */
  isGuessed?: string | undefined;
  /** True in the rows that a step other than a fill has changed. */
  isChanged?: string;
  /** In a format with types: the `CellType` of each cell, or NULL where a step has left it without one. */
  cellType?: string | undefined;
}

function cellTypeOf(column: SqlColumn, { format }: ReadInfo): string | undefined {
  const { text, isNested, isString } = column;
  if (!isNested) return undefined;
  if (format !== "parquet")
    return `CASE WHEN ${isNested} THEN 'list' WHEN ${isString} THEN 'string' WHEN ${text} IN ('true', 'false') THEN 'boolean' ELSE 'number' END`;
  const type = `typeof(${field(pathOf(column))})`;
  return `CASE WHEN ${isNested} THEN 'list' WHEN ${type} = 'boolean' THEN 'boolean' WHEN ${type} RLIKE '^(date|timestamp)' THEN 'date'
    WHEN ${type} RLIKE '^([a-z]*int|float|double|decimal)\\\\b' THEN 'number' ELSE 'string' END`;
}

/** A column before any step. */
export const unstepped = (column: SqlColumn, read: ReadInfo): SteppedColumn => ({
  ...column,
  cellType: cellTypeOf(column, read),
});

export const isScoredColumn = ({ isDropped, origin }: SteppedColumn): boolean => !isDropped && origin !== "added";

/** A table of these columns and no rows, so that names, weights and the order of columns are the core's own. */
export function tableOf(columns: readonly SteppedColumn[], read: ReadInfo): AnyTable {
  const [columnCount, counts] = [columns.length, new Float64Array(0)];
  const planes = { missing: new Uint32Array(0), absent: null, notApplicable: null };
  return {
    read,
    columns: columns.map((column) => ({
      ...column,
      ...(column.origin === "added" && column.isDropped && { origin: "expected" }),
      markerCounts: [],
      nulls: 0,
      nans: 0,
    })),
    conditions: columns.flatMap(({ condition }) => condition ?? []),
    rowCount: 0,
    index: {
      patterns: { columnCount, words: wordsFor(columnCount), size: 0, counts, ...planes },
      rowPatterns: new RowPatterns([]),
    },
    keptCounts: counts,
    scoredColumns: columnMask(columnCount, (at) => isScoredColumn(columns[at]!)),
    edits: columns.flatMap(({ isFilled }, at) => (isFilled ? fillEdit(at, new Int32Array(0), [], []) : [])),
    source: null,
    warnings: [],
  };
}
