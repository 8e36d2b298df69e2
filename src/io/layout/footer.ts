import type { Warning } from "../../core/errors.ts";
import { plural, quoted } from "../../core/wording.ts";
import { evidenceFor, isYear } from "./header.ts";
import { extentOf, filledCount, isFilled, kindOf, type SampleRecord } from "./sample-record.ts";

export const MOST_FOOTER_ROWS = 20;

const TOTAL =
  /^\W*((grand|sub|gran)[- ]?)?(total(e?s?|en|i)|totaal|sum(me|a)?|gesamt(summe)?|insgesamt|somme|合計)(\s+\p{L}+)?\W*$/iu;
const NOTE = /^\s*([*†#©]|(sources?|notes?|fuente|notas?|quelle|fonte)\s*:|\(?\d+ (rows?|records?)\b)/i;

function looksLikeFooter(cells: readonly string[], columnCount: number): boolean {
  const label = cells.find(isFilled) ?? "";
  if (TOTAL.test(label)) return true;
  const alone = isFilled(cells[0]) && filledCount({ cells, line: 0 }) === 1 && kindOf(label) === "text";
  return (
    alone && (NOTE.test(label) || (columnCount > 1 && /\S\s+\S/.test(label)) || (columnCount > 2 && cells.length === 1))
  );
}

function looksLikeRow(record: SampleRecord, rows: readonly SampleRecord[], columnCount: number): boolean {
  if (looksLikeFooter(record.cells, columnCount) || extentOf(record) > columnCount) return false;
  // Totals often have no label, or a longer one.
  const label = record.cells[0] ?? "";
  if (isFilled(label) ? TOTAL.test(label.trim().split(/\s/)[0]!) : rows.every(({ cells }) => isFilled(cells[0])))
    return false;
  if (record.cells.filter(isYear).length > 1 && !rows.some(({ cells }) => cells.some(isYear))) return false;
  const { labels, fits } = evidenceFor(record, rows);
  return fits > labels || (labels === 0 && filledCount(record) > columnCount / 2);
}

/** Reports skipped records that go on like the rows above them, as when a recipe's last file had a totals row. */
export function skippedDataWarnings(
  skipped: readonly SampleRecord[],
  rows: readonly SampleRecord[],
  { columnCount, skipFooterRows }: { columnCount: number; skipFooterRows: number },
): Warning[] {
  const firstOther = skipped.findIndex((record) => !looksLikeRow(record, rows, columnCount));
  const count = firstOther < 0 ? skipped.length : firstOther;
  if (count === 0) return [];
  const { line, cells } = skipped[0]!;
  return [
    {
      code: "skipped-data",
      message: `${plural(count, "row that is skipped as a footer looks", "rows that are skipped as a footer look")} like data (line ${line}: ${quoted(cells.find(isFilled)!.trim())}).`,
      line,
      count,
      remedy: {
        label: count === 1 ? "Keep it" : "Keep them",
        read: { skipFooterRows: Math.max(0, skipFooterRows - count) },
      },
    },
  ];
}

/** Reports last rows that look like totals or a footnote. They stay, since a real row can look the same. */
export function footerWarnings(
  lastRows: readonly (readonly string[])[],
  table: { rowCount: number; columnCount: number; skipFooterRows: number; lineOf(row: number): number | undefined },
): Warning[] {
  const { rowCount, columnCount, skipFooterRows } = table;
  const count = lastRows.length - 1 - lastRows.findLastIndex((cells) => !looksLikeFooter(cells, columnCount));
  if (count === 0 || count === lastRows.length) return [];
  const places = Array.from({ length: count }, (_, at) => ({
    line: table.lineOf(rowCount - count + at),
    row: rowCount - count + at + 1,
  }));
  const label = quoted(lastRows.at(-count)!.find(isFilled)!.trim());
  const subject = count === 1 ? "The last row looks" : `The last ${plural(count, "row")} look`;
  return [
    {
      code: "footer",
      message: `${subject} like totals or a footnote (line ${places[0]!.line}: ${label}), and ${count === 1 ? "is" : "are"} counted as data.`,
      line: places[0]!.line,
      count,
      places,
      remedy: { label: count === 1 ? "Skip it" : "Skip them", read: { skipFooterRows: skipFooterRows + count } },
    },
  ];
}
