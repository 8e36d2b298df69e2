import Papa from "papaparse";
import { kindOf, mostCommon } from "../layout/sample-record.ts";
import type { Dialect } from "./dialect.ts";

const JUDGED_RECORDS = 150;
const JUDGED_CELLS = 1000;
const JUDGED_COLUMNS = 50;
const LEADING_VALUES = 3;

/** How much a delimiter's table is believed, all else being equal. Space and colon are common inside values. */
export const DELIMITERS = new Map([
  [",", 1],
  [";", 1.01],
  ["\t", 1.02],
  ["|", 1],
  ["::", 1],
  [" ", 0.7],
  [":", 0.6],
]);
const WEAK = new Set([" ", ":"]);
/** A table of one column is what is left when no delimiter does better than this. */
const ONE_COLUMN_BELIEF = 0.45;

function split(text: string, { delimiter, quote, escape, skipSpaces }: Dialect): { rows: string[][]; errors: number } {
  const tight = skipSpaces
    ? text.replaceAll(new RegExp(`(^|[${delimiter.replace(/[\\\]^-]/g, "\\$&")}]) +`, "gm"), "$1")
    : text;
  // Papa has no way to switch quoting off, and replaces a delimiter that it dislikes.
  const quoteChar = quote || "\u{FFFF}";
  const { data, errors } = Papa.parse<string[]>(delimiter === " " ? tight.replace(/ $/gm, "") : tight, {
    delimiter,
    newline: "\n",
    quoteChar,
    escapeChar: escape === "backslash" ? "\\" : quoteChar,
    preview: JUDGED_RECORDS,
  });
  return {
    rows: data.filter((row) => row.length > 1 || row[0]!.trim() !== ""),
    errors: new Set(errors.map(({ row }) => row)).size,
  };
}

/** From 0 for a cell that a wrong split left behind, to 1 for a number, a date or a gap. */
function cellQuality(cell: string, wasQuoted: (cell: string) => boolean): number {
  const text = cell.trim();
  if (kindOf(text) !== "text") return 1;
  if (wasQuoted(cell)) return 0.9;
  const isInches = /\d"/.test(text);
  const hasCutQuote = /^["']/.test(text) || (text.split('"').length % 2 === 0 && !isInches);
  if (hasCutQuote || text.includes("\t")) return 0.1;
  const hasCutBracket = text.split(/[([{]/).length !== text.split(/[)\]}]/).length;
  if (hasCutBracket || /[;|](\S|$)|,\S.*,\S/.test(text)) return 0.45;
  return /,(\S|$)|\S {3,}\S|'$/.test(text) ? 0.6 : 0.85;
}

/** A row counts as much whatever number of cells it was cut into, and one bad cell casts doubt on all of them. */
function rowQuality(cells: readonly string[], wasQuoted: (cell: string) => boolean): number {
  const qualities = cells.map((cell) => cellQuality(cell, wasQuoted));
  return 0.75 * (qualities.reduce((sum, each) => sum + each) / cells.length) + 0.25 * Math.min(...qualities);
}

/** Later rows weigh more, since whatever is not the table stands above it. */
function weightedMean(values: readonly number[]): number {
  const weightAt = (row: number): number => 0.3 + row / values.length;
  return (
    values.reduce((sum, value, row) => sum + value * weightAt(row), 0) /
    values.reduce((sum, _, row) => sum + weightAt(row), 0)
  );
}

/** Text with spaces or colons splits evenly by chance, so these need a column of numbers and few rows out of line. */
function isWeakTable(rows: readonly string[][], width: number, delimiter: string): boolean {
  const even = rows.filter((row) => row.length === width);
  const fitsHeader = rows[0]!.length === width;
  // Times and amounts such as 1 200 300 are values whole.
  if (even.every((row, at) => at === 0 || kindOf(row.join(delimiter)) !== "text")) {
    return delimiter === " " && rows.length > 1 && width > 2 && fitsHeader;
  }
  const typed = Array.from(
    { length: width },
    (_, column) => column < JUDGED_COLUMNS && even.slice(1).every((row) => kindOf(row[column]) !== "text"),
  ).filter(Boolean).length;
  const isNumeric = typed >= Math.min(JUDGED_COLUMNS, Math.max(2, width - 1));
  if (isNumeric) return even.length >= 0.5 * rows.length;
  // Rows that start with several values and end in free text, as logs do.
  const led = rows.filter(
    (row) => row.length > LEADING_VALUES && row.slice(0, LEADING_VALUES).every((cell) => kindOf(cell) !== "text"),
  );
  if (delimiter === " " && led.length >= Math.max(2, 0.9 * (rows.length - 1))) return true;
  const isEven = even.length === rows.length;
  return fitsHeader && even.length >= 0.8 * rows.length && (typed > 0 || (isEven && rows.length > 4 && width > 2));
}

/** Values such as 1,5 or "Smith, Ann" under a one-cell header are one column. */
function isOneColumnWithCommas([header, ...rest]: readonly string[][], skipsSpaces: boolean): boolean {
  if (header!.length > 1 || rest.length === 0) return false;
  const isNumber = (row: string[]): boolean =>
    kindOf(row.join(",")) !== "text" && (row.length <= 2 || row.slice(1).every((cell) => /^\d{3}\b/.test(cell)));
  const isPhrase = (row: string[]): boolean => row.length <= 2 && row.every((cell) => kindOf(cell) === "text");
  return rest.every(isNumber) || (skipsSpaces && rest.every(isPhrase));
}

/** How much the cells look like whole values. */
function fitOf(text: string, dialect: Dialect, { rows, errors }: ReturnType<typeof split>): number {
  const { quote } = dialect;
  const hasQuotes = quote !== "" && text.includes(quote);
  const wasQuoted = (cell: string): boolean =>
    hasQuotes &&
    text.includes(quote + cell.replaceAll(quote, dialect.escape === "double" ? quote + quote : `\\${quote}`) + quote);
  const cellsPerRow = Math.ceil(JUDGED_CELLS / rows.length);
  const quality = weightedMean(rows.map((row) => rowQuality(row.slice(0, cellsPerRow), wasQuoted)));
  return (1 - (0.5 * errors) / (rows.length + errors)) * quality;
}

/** How consistent and well-typed the table is that a dialect makes of the text. */
export function judgeDialect(text: string, dialect: Dialect): number {
  const parsed = split(text, dialect);
  const { rows } = parsed;
  if (rows.length === 0) return 0;
  const { delimiter, quote } = dialect;
  const hasQuotes = quote !== "" && text.includes(quote);
  const widths = rows.map((row) => row.length).filter((length) => length > 1);
  if (widths.length === 0) return ONE_COLUMN_BELIEF * fitOf(text, dialect, parsed);
  const width = mostCommon(widths);
  const standsBetweenQuotes = hasQuotes && text.split(quote + delimiter + quote).length > rows.length / 2;
  if (WEAK.has(delimiter) && !standsBetweenQuotes && !isWeakTable(rows, width, delimiter)) return 0;
  if (delimiter === "," && isOneColumnWithCommas(rows, dialect.skipSpaces)) return 0;
  // Lines above the table count less against it than lines inside it, and ragged rows less than unsplit ones.
  const start = rows.findIndex((row) => row.length > 1);
  const table = rows.slice(start);
  const agreement = weightedMean(
    table.map((row) => (row.length === width ? 1 : row.length > 1 ? 0.6 : start === 0 ? 0.45 : 0)),
  );
  const share = table.length / (table.length + (table.length > 2 ? Math.min(start, 0.5 + 0.1 * start) : start));
  return (DELIMITERS.get(delimiter) ?? 1) * agreement * share * fitOf(text, dialect, parsed) * (1 - 0.2 / width);
}
