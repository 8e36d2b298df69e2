import { type FilledCells, filledValue, hasColumn, hasRow, type Stage } from "../core/steps/stage.ts";
import type { Cell, Table } from "../core/table.ts";
import type { OutputTable } from "../io/output-rows.ts";

const writtenFills = (result: Stage): Stage["fills"] =>
  result.fills.filter(({ column }) => column === null || hasColumn(result, column));

/** A value that is itself a gap may be filled over by a later step. */
function isWritten(result: Stage, fill: FilledCells, row: number): boolean {
  if (!hasRow(result, row)) return false;
  return (
    fill.closesGaps ||
    filledValue(
      result.fills.slice(result.fills.indexOf(fill) + 1).filter(({ name }) => name === fill.name),
      row,
    ) === undefined
  );
}

/** The filled cells that an export holds. Those of dropped rows and columns are no changes. */
export const countChanges = (result: Stage): number =>
  writtenFills(result).reduce(
    (sum, fill) => fill.rows.reduce((count, row) => count + Number(isWritten(result, fill, row)), sum),
    0,
  );

/** One line for each of those cells, by row and then by step. */
export function changeLog(table: Table, result: Stage): OutputTable {
  const fills = writtenFills(result);
  return {
    names: ["row", "column", "old", "new", "method"],
    decimal: ".",
    isText: [false, true, true, true, true],
    rowCount: countChanges(result),
    async *batches(job, task) {
      if (fills.length === 0) return;
      const next = fills.map(() => 0);
      for await (const batch of table.scan(job, task)) {
        const lines: [number, Cell[]][] = [];
        for (const [step, { column, name, rows, values, methods }] of fills.entries()) {
          for (let at = next[step]!; rows[at]! < batch.firstRow + batch.rowCount; at = ++next[step]!) {
            const row = rows[at]!;
            const old =
              column !== null && column < table.columns.length ? batch.cell(row - batch.firstRow, column) : null;
            if (isWritten(result, fills[step]!, row))
              lines.push([row, [String(row + 1), name, old ?? null, values[at], methods[at] ?? methods[0]]]);
          }
        }
        if (lines.length > 0) yield lines.toSorted(([a], [b]) => a - b).map(([, line]) => line);
      }
    },
  };
}
