import { CellKey } from "../profile/value-table.ts";
import { quickReader } from "../values/quick-readers.ts";
import { valueOf, type ValueReading } from "../values/reading.ts";
import type { ColumnCells } from "./scan.ts";

/** Like `valueOf` for a scanned cell that has a value. The usual spellings are read from bytes, without a string. */
export function valueReader(reading: ValueReading): (cells: ColumnCells, row: number) => number | undefined {
  const key = new CellKey();
  const readQuickly = quickReader(reading);
  return (cells, row) => {
    key.locate(cells, row);
    const value = readQuickly(key.bytes, key.start, key.end);
    return Number.isNaN(value) ? valueOf(cells.text(row).trim(), reading) : value;
  };
}
