import { columnKinds, evidenceFor, isHeader, isUnits, isYear } from "./header.ts";
import {
  extentOf,
  filledCount,
  isBlank,
  isComment,
  isFilled,
  isWord,
  kindOf,
  mostCommon,
  type SampleRecord,
} from "./sample-record.ts";
import { findSecondTable } from "./second-table.ts";

const MOST_TITLE_RECORDS = 100;
const MOST_DEVICE_LINES = 3;
/** Details such as a station's name over its coordinates look like a table of up to this many records. */
const MOST_DETAILS = 6;

export const isFence = (line = ""): boolean => /^\s*(```|~~~)[\w-]*\s*$/.test(line);

const nonBlank = (records: readonly SampleRecord[]): SampleRecord[] => records.filter((record) => !isBlank(record));

/** Passes blank lines and comments. A last comment as wide as the table is its header, as in `#id,name`. */
function afterComments(records: readonly SampleRecord[]): number {
  const start = records.findIndex((record) => !isBlank(record) && !isComment(record));
  // Where every record starts with #, that is data: colours, tags, ranks.
  if (start < 0)
    return Math.max(
      0,
      records.findIndex((record) => !isBlank(record)),
    );
  const last = records.findLastIndex((record, at) => at < start && !isBlank(record));
  const [first, ...rest] = nonBlank(records.slice(start));
  const width = first!.cells.length;
  const asWide = (record: SampleRecord): boolean =>
    record.cells.length === width && filledCount(record) > Math.max(1, width / 2);
  if (last < 0 || !asWide(records[last]!) || isHeader(first!, rest)) return start;
  return records.findLastIndex((record, at) => at < last && !asWide(record)) + 1;
}

/** A title, or a "key, value" line of export details: few cells, at the left or alone. */
function isSparse(record: SampleRecord, width: number): boolean {
  const filled = filledCount(record);
  if (filled === 1) return isFilled(record.cells[0]) || width > 2;
  return (
    record.cells.length < width / 2 ||
    (extentOf(record) === filled && filled <= Math.min(width - 1, Math.max(2, width / 4)))
  );
}

function afterSparseLines(records: readonly SampleRecord[]): number {
  const filled = nonBlank(records);
  // The lower half decides, since a title may have as many lines as a small table.
  const usualLength = mostCommon(filled.slice(filled.length >> 1).map(({ cells }) => cells.length));
  const tableWidth = Math.min(usualLength, Math.max(0, ...filled.map(extentOf)));
  if (tableWidth < 2) return 0;
  const start = records.findIndex((record) => !isBlank(record) && !isComment(record) && !isSparse(record, tableWidth));
  if (start <= 0 || start > MOST_TITLE_RECORDS) return 0;
  const above = nonBlank(records.slice(0, start));
  const [first, ...rest] = nonBlank(records.slice(start));
  // A number or date in the first cell makes a very incomplete row, not a title.
  if (above.some((record) => record.cells.length >= tableWidth && kindOf(record.cells[0]) === "number")) return 0;
  const verdict = isHeader(first!, rest);
  const alone = above.every((record) => filledCount(record) === 1);
  const setApart = isBlank(records[start - 1]!);
  if (verdict === undefined) return rest.length > 0 && (alone || setApart || above.length > 1) ? start : 0;
  return verdict || (alone && tableWidth > 2 && above.every(({ cells }) => cells.length === 1)) ? start : 0;
}

/** Passes export details of any width that a blank line sets apart from the header below them. */
function afterPreamble(records: readonly SampleRecord[]): number {
  for (let start = 2; start < Math.min(records.length, MOST_TITLE_RECORDS); start++) {
    if (!isBlank(records[start - 1]!) || isBlank(records[start]!)) continue;
    const above = nonBlank(records.slice(0, start));
    const [first, ...rest] = nonBlank(records.slice(start));
    const width = extentOf(first!);
    const narrower =
      above.every((record) => extentOf(record) < width) &&
      first!.cells.length === mostCommon(rest.map(({ cells }) => cells.length));
    const oneColumn =
      width === 1 && above.length <= 3 && rest.length > 1 && above.every(({ cells }) => kindOf(cells[0]) === "text");
    // Details as wide as the table show in that they do not fit its columns, as rows of it would.
    const areDetails =
      above.length > 1 &&
      rest.length > above.length &&
      above.every((record) => extentOf(record) <= width && evidenceFor(record, rest).labels > 0) &&
      evidenceFor(first!, rest).fits === 0;
    if ((narrower || oneColumn || areDetails) && filledCount(first!) >= width - 1 && isHeader(first!, rest))
      return start;
  }
  return 0;
}

/** A logger's lines about itself, right above the names. They are not as wide as the table, or hold a serial number. */
function afterDeviceLines(records: readonly SampleRecord[]): number {
  for (let start = 1; start <= MOST_DEVICE_LINES && start + 1 < records.length; start++) {
    const [names, rest] = [records[start]!, nonBlank(records.slice(start + 1))];
    const width = extentOf(names);
    const cells = names.cells.slice(0, width);
    if (!rest[0] || !cells.every(isWord) || new Set(cells).size < width || isUnits(names)) continue;
    if (names.cells.length !== mostCommon(rest.map((record) => record.cells.length))) continue;
    if (evidenceFor(names, rest).labels < 2) continue;
    const next = evidenceFor(rest[0], rest.slice(1));
    const isDetails = (record: SampleRecord): boolean => {
      const extent = extentOf(record);
      // Holes are merged cells, and make it an upper row of the header.
      const isOtherWidth = extent > width || (extent < width && extent === filledCount(record));
      if (isOtherWidth && record.cells.length !== names.cells.length) return true;
      const hasSerial = record.cells.some((cell) => kindOf(cell) === "number" && !isYear(cell));
      return hasSerial && record.cells.filter(isWord).length > extent / 2 && next.labels > 1 && next.fits === 0;
    };
    if (records.slice(0, start).every(isDetails)) return start;
  }
  return 0;
}

/** A narrow table above a wider one looks like its preamble. It is a table if it has a header and even, typed columns. */
function startOfFirstTable(records: readonly SampleRecord[], skipped: number): number | undefined {
  const start = records.findIndex((record) => filledCount(record) > 1);
  const second = start >= 0 && start < skipped ? findSecondTable(records.slice(start)) : undefined;
  if (!second) return undefined;
  const [header, ...rows] = records.slice(start, records.indexOf(second.end));
  const kinds = columnKinds(rows);
  const { labels, fits } = evidenceFor(header!, rows);
  const isEven = rows.every(
    (row) => extentOf(row) <= extentOf(header!) && filledCount(row) > 0 && evidenceFor(row, rows).labels === 0,
  );
  const isKeysAndValues = extentOf(header!) === 2 && !kinds[0] && rows.length < MOST_DETAILS;
  return labels > 0 && fits === 0 && rows.length > 1 && isEven && !isKeysAndValues ? start : undefined;
}

/** How many of these records stand above the table: titles, export details, comments and blank lines. */
export function titleRecords(records: readonly SampleRecord[]): number {
  const afterTop = afterComments(records);
  const rest = records.slice(afterTop);
  if (rest[0] && isComment(rest[0])) return afterTop;
  const skipped = afterSparseLines(rest) || afterPreamble(rest) || afterDeviceLines(rest);
  return afterTop + (startOfFirstTable(rest, skipped) ?? skipped);
}
