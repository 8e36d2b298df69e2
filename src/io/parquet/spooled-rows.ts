import type { Job } from "../../core/job.ts";
import type { RowSource, Span } from "../../core/table/table.ts";
import { RowOffsets } from "../delimited/row-offsets.ts";
import { readRows } from "../delimited/rows.ts";
import type { SpoolMaker } from "../spool.ts";
import { CellSpool } from "../spooled/cell-spool.ts";
import { cellBatches } from "./batches.ts";
import type { RowStretch } from "./page-store.ts";
import type { StoredColumn } from "./stored-column.ts";

/** Copies a row group as delimited text, in which one row can be read without the others. */
export async function spoolRows(
  columns: readonly StoredColumn[],
  group: RowStretch,
  makeSpool: SpoolMaker,
  job: Job,
): Promise<RowSource["rows"]> {
  const pause = (row: number): Promise<void> =>
    job.checkpoint({ task: "Preparing rows", done: (row - group.firstRow) / group.rowCount });
  const spool = new CellSpool(await makeSpool(), "records");
  const span: Span = { bytes: new Uint8Array(0), start: 0, end: 0 };
  for await (const batch of cellBatches(columns, group, pause)) {
    for (let row = 0; row < batch.rowCount; row++) {
      for (const cells of batch.columns) {
        const type = cells.typeOf(row);
        cells.locate(row, span);
        if (type) spool.utf8(span.bytes, span.start, span.end, type);
        else spool.null();
      }
      spool.endRow();
    }
    await spool.flushIfFull();
  }
  const body = { ...(await spool.finish()), columnCount: columns.length, keepEmptyRows: true };
  const offsets = new RowOffsets();
  for await (const records of readRows(body)) {
    offsets.add(records);
    await pause(group.firstRow + group.rowCount);
  }
  return (rows, chosen) =>
    offsets.cells(
      body,
      rows.map((row) => row - group.firstRow),
      chosen,
    );
}
