import { isFilled, type SampleRecord } from "./sample-record.ts";

/** What a database's client prints under a result: `(3 rows)` in any language, `3 rows selected.`, or the time taken. */
const ROW_COUNT = /^(\(\d+ ?\p{L}[\p{L}() ]*\)|\d+ (rows?|record\(s\)) (selected|in set|affected)\b[^,;|\t]*)$/iu;
const TIMING = /^(Time|Completion time|Elapsed): \d[^,;|\t]*$/;

export const isRowCount = (line: string): boolean => ROW_COUNT.test(line.trim());

/** A whole line that is drawn, such as `----+------`. */
export const isDrawnLine = (line: string): boolean => /^[-=+| ]+$/.test(line) && /[-=]{3}\+|\+[-=]{3}/.test(line);

/**
 * Dashes that underline the names. A row of `--` can be gaps too, but those are short, and recur. In a text that is
 * known to be a dump, it is enough that they are as long as the names.
 */
export function isRule(
  { cells }: SampleRecord,
  names: SampleRecord,
  following: readonly SampleRecord[],
  isDump = false,
): boolean {
  const strokes = cells.map((cell) => cell.trim()).filter(isFilled);
  if (strokes.length === 0 || !strokes.every((cell) => /^:?[-=+]+:?$/.test(cell))) return false;
  const fitsNames = cells.every((cell, at) => cell.trim().length === (names.cells[at] ?? "").trim().length);
  if ((isDump && fitsNames) || isDrawnLine(strokes[0]!)) return true;
  return strokes.some(
    (stroke) =>
      stroke.length > (fitsNames ? 1 : 3) && !following.some((row) => row.cells.some((cell) => cell.trim() === stroke)),
  );
}

/** How many of a text's last lines, blank ones aside, a database's client has added. */
export function dumpFooterLines(lastLines: readonly string[]): number {
  const lines = lastLines.map((line) => line.trim()).filter(isFilled);
  const footer = lines.slice(
    lines.findLastIndex((line) => !isRowCount(line) && !TIMING.test(line) && !isDrawnLine(line)) + 1,
  );
  const count = footer.findIndex(isRowCount);
  if (count < 0) return footer.some(isDrawnLine) && lines.length > footer.length + 1 ? footer.length : 0;
  // Without rows, the drawn line before the count is the header's own.
  return footer.length - (lines.length > footer.length + 1 ? 0 : count);
}
