import { LacunaError, type Warning } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { uniqueNames } from "../../core/names.ts";
import type { ReadInfo, ReadOverrides } from "../../core/read-settings.ts";
import { type DecimalVerdict, detectDecimal } from "../../core/values/decimal.ts";
import { plural } from "../../core/wording.ts";
import { skippedDataWarnings } from "../layout/footer.ts";
import { detectHeader, joinHeader } from "../layout/header.ts";
import {
  decimalNotice,
  dumpFooterNotice,
  headerNotices,
  secondTableNotice,
  shortHeaderNotice,
  skippedNotice,
} from "../layout/notices.ts";
import { extentOf, filledCount, isComment, isFilled, mostCommon, type SampleRecord } from "../layout/sample-record.ts";
import { findSecondTable, JUDGED_RECORDS, secondHeader } from "../layout/second-table.ts";
import { isFence, titleRecords } from "../layout/title.ts";
import type { TextPosition } from "../text/lines.ts";
import { bodyEnd, countRecords } from "./body-end.ts";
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

/** How many rows are sampled from a table of this width. */
export const sampleSize = (columnCount: number): number =>
  Math.max(SAMPLE.fewestRecords, Math.min(SAMPLE.mostRecords, Math.ceil(SAMPLE.mostCells / columnCount)));

/** Where a text's header and rows are, and how they are written. */
export interface Layout {
  read: Pick<ReadInfo, "decimal" | "skipRows" | "headerRows" | "skipFooterRows" | "keepEmptyRows">;
  names: string[];
  /** The first rows of the header, which give the names. Any others describe the columns. */
  nameRows: number;
  /** Counts the unnamed, empty cells at the right edge too, which become columns if a later row fills them. */
  headerLength: number;
  header: RecordRange;
  body: Body;
  sample: (readonly string[])[];
  warnings: Warning[];
  /** The header and the first rows, where the rest of the body has yet to be searched for a second table. */
  unsearched?: { first: SampleRecord[]; from: number } | undefined;
}

interface PlacedRecord extends SampleRecord {
  offset: number;
}

/** A table under the first: where the first ends, and the header that follows. */
interface SecondTable {
  end: TextPosition;
  header: SampleRecord;
}

/** What a pass over the whole file has found that the sample did not show. */
export interface Findings {
  /** How far to the right there are values. */
  edgeWidth?: number;
  secondTable?: SecondTable;
}

async function firstRecords(range: RecordRange, atLeast: number, most = SAMPLE.mostRecords): Promise<PlacedRecord[]> {
  const found: PlacedRecord[] = [];
  let [cells, comments] = [0, 0];
  for await (const records of readRecords(range, Math.ceil((SAMPLE.chunkBytes * most) / SAMPLE.mostRecords))) {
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
      if (found.length > atLeast && (large || found.length - comments >= most)) return found;
    }
  }
  return found;
}

/** A sheet's rows all have one length, though the spool leaves out their last empty cells. */
function padded(records: readonly PlacedRecord[]): PlacedRecord[] {
  const length = Math.max(0, ...records.map(extentOf));
  return records.map((record) => ({ ...record, cells: Array.from({ length }, (_, at) => record.cells[at] ?? "") }));
}

const hasComma = (sample: Layout["sample"]): boolean => sample.some((row) => row.some((cell) => cell.includes(",")));

export interface LayoutHints {
  /** A line before the range that was skipped unasked. */
  skippedLine?: string | undefined;
  /** The table stands in a code fence that closes on the last line. */
  fenced?: boolean;
  /** The last lines, inside any fence, that look like those that a database's client adds. */
  dumpFooter?: number;
  /** For a shorter sample than usual. */
  mostRecords?: number | undefined;
}

/** Looks under the blank lines that a pass has met beyond the sample. */
export async function laterTable(
  { body, unsearched }: Pick<Layout, "body" | "unsearched">,
  breaks: readonly TextPosition[],
): Promise<SecondTable | undefined> {
  for (const [at, end] of breaks.entries()) {
    if (!unsearched || end.offset < unsearched.from) continue;
    const header = secondHeader(
      unsearched.first,
      await firstRecords({ ...body, from: end }, 0, JUDGED_RECORDS),
      at === 0,
    );
    if (header) return { end, header };
  }
  return undefined;
}

/** The first records that a given count of footer rows leaves out. */
async function skippedRecords(
  range: RecordRange,
  body: Body,
  sampled: readonly PlacedRecord[],
): Promise<SampleRecord[]> {
  // Only a scan from a known line can number the lines.
  const from = sampled.findLast(({ offset }) => offset <= body.end) ?? range.from;
  for await (const { offset, recordStarts, lines, rowCount } of readRecords({ ...range, from })) {
    const record = recordStarts.subarray(0, rowCount).findIndex((start) => offset + start >= body.end);
    if (record < 0) continue;
    const skipped = await firstRecords({ ...range, from: { offset: body.end, line: lines[record]! } }, 0);
    return skipped.filter((each) => filledCount(each) > 0);
  }
  return [];
}

/** Finds the title, header, rows and footer in a range that starts after any lines that are known to be skipped. */
export async function detectLayout(
  range: RecordRange,
  given: ReadOverrides,
  hints: LayoutHints & Findings,
  job: Job,
): Promise<Layout> {
  const { source, dialect, from } = range;
  const { edgeWidth = 0, fenced = false } = hints;
  const found = await firstRecords(range, (given.headerRows ?? 1) * 2 + 2, hints.mostRecords);
  const sampled = dialect.spooled ? padded(found) : found;
  const records = sampled.filter(({ cells }) => !(fenced && isFence(cells[0])));
  const tableRecords = records.slice(given.skipRows === undefined ? titleRecords(records) : 0);
  const findsEnd = given.skipFooterRows === undefined;
  const second = findsEnd ? (hints.secondTable ?? findSecondTable(tableRecords)) : undefined;
  const filled = tableRecords.filter(
    (record) => filledCount(record) > 0 && record.offset < (second?.end.offset ?? Infinity),
  );
  if (!filled[0]) {
    const where = given.skipRows ? ` after its first ${plural(given.skipRows, "line")}` : "";
    throw new LacunaError("empty-file", `The file is empty${where}: it has no header and no rows.`);
  }
  const guess =
    given.headerRows === undefined
      ? detectHeader(filled, Boolean(hints.dumpFooter))
      : { headerRows: given.headerRows, nameRows: given.headerRows };
  const header = filled.slice(0, guess.headerRows);
  const rows = filled.slice(guess.headerRows);

  const lengths = (header.length > 0 ? header : rows).map(({ cells }) => cells.length);
  const headerLength = dialect.spooled ? Infinity : header.length > 0 ? Math.max(...lengths) : mostCommon(lengths);
  const filledWidth = Math.max(1, edgeWidth, ...filled.map(extentOf));
  const columnCount = Math.min(headerLength, filledWidth);

  const afterHeader =
    header.length > 0 ? sampled[sampled.indexOf(header.at(-1)!) + 1] : given.skipRows === undefined ? filled[0] : from;
  const bodyStart = afterHeader ?? { offset: source.size, line: 0 };
  const keepEmptyRows = given.keepEmptyRows ?? false;
  const open: Body = {
    ...range,
    from: { offset: bodyStart.offset, line: bodyStart.line },
    columnCount,
    keepEmptyRows,
    headerCells: header[0]?.cells,
  };
  // In one column, only a rule under the name tells a count of rows from a value.
  const isDump = findsEnd && !second && (columnCount > 1 || guess.nameRows < guess.headerRows);
  const dumpFooter = isDump ? (hints.dumpFooter ?? 0) : 0;
  const skipFooterRows = second
    ? await countRecords({ ...open, from: second.end }, job)
    : (given.skipFooterRows ?? Number(fenced) + dumpFooter);
  const end = second?.end.offset ?? (await bodyEnd(open, skipFooterRows, job));
  const body = { ...open, end, excerpt: skipFooterRows > 0 };
  const skipped = given.skipFooterRows ? await skippedRecords(range, body, sampled) : [];

  const sampleRows = rows.filter(({ offset }) => offset < body.end);
  const sample = sampleRows.map(({ cells }) => cells);
  const decimal: DecimalVerdict =
    given.decimal || dialect.spooled || (dialect.delimiter === "," && !hasComma(sample))
      ? { mark: given.decimal ?? "." }
      : detectDecimal(sample, columnCount, dialect.delimiter === ";" ? "," : ".");
  const isAllSampled = found.length < SAMPLE.fewestRecords && range.end - from.offset <= SAMPLE.mostBytes;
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
    names: uniqueNames(joinHeader(header.slice(0, guess.nameRows), columnCount)),
    nameRows: guess.nameRows,
    headerLength,
    header: {
      ...range,
      from: { offset: filled[0].offset, line: filled[0].line },
      end: header.length > 0 ? bodyStart.offset : filled[0].offset,
      excerpt: true,
    },
    body,
    sample,
    unsearched:
      findsEnd && !second && !isAllSampled
        ? { first: filled.slice(0, JUDGED_RECORDS), from: sampled.at(-JUDGED_RECORDS)?.offset ?? 0 }
        : undefined,
    warnings: [
      ...(given.skipRows === undefined ? skippedNotice(skipRows, hints.skippedLine ?? firstTitle ?? "") : []),
      ...(given.headerRows === undefined ? headerNotices(filled, guess) : []),
      ...shortHeaderNotice(header, sampleRows),
      ...(second ? secondTableNotice(second.header, skipFooterRows) : dumpFooterNotice(dumpFooter)),
      ...skippedDataWarnings(skipped, sampleRows, { columnCount, skipFooterRows }),
      // Where commas separate cells, the point is the decimal mark by all convention.
      ...(dialect.delimiter === "," ? [] : decimalNotice(decimal, sampleRows)),
    ],
  };
}
