import { groupBy } from "../collections.ts";
import { isMissing } from "../gaps/markers.ts";
import { RowSet } from "../rows/row-set.ts";
import { firstWhere } from "../search.ts";
import type { CellType } from "../values/cell-type.ts";
import type { AnyTable, Cell, ColumnEdit } from "./table.ts";

export const withEdits = <T extends AnyTable>(table: T, edits: readonly ColumnEdit[]): T => ({
  ...table,
  edits: [...table.edits, ...edits],
});

/** For an edit whose cells have no declared type. A writer gives each the type of its column, where that fits. */
export const untyped = (): undefined => undefined;

/** For an edit that works on the text of any cell. What was a number or a date may be none now. */
export const textStaysText = (type: CellType | undefined): CellType | undefined =>
  type === "string" ? type : undefined;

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
    typeAfter: untyped,
    write(row) {
      const place = placeOf(row);
      return rows[place] === row ? values[place] : undefined;
    },
    methodOf: (row) => methods[placeOf(row)] ?? methods[0]!,
  };
}

/** The new cell for one that is present, or undefined to leave it. */
export type Change = (text: string, type: CellType | undefined, row: number) => string | null | undefined;

/** Passes a column's present cells through `change`: all of them, or those in `rows`. */
export function valueEdit(table: AnyTable, column: number, method: string, change: Change, rows?: RowSet): ColumnEdit {
  const { markers } = table.columns[column]!;
  return {
    column,
    write(row, cell, type) {
      if (typeof cell !== "string" || rows?.has(row) === false) return undefined;
      const changed = change(cell, type, row);
      return changed === undefined || isMissing(cell, markers) ? undefined : changed;
    },
    methodOf: () => method,
  };
}

/** A change of spelling, which skips the cells that the file declares to be no text. */
export const respelling =
  (change: (text: string) => string): Change =>
  (text, type = "string") => {
    const changed = type === "string" ? change(text) : text;
    return changed === text ? undefined : changed;
  };

/** Writing the text that a cell has is no change, and neither is emptying an empty one. */
export const ifDifferent = (cell: Cell, text: string | null | undefined): string | null | undefined =>
  (text ?? "") === (cell ?? "") ? undefined : text;

/** Whether a write counts and is logged. A part that a cell does not have is no change. */
export const isChange = ({ makesCells }: ColumnEdit, after: Cell): boolean => !makesCells || after !== null;

const NO_EDITS: readonly ColumnEdit[] = [];

/** Finds the edits of a column, in their order. */
export function editsByColumn(edits: readonly ColumnEdit[]): (column: number) => readonly ColumnEdit[] {
  const byColumn = groupBy(edits, ({ column }) => column);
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
  onWrite?: (edit: ColumnEdit, before: Cell, after: string | null, type: CellType | undefined) => void,
): string | null | undefined {
  let written: string | null | undefined;
  for (const edit of edits) {
    if (edit.writtenRows?.has(row) === false) continue;
    const before = written === undefined ? saved : written;
    const after = edit.write(row, before, type);
    if (after === undefined) continue;
    if (edit.typeAfter) type = edit.typeAfter(type);
    onWrite?.(edit, before, after, type);
    written = after;
  }
  return written;
}

/** False when it is known that none of these edits writes in the row, whose cell then need not be read. */
export function mayWrite(edits: readonly ColumnEdit[], row: number): boolean {
  for (const { writtenRows } of edits) if (writtenRows?.has(row) !== false) return true;
  return false;
}

/** The declared type of a cell after one column's edits. */
export function editedType(
  edits: readonly ColumnEdit[],
  row: number,
  saved: Cell,
  savedType: CellType | undefined,
): CellType | undefined {
  let last = savedType;
  editedCell(edits, row, saved, savedType, (_edit, _before, _after, type) => (last = type));
  return last;
}

export const isFilled = (edits: readonly ColumnEdit[], row: number): boolean =>
  edits.some((edit) => edit.filledRows && edit.write(row, undefined, undefined) !== undefined);

/** Whether the last fill of a cell was an estimate. */
export const isGuessed = (edits: readonly ColumnEdit[], row: number): boolean =>
  edits.findLast((edit) => isFilled([edit], row))?.isGuess?.(row) ?? false;

/** The rows in which a step has filled this column, or undefined when no step has. */
export function filledRowsOf({ edits, rowCount }: AnyTable, column: number): RowSet | undefined {
  let rows: RowSet | undefined;
  for (const edit of edits)
    if (edit.column === column) for (const row of edit.filledRows ?? []) (rows ??= new RowSet(rowCount)).add(row);
  return rows;
}
