import { RowKey } from "../keys/row-key.ts";
import { isNamedAsIdentifier } from "../names.ts";
import type { ColumnProfile } from "../profile/types.ts";
import { ValueTable } from "../profile/value-table.ts";
import { valueReader } from "../table/read-values.ts";
import type { ColumnCells } from "../table/scan.ts";
import { isOrdered, type ValueReading } from "../values/reading.ts";
import { NONE } from "./data.ts";

/** Turns a cell that has a value into a number: the value itself, or a code for its text. */
export type CellReader = (cells: ColumnCells, row: number) => number;

/** NaN for what is no finite number. */
export function numberReader(reading: ValueReading): CellReader {
  const read = valueReader(reading);
  return (cells, row) => {
    const value = read(cells, row);
    return Number.isFinite(value) ? value! : Number.NaN;
  };
}

/** Equal trimmed texts get equal codes, which count up in the order first seen. `values` gets the text of each. */
export function codeReader(values?: ValueTable): CellReader {
  const key = new RowKey();
  const table = values ?? new ValueTable();
  return (cells, row) => {
    key.read([cells], row);
    const code = table.find(key);
    return code === NONE ? table.add(key, values ? cells.text(row) : "") : code;
  };
}

/** Identifiers and free text predict nothing, and neither does a column of one value. */
export function isPredictor(name: string, { reading, count, distinct }: ColumnProfile): boolean {
  if (distinct < 2) return false;
  if (!isOrdered(reading.type)) return distinct <= count / 2;
  return !(reading.type === "integer" && isNamedAsIdentifier(name) && distinct > 0.9 * count);
}
