import type { Job } from "../job.ts";
import { shortened } from "../wording.ts";
import { editedCell, editsByColumn } from "./edits.ts";
import { scan } from "./scan.ts";
import type { AnyTable, Cell, Table } from "./table.ts";

const [MOST_LISTED, LONGEST_TEXT] = [20, 300];
/** Counting stops at this many cells, which bounds its time and its memory. */
export const MOST_COUNTED = 100_000;

interface CellChange {
  column: string;
  from: string | null;
  /** The new cell, or the parts of a split one. */
  to: (string | null)[];
  count: number;
}

export interface CommonChanges {
  /** The commonest first. */
  listed: CellChange[];
  /** How many different changes there are. */
  distinct: number;
  /** Only the first `MOST_COUNTED` changed cells were counted. */
  isSample: boolean;
}

const shown = (cell: Cell): string | null => (cell ? shortened(cell, LONGEST_TEXT) : null);

/** For each column of `before` that later steps write to, the columns of `after` that hold its cells. */
function editedColumns(before: AnyTable, after: Table): Map<number, number[]> {
  const originOf = (column: number): number => {
    const { part } = after.columns[column]!;
    return part && column >= before.columns.length ? originOf(part.of) : column;
  };
  const holders = (column: number): number[] => {
    const parts = [...after.columns.keys()].filter((each) => after.columns[each]!.part?.of === column);
    return parts.length > 0 ? parts.flatMap(holders) : [column];
  };
  const edits = after.edits.slice(before.edits.length).filter(({ filledRows }) => !filledRows);
  return new Map([...new Set(edits.map(({ column }) => originOf(column)))].map((column) => [column, holders(column)]));
}

/** What became of the cells of `before` in the rows that remain in `after`, which further steps have made of it. */
export async function commonChanges(before: AnyTable, after: Table, job: Job): Promise<CommonChanges> {
  const [edited, editsOf] = [editedColumns(before, after), editsByColumn(after.edits)];
  const request = { columns: [...edited.keys()], job, task: "Listing changes" };
  const changes = new Map<string, CellChange>();
  let counted = 0;
  const batches = edited.size > 0 ? scan({ ...after, edits: before.edits }, request) : [];
  counting: for await (const { firstRow, rowCount, columns, keeps } of batches) {
    for (const cells of columns) {
      const [{ name }, holders] = [after.columns[cells.column]!, edited.get(cells.column)!];
      for (let at = 0; at < rowCount; at++) {
        if (!keeps(at)) continue;
        const [old, saved, type] = [cells.cell(at) ?? "", cells.saved.cell(at), cells.saved.typeOf(at)];
        const written = holders.map((column) => editedCell(editsOf(column), firstRow + at, saved, type));
        if (written.every((cell) => cell === undefined || (cell ?? "") === old) && (holders.length === 1 || !old))
          continue;
        if (counted++ === MOST_COUNTED) break counting;
        const [from, to] = [shown(old), written.map(shown)];
        const key = JSON.stringify([cells.column, from, to]);
        if (!changes.has(key)) changes.set(key, { column: name, from, to, count: 0 });
        changes.get(key)!.count++;
      }
      await job.checkpoint({ task: request.task, done: firstRow / after.rowCount });
    }
  }
  return {
    listed: [...changes.values()].toSorted((a, b) => b.count - a.count).slice(0, MOST_LISTED),
    distinct: changes.size,
    isSample: counted > MOST_COUNTED,
  };
}
