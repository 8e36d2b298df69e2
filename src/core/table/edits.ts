import { isMissing } from "../gaps/markers.ts";
import { RowSet } from "../rows/row-set.ts";
import { firstWhere } from "../search.ts";
import type { CellType } from "../values/cell-type.ts";
import type { AnyTable, Cell, ColumnEdit } from "./table.ts";

export const withEdits = <T extends AnyTable>(table: T, edits: readonly ColumnEdit[]): T => ({
  ...table,
  edits: [...table.edits, ...edits],
});

/** Writes `values` into `rows`, which must be in rising order. `methods` has one entry for each row, or one for all. */
export function fillEdit(
  column: number,
  rows: Int32Array,
  values: readonly (string | null)[],
  methods: readonly string[],
): ColumnEdit {
  const placeOf = (row: number): number => firstWhere(rows.length, (at) => rows[at]! >= row);
  return {
    column,
    filledRows: rows,
    write(row) {
      const place = placeOf(row);
      return rows[place] === row ? values[place] : undefined;
    },
    methodOf: (row) => methods[placeOf(row)] ?? methods[0]!,
  };
}

/** Passes a column's text through `change`. It skips missing cells, and those that the file declares to be no text. */
export function textEdit(
  table: AnyTable,
  column: number,
  method: string,
  change: (text: string) => string,
): ColumnEdit {
  const { markers } = table.columns[column]!;
  return {
    column,
    write(_, cell, type = "string") {
      if (typeof cell !== "string" || type !== "string") return undefined;
      const changed = change(cell);
      return changed === cell || isMissing(cell, markers) ? undefined : changed;
    },
    methodOf: () => method,
  };
}

const NO_EDITS: readonly ColumnEdit[] = [];

/** Finds the edits of a column, in their order. */
export function editsByColumn(edits: readonly ColumnEdit[]): (column: number) => readonly ColumnEdit[] {
  const byColumn = new Map<number, ColumnEdit[]>();
  for (const edit of edits) if (!byColumn.get(edit.column)?.push(edit)) byColumn.set(edit.column, [edit]);
  return (column) => byColumn.get(column) ?? NO_EDITS;
}

/**
 * What one column's edits leave in a row, or undefined when none of them writes there. `onWrite` hears of each write.
 * Every reader and writer gets edited cells from here.
 */
export function editedCell(
  edits: readonly ColumnEdit[],
  row: number,
  saved: Cell,
  type: CellType | undefined,
  onWrite?: (edit: ColumnEdit, before: Cell, after: string | null) => void,
): string | null | undefined {
  let written: string | null | undefined;
  for (const edit of edits) {
    const before = written === undefined ? saved : written;
    const after = edit.write(row, before, type);
    if (after === undefined) continue;
    onWrite?.(edit, before, after);
    written = after;
    if (edit.filledRows) type = undefined;
  }
  return written;
}

export const isFilled = (edits: readonly ColumnEdit[], row: number): boolean =>
  edits.some((edit) => edit.filledRows && edit.write(row, undefined, undefined) !== undefined);

/** The rows in which a step has filled this column, or undefined when no step has. */
export function filledRowsOf({ edits, rowCount }: AnyTable, column: number): RowSet | undefined {
  let rows: RowSet | undefined;
  for (const edit of edits)
    if (edit.column === column) for (const row of edit.filledRows ?? []) (rows ??= new RowSet(rowCount)).add(row);
  return rows;
}
