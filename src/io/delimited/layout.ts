import type { Job } from "../../core/job.ts";
import { uniqueNames } from "../../core/names.ts";
import { LacunaError, type Warning } from "../../core/problems.ts";
import type { ReadOverrides } from "../../core/recipe/schema.ts";
import type { ReadInfo } from "../../core/table.ts";
import { detectDecimal } from "../../core/values/decimal.ts";
import { plural, quoted } from "../../core/wording.ts";
import { detectHeader, joinHeader } from "../layout/header.ts";
import { extentOf, filledCount, isFilled, mostCommon, type SampleRecord } from "../layout/sample-record.ts";
import { isFence, titleRecords } from "../layout/title.ts";
import { skipLines, type TextPosition } from "../text/lines.ts";
import type { ScannableText } from "../text/text-file.ts";
import { bodyEnd } from "./body-end.ts";
import { detectDialect } from "./detect-dialect.ts";
import { readRecords, type RecordRange } from "./read-records.ts";
import type { Body } from "./rows.ts";

const DIALECT_SAMPLE_BYTES = [2 ** 15, 2 ** 18, 2 ** 21];
const DIALECT_SAMPLE_LINES = 10;
const SAMPLE = { chunkBytes: 2 ** 17, mostRecords: 1000, fewestRecords: 25, mostCells: 40_000, mostBytes: 2 ** 23 };

/** Where a text's header and rows are, and how they are written. */
export interface Layout {
  read: ReadInfo;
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

/** Whole lines from a place on: enough of them to judge by, even when each is very long. */
async function firstLines({ source, codec }: ScannableText, offset: number): Promise<string> {
  let text = "";
  for (const length of DIALECT_SAMPLE_BYTES) {
    const bytes = await source.read(offset, offset + length);
    text = codec.decode(bytes, 0, bytes.length);
    if (offset + length >= source.size) return text;
    if (text.replace(/^#.*/gm, "").split(/[\r\n]+/, DIALECT_SAMPLE_LINES + 1).length > DIALECT_SAMPLE_LINES) break;
  }
  const lastBreak = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"));
  return lastBreak > 0 ? text.slice(0, lastBreak) : text;
}

async function firstRecords(range: RecordRange, atLeast: number): Promise<PlacedRecord[]> {
  const found: PlacedRecord[] = [];
  let cells = 0;
  for await (const records of readRecords(range, SAMPLE.chunkBytes)) {
    for (let record = 0; record < records.rowCount; record++) {
      const offset = records.offset + records.recordStarts[record]!;
      const sampled = { cells: records.cells(record), line: records.lines[record]!, offset };
      // A run of blank lines says no more than one does.
      if (found.length > 0 && filledCount(sampled) === 0 && filledCount(found.at(-1)!) === 0) continue;
      found.push(sampled);
      cells += sampled.cells.length;
      const large =
        (cells > SAMPLE.mostCells && found.length >= SAMPLE.fewestRecords) ||
        offset > range.from.offset + SAMPLE.mostBytes;
      if (found.length > atLeast && (large || found.length >= SAMPLE.mostRecords)) return found;
    }
  }
  return found;
}

function skippedNotice(count: number, firstLine: string): Warning[] {
  if (count === 0 || firstLine === "") return [];
  const message = `Skipped ${plural(count, "line")} above the table, starting with ${quoted(firstLine)}.`;
  return [{ code: "skipped-lines", message, line: 1, count, remedy: { label: "Keep them", read: { skipRows: 0 } } }];
}

function headerNotices(
  records: readonly SampleRecord[],
  { headerRows, doubt }: ReturnType<typeof detectHeader>,
): Warning[] {
  const notice = (record: SampleRecord, message: string, label: string, rows: number): Warning[] => [
    { code: "header", message, line: record.line, remedy: { label, read: { headerRows: rows } } },
  ];
  if (doubt) {
    const message = `Line ${doubt.line} looks like one more header row or a row of units, and is counted as data.`;
    return notice(doubt, message, "Make it part of the header", headerRows + 1);
  }
  if (headerRows === 0) {
    const message = `Line ${records[0]!.line} looks like data, so the file is read without a header.`;
    return [{ ...notice(records[0]!, message, "Use it as the header", 1)[0]!, code: "no-header" }];
  }
  if (headerRows === 1) return [];
  return notice(
    records[1]!,
    `The header takes ${headerRows} rows, which are joined into names.`,
    "Use one header row",
    1,
  );
}

/** `edgeWidth` is how far to the right a pass over the whole file has found values, if one has run. */
export async function detectLayout(
  text: ScannableText,
  given: ReadOverrides,
  edgeWidth: number,
  job: Job,
): Promise<Layout> {
  const { source, codec } = text;
  const top: TextPosition = { offset: text.start, line: 1 };
  const topLines = await firstLines(text, top.offset);
  const firstLine = /^.*/.exec(topLines)![0];
  const declared = /^"?sep=(.)"?[,;\t ]*$/i.exec(firstLine)?.[1];
  const fenced = isFence(firstLine);

  const from = await skipLines(source, top, given.skipRows ?? Number(fenced || declared !== undefined));
  const lines = from === top ? topLines : await firstLines(text, from.offset);
  const dialect = detectDialect(fenced ? lines.replace(/^(```|~~~)\s*$/m, "") : lines, {
    ...given,
    delimiter: given.delimiter ?? declared,
  });
  const range: RecordRange = { source, codec, dialect, from, end: source.size };

  const sampled = await firstRecords(range, (given.headerRows ?? 1) * 2 + 2);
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
  const headerLength = header.length > 0 ? Math.max(...lengths) : mostCommon(lengths);
  const filledWidth = Math.max(1, edgeWidth, ...filled.map(extentOf));
  const columnCount = Math.min(headerLength, filledWidth);

  const afterHeader =
    header.length > 0 ? sampled[sampled.indexOf(header.at(-1)!) + 1] : given.skipRows === undefined ? filled[0] : from;
  const bodyStart = afterHeader ?? { offset: source.size, line: 0 };
  const skipFooterRows = given.skipFooterRows ?? Number(fenced && (await endsWithFence(text)));
  const keepEmptyRows = given.keepEmptyRows ?? false;
  const open: Body = { ...range, from: { offset: bodyStart.offset, line: bodyStart.line }, columnCount, keepEmptyRows };
  const body = { ...open, end: await bodyEnd(open, skipFooterRows, job), excerpt: skipFooterRows > 0 };

  const sampleRows = rows.filter(({ offset }) => offset < body.end);
  const sample = sampleRows.map(({ cells }) => cells);
  const decimal = given.decimal
    ? { mark: given.decimal }
    : detectDecimal(sample, columnCount, dialect.delimiter === ";" ? "," : ".");
  const skipRows = given.skipRows ?? filled[0].line - 1;
  return {
    read: {
      format: "delimited",
      encoding: text.encoding,
      ...dialect,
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
      ...(given.skipRows === undefined
        ? skippedNotice(skipRows, topLines.split(/[\r\n]/, skipRows).find(isFilled) ?? "")
        : []),
      ...(given.headerRows === undefined ? headerNotices(filled, guess) : []),
    ],
  };
}

async function endsWithFence({ source, codec }: ScannableText): Promise<boolean> {
  const tail = await source.read(Math.max(0, source.size - 64), source.size);
  return /[\r\n](```|~~~)\s*$/.test(codec.decode(tail, 0, tail.length));
}
