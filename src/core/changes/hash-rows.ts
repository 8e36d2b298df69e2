import { isMissing } from "../gaps/markers.ts";
import type { Job } from "../job.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import type { ValueReading } from "../values/reading.ts";
import { addMissing, ValueHasher } from "./value-hash.ts";

/** A column of one file, and how to read it so that its values compare with the other file's. */
export interface ReadColumn {
  column: number;
  reading: ValueReading;
}

/** A row has two words for its key, and two for its other cells. A row without a key has 0 in the first two. */
export const ROW_WORDS = 4;

/** Adds a cell to a hash, and says whether it had a value. */
type CellAdder = (cells: ColumnCells, row: number, hashes: Int32Array, at: number) => boolean;

function cellAdder(table: Table, { column, reading }: ReadColumn): CellAdder {
  const hasher = new ValueHasher(reading);
  const { markers } = table.columns[column]!;
  // A cell that is not applicable may still hold a value, and a change of it is a change.
  const hasCondition = table.conditions.some((condition) => condition.column === column);
  return (cells, row, hashes, at) => {
    const hasValue = cells.hasValue(row) || (hasCondition && !isMissing(cells.cell(row), markers));
    if (hasValue) hasher.add(cells, row, hashes, at);
    else addMissing(hashes, at);
    return hasValue;
  };
}

/** `ROW_WORDS` for each row. A row has a key when any of the key's cells has a value. */
export async function hashRows(
  table: Table,
  key: readonly ReadColumn[],
  values: readonly ReadColumn[],
  job: Job,
): Promise<Int32Array> {
  const hashes = new Int32Array(ROW_WORDS * table.rowCount);
  const all = [...key, ...values];
  const adders = all.map((column) => cellAdder(table, column));
  const columns = all.map(({ column }) => column);
  for await (const { firstRow, rowCount, columns: cells } of scan(table, { columns, job, task: "Reading rows" })) {
    const hasKey = new Uint8Array(rowCount);
    // Column by column, no step waits for the hash of the one before it.
    adders.forEach((add, place) => {
      const [own, isKey] = [cells[place]!, place < key.length];
      for (let row = 0, at = ROW_WORDS * firstRow + (isKey ? 0 : 2); row < rowCount; row++, at += ROW_WORDS)
        if (add(own, row, hashes, at) && isKey) hasKey[row] = 1;
    });
    for (let row = 0, at = ROW_WORDS * firstRow; row < rowCount; row++, at += ROW_WORDS)
      if (hasKey[row] === 0) hashes[at] = hashes[at + 1] = 0;
  }
  return hashes;
}

/** Two words for each of these cells, row by row in the order given. */
export async function hashCells(
  table: Table,
  rows: Int32Array,
  values: readonly ReadColumn[],
  job: Job,
): Promise<Int32Array> {
  const hashes = new Int32Array(2 * rows.length * values.length);
  const placeOf = new Int32Array(table.rowCount).fill(-1);
  rows.forEach((row, place) => (placeOf[row] = place));
  const adders = values.map((column) => cellAdder(table, column));
  const columns = values.map(({ column }) => column);
  for await (const batch of scan(table, { columns, job, task: "Finding the changed cells" })) {
    for (let row = 0; row < batch.rowCount; row++) {
      const place = placeOf[batch.firstRow + row]!;
      if (place < 0) continue;
      for (let at = 0; at < adders.length; at++)
        adders[at]!(batch.columns[at]!, row, hashes, 2 * (place * adders.length + at));
    }
  }
  return hashes;
}
