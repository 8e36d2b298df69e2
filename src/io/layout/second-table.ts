import { isRowCount, isRule } from "./dump.ts";
import { columnKinds, evidenceFor, isHeader, isYear } from "./header.ts";
import {
  extentOf,
  filledCount,
  isBlank,
  isComment,
  isFilled,
  isWord,
  kindOf,
  type SampleRecord,
} from "./sample-record.ts";

const MOST_TITLE_RECORDS = 8;
/** A header, its titles and enough rows to judge it by. */
export const JUDGED_RECORDS = 30;

const widthOf = (records: readonly SampleRecord[]): number => Math.max(0, ...records.map(extentOf));
const valueCount = (records: readonly SampleRecord[]): number =>
  records.flatMap(({ cells }) => cells).filter((cell) => kindOf(cell) !== "gap").length;

/**
 * The header of another table, if the records `below` a blank line start one. `first` is the start of the table above,
 * with its header. One word over numbers is enough only under a title, and where no other blank line parts the rows.
 */
export function secondHeader<T extends SampleRecord>(
  first: readonly SampleRecord[],
  below: readonly T[],
  isFirstBreak: boolean,
): T | undefined {
  const start = below.findIndex((record) => filledCount(record) > 1 && !isComment(record));
  const header = below[start];
  if (!header || start > MOST_TITLE_RECORDS || widthOf(first) < 2 || valueCount(first.slice(1, 4)) < 2)
    return undefined;
  const names = header.cells.filter(isFilled);
  if (
    !names.every((name) => isWord(name) || isYear(name)) ||
    new Set(names).size < names.length ||
    !header.cells.slice(1, extentOf(header)).every(isFilled)
  )
    return undefined;
  // Files that were joined repeat their header, and are one table.
  if (first.some(({ cells }) => header.cells.every((name, at) => name.trim() === (cells[at] ?? "").trim())))
    return undefined;

  const following = below.slice(start + 1);
  const end = following.findIndex(isBlank);
  const rows = end < 0 ? following : following.slice(0, end);
  if (!rows[0]) return undefined;
  // Only a column of row labels goes without a name.
  if (!isFilled(header.cells[0]) && !rows.every(({ cells }) => kindOf(cells[0]) !== "gap")) return undefined;
  if (isRule(rows[0], header, rows.slice(1))) return header;
  // Sparse rows say little about their columns, and one row says little unless it is complete.
  const width = extentOf(header);
  if (
    rows.length === 1 ? names.length < width || valueCount(rows) < width : valueCount(rows) <= (rows.length * width) / 2
  )
    return undefined;
  const years = names.filter(isYear).length;
  if (years > 0) return years > 1 && isHeader(header, rows) && !isHeader(rows[0], rows.slice(1)) ? header : undefined;
  const [own, above] = [evidenceFor(header, rows), evidenceFor(header, first.slice(1))];
  if (own.alike > 0 || widthOf(rows) > extentOf(header)) return undefined;
  const isOtherWidth = extentOf(header) !== widthOf(first);
  if (own.labels === 0) {
    // With no numbers under it, a header shows only in that a full block of text is unlike the table above.
    const isFull = [header, ...rows].every((record) => filledCount(record) === extentOf(header));
    const isEven = first.every((record) => extentOf(record) === extentOf(first[0]!));
    const isOtherShape = above.labels > 0 || (isOtherWidth && isEven);
    const isUnlike = [header, ...rows].every((record) => {
      const { fits, alike } = evidenceFor(record, first.slice(1));
      return fits + alike === 0;
    });
    return rows.length > 1 && first.length > 2 && isFull && isOtherShape && isUnlike ? header : undefined;
  }
  const kinds = columnKinds(first.slice(1));
  const hasOtherKinds = columnKinds(rows).some((kind, column) => kind && kind !== kinds[column]);
  if (hasOtherKinds) return header;
  const hasTitle = !below.slice(0, start).every(isBlank);
  return above.alike === 0 && (isOtherWidth || (isFirstBreak && hasTitle) || own.labels > 1) ? header : undefined;
}

/** Where the first table ends among these records, and the header of the one that follows it. */
export function findSecondTable<T extends SampleRecord>(records: readonly T[]): { end: T; header: T } | undefined {
  const first: T[] = [];
  let breaks = 0;
  for (const [at, record] of records.entries()) {
    if (!isBlank(record)) {
      if (first.length < JUDGED_RECORDS) first.push(record);
      continue;
    }
    if (first.length < 2) continue;
    const end = isRowCount(records[at - 1]!.cells.join(" ")) ? records[at - 1]! : record;
    const above = first.filter((each) => each !== end);
    const header = secondHeader(above, records.slice(at + 1, at + JUDGED_RECORDS), breaks++ === 0);
    if (header) return { end, header };
  }
  return undefined;
}
