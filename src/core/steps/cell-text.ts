import type { AnyTable } from "../table/table.ts";
import type { DecimalMark } from "../values/number.ts";

export type CellValue = string | number | boolean | null;

export const decimalOf = (table: AnyTable, column: number): DecimalMark =>
  table.columns[column]?.decimal ?? table.read.decimal;

/** A value of a recipe, as a cell of a column with this decimal mark. */
export const cellText = (value: CellValue, decimal: DecimalMark): string | null =>
  typeof value === "number" ? String(value).replace(".", decimal) : value === null ? null : String(value);
