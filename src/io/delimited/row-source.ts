import type { Cell, RowSource, SourceCells, Span, Spans } from "../../core/table/table.ts";
import type { CellType } from "../../core/values/cell-type.ts";
import type { Records } from "./records.ts";
import type { RowOffsets } from "./row-offsets.ts";
import { type Body, readRows, shareRead } from "./rows.ts";

/** One column of a run of records. It is all that a pass sees of the scanner. */
class RecordColumn implements SourceCells {
  private readonly records: Records;
  private readonly column: number;

  constructor(records: Records, column: number) {
    this.records = records;
    this.column = column;
  }

  cell(row: number): Cell {
    return this.records.cell(row, this.column);
  }

  typeOf(row: number): CellType | undefined {
    return this.records.typeOf(row, this.column);
  }

  locate(row: number, span: Span): void {
    const { records } = this;
    const cell = records.firstCells[row]! + this.column;
    span.bytes = records.bytes;
    span.start = records.starts[cell]!;
    span.end = records.ends[cell]!;
  }

  locateAll(spans: Spans): void {
    const { column, records } = this;
    const { firstCells, starts: allStarts, ends: allEnds } = records;
    const { count, rows, starts, ends } = spans;
    spans.bytes = records.bytes;
    for (let at = 0; at < count; at++) {
      const cell = firstCells[rows[at]!]! + column;
      starts[at] = allStarts[cell]!;
      ends[at] = allEnds[cell]!;
    }
  }
}

export function delimitedSource(body: Body, offsets: RowOffsets, widestRow: number): RowSource {
  return {
    widestRow,
    rows: (rows, columns) => offsets.cells(body, rows, columns),
    async *scan({ columns: wanted, job, task }) {
      let columns: RecordColumn[] | undefined;
      // The scanner fills the same `Records` for every run.
      for await (const records of readRows(body)) {
        columns ??= wanted.map((column) => new RecordColumn(records, column));
        yield { firstRow: records.firstRow, rowCount: records.rowCount, columns };
        await job.checkpoint({ task, done: shareRead(records, body) });
      }
    },
  };
}
