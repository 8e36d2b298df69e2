import type { Warning } from "../../core/errors.ts";
import type { DecimalVerdict } from "../../core/values/decimal.ts";
import { readNumber } from "../../core/values/number.ts";
import { plural, quoted } from "../../core/wording.ts";
import type { HeaderGuess } from "./header.ts";
import { isFilled, type SampleRecord } from "./sample-record.ts";

export function decimalNotice({ mark, undecided }: DecimalVerdict, rows: readonly SampleRecord[]): Warning[] {
  if (!undecided) return [];
  const { line } = rows[undecided.row]!;
  const other = mark === "." ? "," : ".";
  const value = readNumber(undecided.text, mark)!.value;
  const message = `${quoted(undecided.text.trim())} on line ${line} is read as ${value}. No other cell says whether the decimal mark is a point or a comma.`;
  return [
    {
      code: "decimal",
      message,
      line,
      remedy: { label: `Read it as ${readNumber(undecided.text, other)!.value}`, read: { decimal: other } },
    },
  ];
}

export function skippedNotice(count: number, firstLine: string): Warning[] {
  if (count === 0 || firstLine === "") return [];
  const message = `Skipped ${plural(count, "line")} above the table, starting with ${quoted(firstLine)}.`;
  return [{ code: "skipped-lines", message, line: 1, count, remedy: { label: "Keep them", read: { skipRows: 0 } } }];
}

export function secondTableNotice(header: SampleRecord, count: number): Warning[] {
  const { line, cells } = header;
  return [
    {
      code: "second-table",
      message: `Another table starts on line ${line}, with ${quoted(cells.find(isFilled)!.trim())}. Only the first is read and exported, which leaves out ${plural(count, "record")}.`,
      line,
      count,
      remedy: { label: "Read the second table", read: { skipRows: line - 1 } },
    },
  ];
}

export function dumpFooterNotice(count: number): Warning[] {
  if (count === 0) return [];
  const message = `Skipped ${plural(count, "line")} below the table, where a database's client prints the count of rows.`;
  const remedy = { label: count === 1 ? "Keep it" : "Keep them", read: { skipFooterRows: 0 } };
  return [{ code: "skipped-lines", message, count, remedy }];
}

export function headerNotices(
  records: readonly SampleRecord[],
  { headerRows, nameRows, doubt }: HeaderGuess,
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
  if (records.length === 1) {
    const message = `Line ${records[0]!.line} is the only record, and is read as the header, so the table has no rows.`;
    return notice(records[0]!, message, "Read it as data", 0);
  }
  if (headerRows === 1) return [];
  if (nameRows < headerRows) {
    const [count, next] = [headerRows - nameRows, records[nameRows]!];
    const subject = count === 1 ? `Line ${next.line} is` : `The ${count} rows from line ${next.line} on are`;
    const message = `${subject} part of the header, and not counted as data. The names come from above.`;
    return notice(next, message, count === 1 ? "Count it as data" : "Count them as data", nameRows);
  }
  return notice(
    records[1]!,
    `The header takes ${headerRows} rows, which are joined into names.`,
    "Use one header row",
    1,
  );
}

/** R writes no heading for its row names. A row with a stray last cell looks the same, so nothing is moved. */
export function shortHeaderNotice(header: readonly SampleRecord[], rows: readonly SampleRecord[]): Warning[] {
  if (header.length !== 1 || rows.length < 2) return [];
  const { cells: names, line } = header[0]!;
  const isShort =
    rows.every(({ cells }) => cells.length === names.length + 1) &&
    rows.some(({ cells }) => isFilled(cells.at(-1)!)) &&
    new Set(rows.map(({ cells }) => cells[0])).size === rows.length;
  const message =
    "The header has one cell fewer than the rows. If these start with row names, as R writes them, each name stands over the wrong column: save the file with row.names = FALSE, or add a first name to the header.";
  return isShort ? [{ code: "short-header", message, line }] : [];
}
