import { conditionHolds } from "../gaps/conditions.ts";
import { isMissing } from "../gaps/markers.ts";
import type { Job } from "../job.ts";
import { RowSet } from "../rows/row-set.ts";
import { trimBlanks } from "../values/white-space.ts";
import { editedCell, editsByColumn, isChange } from "./edits.ts";
import { type IndexedState, stateOf, withCellState } from "./reindex.ts";
import { type ColumnCells, scan } from "./scan.ts";
import { type Cell, type ColumnEdit, keepsRow, type Table } from "./table.ts";

/** What a pass over some new edits has found. It is small, whatever the number of cells that they change. */
export interface EditFindings {
  /** For each edit, the cells that it changes in the remaining rows. */
  changed: number[];
  /** For each edit, whether it changes any cell, in a dropped row too. */
  isUsed: boolean[];
  /** For each edit, the rows in which it writes. That is a bit a row, however many they are. */
  writtenRows: RowSet[];
  /** The cells that are no longer what the pattern index says. */
  restated: { column: number; state: IndexedState; rows: RowSet }[];
}

/** Reads the edited columns once, and judges their missing values, and the conditions that read them, again. */
export async function judgeEdits(table: Table, edits: readonly ColumnEdit[], job: Job): Promise<EditFindings> {
  const editsOf = editsByColumn(edits);
  const edited = new Set(edits.map(({ column }) => column));
  const conditions = table.conditions.filter(({ column, on }) => edited.has(column) || edited.has(on));
  const conditionOf = new Map(conditions.map((condition) => [condition.column, condition]));
  const columns = [...new Set([...edited, ...conditions.flatMap(({ column, on }) => [column, on])])];
  const placeOf = new Map(columns.map((column, at) => [column, at]));
  const tallies = new Map(edits.map((edit) => [edit, { changed: 0, isUsed: false, rows: new RowSet(table.rowCount) }]));
  const restated = new Map<string, EditFindings["restated"][number]>();

  for await (const { firstRow, rowCount, columns: scanned } of scan(table, { columns, job, task: "Changing values" })) {
    const textOf = (column: number, row: number): { cell: Cell; text: string | undefined } => {
      const cells = scanned[placeOf.get(column)!]!;
      const before = cells.cell(row);
      const written = editedCell(editsOf(column), firstRow + row, before, cells.typeOf(row));
      const cell = written === undefined ? before : written;
      return { cell, text: isMissing(cell, table.columns[column]!.markers) ? undefined : trimBlanks(cell!) };
    };
    const judge = (column: number, row: number): void => {
      const condition = conditionOf.get(column);
      const { cell, text } = textOf(column, row);
      let state: IndexedState = text !== undefined ? "present" : cell === undefined ? "absent" : "missing";
      if (condition && !conditionHolds(condition, textOf(condition.on, row).text)) state = "not-applicable";
      if (state === stateOf(table.index, firstRow + row, column)) return;
      const key = `${column} ${state}`;
      if (!restated.has(key)) restated.set(key, { column, state, rows: new RowSet(table.rowCount) });
      restated.get(key)!.rows.add(firstRow + row);
    };
    const visit = (cells: ColumnCells): void => {
      const own = editsOf(cells.column);
      const dependents = conditions.flatMap(({ column, on }) => (on === cells.column ? column : []));
      const [{ markers }, hasCondition] = [table.columns[cells.column]!, conditionOf.has(cells.column)];
      let row = 0;
      const staysPresent = (written: Cell): boolean =>
        !hasCondition && cells.hasValue(row) && !isMissing(written, markers);
      const count = (edit: ColumnEdit, _: Cell, after: Cell): void => {
        const tally = tallies.get(edit)!;
        tally.isUsed = true;
        tally.rows.add(firstRow + row);
        if (keepsRow(table, firstRow + row) && isChange(edit, after)) tally.changed++;
      };
      for (; row < rowCount; row++) {
        const written = editedCell(own, firstRow + row, cells.cell(row), cells.typeOf(row), count);
        if (written === undefined) continue;
        if (!staysPresent(written)) judge(cells.column, row);
        for (const column of dependents) judge(column, row);
      }
    };
    for (const cells of scanned.slice(0, edited.size)) {
      visit(cells);
      await job.checkpoint({ task: "Changing values", done: firstRow / table.rowCount });
    }
  }
  return {
    changed: edits.map((edit) => tallies.get(edit)!.changed),
    isUsed: edits.map((edit) => tallies.get(edit)!.isUsed),
    writtenRows: edits.map((edit) => tallies.get(edit)!.rows),
    restated: [...restated.values()],
  };
}

/** The table with these edits and an index to match. An edit that changes nothing is left out, so that its column stays fast. */
export function withJudgedEdits(
  table: Table,
  edits: readonly ColumnEdit[],
  { isUsed, writtenRows, restated }: EditFindings,
): Table {
  return restated.reduce((result, { column, rows, state }) => withCellState(result, column, rows, state), {
    ...table,
    edits: [
      ...table.edits,
      ...edits.flatMap((edit, at) => (isUsed[at] ? { ...edit, writtenRows: writtenRows[at] } : [])),
    ],
  } as Table);
}
