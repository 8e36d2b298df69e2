import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { uniqueNames } from "../../core/names.ts";
import type { ReadInfo, ReadOverrides } from "../../core/read-settings.ts";
import { type DecimalVerdict, detectDecimal } from "../../core/values/decimal.ts";
import { plural } from "../../core/wording.ts";
import { detectHeader, joinHeader } from "../layout/header.ts";
import { decimalNotice, headerNotices, shortHeaderNotice, skippedNotice } from "../layout/notices.ts";
import { extentOf, filledCount, isFilled, mostCommon, type SampleRecord } from "../layout/sample-record.ts";
import { isComment, isFence, titleRecords } from "../layout/title.ts";
import { bodyEnd } from "./body-end.ts";
import { readRecords, type RecordRange } from "./read-records.ts";
import type { Body } from "./rows.ts";

const MOST_COMMENTS = 10_000;
export const SAMPLE = {
  chunkBytes: 2 ** 17,
  mostRecords: 1000,
  fewestRecords: 25,
  mostCells: 40_000,
  mostBytes: 2 ** 23,
};

/** Where a text's header and rows are, and how they are written. */
export interface Layout {
  read: Pick<ReadInfo, "decimal" | "skipRows" | "headerRows" | "skipFooterRows" | "keepEmptyRows">;
  names: string[];
  /** Counts the unnamed, empty cells at the right edge too, which become columns if a later row fills them. */
  headerLength: number;
  header: RecordRange;
  body: Body;
  sample: (readonly string[])[];
  warnings: Warning[];
}

interface PlacedRecord extends SampleRecord {
  offset: number;
}

async function firstRecords(range: RecordRange, atLeast: number): Promise<PlacedRecord[]> {
  const found: PlacedRecord[] = [];
  let [cells, comments] = [0, 0];
  for await (const records of readRecords(range, SAMPLE.chunkBytes)) {
    for (let record = 0; record < records.rowCount; record++) {
      const offset = records.offset + records.recordStarts[record]!;
      const sampled = { cells: records.cells(record), line: records.lines[record]!, offset };
      // A run of blank lines says no more than one does.
      if (found.length > 0 && filledCount(sampled) === 0 && filledCount(found.at(-1)!) === 0) continue;
      found.push(sampled);
      // Comments above the table are no part of its sample.
      if (
        comments === found.length - 1 &&
        comments < MOST_COMMENTS &&
        (isComment(sampled) || filledCount(sampled) === 0)
      )
        comments++;
      cells += sampled.cells.length;
      const large =
        (cells > SAMPLE.mostCells && found.length - comments >= SAMPLE.fewestRecords) ||
        offset > range.from.offset + SAMPLE.mostBytes;
      if (found.length > atLeast && (large || found.length - comments >= SAMPLE.mostRecords)) return found;
    }
  }
  return found;
}

/** A sheet's rows all have one length, though the spool leaves out their last empty cells. */
function padded(records: readonly PlacedRecord[]): PlacedRecord[] {
  const length = Math.max(0, ...records.map(extentOf));
  return records.map((record) => ({ ...record, cells: Array.from({ length }, (_, at) => record.cells[at] ?? "") }));
}

export interface LayoutHints {
  /** How far to the right a pass over the whole file has found values, if one has run. */
  edgeWidth: number;
  /** A line before the range that was skipped unasked. */
  skippedLine?: string | undefined;
  /** The table stands in a code fence that closes on the last line. */
  fenced?: boolean;
}

/** Finds the title, header, rows and footer in a range that starts after any lines that are known to be skipped. */
export async function detectLayout(
  range: RecordRange,
  given: ReadOverrides,
  hints: LayoutHints,
  job: Job,
): Promise<Layout> {
  const { source, dialect, from } = range;
  const { edgeWidth, fenced = false } = hints;
  const found = await firstRecords(range, (given.headerRows ?? 1) * 2 + 2);
  const sampled = dialect.spooled ? padded(found) : found;
  const records = sampled.filter(({ cells }) => !(fenced && isFence(cells[0])));
  const tableRecords = records.slice(given.skipRows === undefined ? titleRecords(records) : 0);
  const filled = tableRecords.filter((record) => filledCount(record) > 0);
  if (!filled[0]) {
    const where = given.skipRows ? ` after its first ${plural(given.skipRows, "line")}` : "";
    throw new LacunaError("empty-file", `The file is empty${where}: it has no header and no rows.`);
  }
  const guess = given.headerRows === undefined ? detectHeader(filled) : { headerRows: given.headerRows };
  const header = filled.slice(0, guess.headerRows);
  const rows = filled.slice(guess.headerRows);

  const lengths = (header.length > 0 ? header : rows).map(({ cells }) => cells.length);
  const headerLength = dialect.spooled ? Infinity : header.length > 0 ? Math.max(...lengths) : mostCommon(lengths);
  const filledWidth = Math.max(1, edgeWidth, ...filled.map(extentOf));
  const columnCount = Math.min(headerLength, filledWidth);

  const afterHeader =
    header.length > 0 ? sampled[sampled.indexOf(header.at(-1)!) + 1] : given.skipRows === undefined ? filled[0] : from;
  const bodyStart = afterHeader ?? { offset: source.size, line: 0 };
  const skipFooterRows = given.skipFooterRows ?? Number(fenced);
  const keepEmptyRows = given.keepEmptyRows ?? false;
  const open: Body = {
    ...range,
    from: { offset: bodyStart.offset, line: bodyStart.line },
    columnCount,
    keepEmptyRows,
    headerCells: header[0]?.cells,
  };
  const body = { ...open, end: await bodyEnd(open, skipFooterRows, job), excerpt: skipFooterRows > 0 };

  const sampleRows = rows.filter(({ offset }) => offset < body.end);
  const sample = sampleRows.map(({ cells }) => cells);
  const decimal: DecimalVerdict =
    given.decimal || dialect.spooled
      ? { mark: given.decimal ?? "." }
      : detectDecimal(sample, columnCount, dialect.delimiter === ";" ? "," : ".");
  const skipRows = given.skipRows ?? filled[0].line - 1;
  const firstTitle = records
    .slice(0, records.length - tableRecords.length)
    .flatMap(({ cells }) => cells)
    .find(isFilled);
  return {
    read: {
      decimal: decimal.mark,
      skipRows,
      headerRows: guess.headerRows,
      skipFooterRows,
      keepEmptyRows,
    },
    names: uniqueNames(joinHeader(header, columnCount)),
    headerLength,
    header: {
      ...range,
      from: { offset: filled[0].offset, line: filled[0].line },
      end: header.length > 0 ? bodyStart.offset : filled[0].offset,
      excerpt: true,
    },
    body,
    sample,
    warnings: [
      ...(given.skipRows === undefined ? skippedNotice(skipRows, hints.skippedLine ?? firstTitle ?? "") : []),
      ...(given.headerRows === undefined ? headerNotices(filled, guess) : []),
      ...shortHeaderNotice(header, rows),
      // Where commas separate cells, the point is the decimal mark by all convention.
      ...(dialect.delimiter === "," ? [] : decimalNotice(decimal, sampleRows)),
    ],
  };
}
