import { type Body, readRows } from "../io/delimited/rows.ts";
import { range } from "./property.ts";

/** The declared type of each cell of each row. */
export async function typesIn(body: Body) {
  const rows = [];
  for await (const records of readRows(body)) {
    for (const record of range(records.rowCount))
      rows.push(range(body.columnCount).map((column) => records.typeOf(record, column)));
  }
  return rows;
}
