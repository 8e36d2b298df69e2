import { Tally } from "../tally.ts";
import type { TextPosition } from "../text/lines.ts";
import { CellMatcher } from "./cell-matcher.ts";
import { delimiterBytes } from "./dialect.ts";
import { readRecords, type RecordRange } from "./read-records.ts";
import { PLAIN, type Records } from "./records.ts";

/** A file with more runs of blank lines than this uses them to space its rows. */
const MOST_BREAKS = 20;

/** The part of a file that holds its rows, and which of the records there are rows. */
export interface Body extends RecordRange {
  columnCount: number;
  keepEmptyRows: boolean;
  headerCells?: readonly string[] | undefined;
}

export const isBlankLine = (records: Records, record: number, matcher: CellMatcher): boolean =>
  records.cellCounts[record] === 1 &&
  records.kinds[records.firstCells[record]!] === PLAIN &&
  matcher.isBlank(records, records.firstCells[record]!);

/** The next record whose first cell starts with a wanted byte, or the number of records. A loop that calls nothing runs twice as fast. */
function nextStartingWith(records: Records, wanted: Uint8Array, record: number): number {
  const { bytes, starts, firstCells, rowCount } = records;
  while (record < rowCount && wanted[bytes[starts[firstCells[record]!]!]!] === 0) record++;
  return record;
}

/** Leaves only rows in a run of records: blank lines go, and so do bare separators, which are counted. */
export class EmptyRowSkipper {
  readonly emptyRows = new Tally();
  /** Where the first runs of empty records start, since another table may follow one. */
  readonly breaks: TextPosition[] = [];
  readonly matcher: CellMatcher;
  private lastEmptyLine = -1;
  private readonly body: Body;
  /** 1 for a byte with which a blank cell may start. An empty one starts with whatever ends it. */
  private readonly mayStartEmpty: Uint8Array;

  constructor(body: Body) {
    this.body = body;
    this.matcher = new CellMatcher(body.codec);
    this.mayStartEmpty = this.matcher.edgesSpace.slice();
    for (const byte of [delimiterBytes(body.dialect, body.codec)[0]!, ...body.codec.encode(body.dialect.quote)!])
      this.mayStartEmpty[byte] = 1;
  }

  apply(records: Records): void {
    if (this.body.dialect.spooled === "records") return;
    // In a one-column file, a blank line is how a missing value is saved.
    if (this.body.columnCount > 1 && this.hasEmptyRecords(records))
      records.retain((record) => this.isRow(records, record));
  }

  private hasEmptyRecords(records: Records): boolean {
    for (let record = 0; (record = nextStartingWith(records, this.mayStartEmpty, record)) < records.rowCount; record++)
      if (this.isEmpty(records, record)) return true;
    return false;
  }

  private isEmpty(records: Records, record: number): boolean {
    const first = records.firstCells[record]!;
    for (let cell = first; cell < first + records.cellCounts[record]!; cell++) {
      if (!this.matcher.isBlank(records, cell)) return false;
    }
    return true;
  }

  private isRow(records: Records, record: number): boolean {
    if (!this.isEmpty(records, record)) return true;
    const line = records.lines[record]!;
    if (line !== this.lastEmptyLine + 1 && this.breaks.length < MOST_BREAKS)
      this.breaks.push({ offset: records.offset + records.recordStarts[record]!, line });
    this.lastEmptyLine = line;
    if (isBlankLine(records, record, this.matcher)) return false;
    if (!this.body.keepEmptyRows) this.emptyRows.add(records.lines[record]!);
    return this.body.keepEmptyRows;
  }
}

/** The rows of a body, in runs that know the number of their first row. */
export async function* readRows(
  body: Body,
  skipper = new EmptyRowSkipper(body),
  chunkBytes?: number,
): AsyncGenerator<Records> {
  let firstRow = 0;
  for await (const records of readRecords(body, chunkBytes)) {
    skipper.apply(records);
    records.firstRow = firstRow;
    firstRow += records.rowCount;
    if (records.rowCount > 0) yield records;
  }
}

/** How far through its body a run reaches, from 0 to 1. */
export const shareRead = (records: Records, { from, end }: RecordRange): number =>
  (records.offset + records.recordEnds[records.rowCount - 1]! - from.offset) / (end - from.offset);
