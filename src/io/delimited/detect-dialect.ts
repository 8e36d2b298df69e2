import Papa from "papaparse";
import { kindOf, mostCommon } from "../layout/sample-record.ts";
import { type Dialect, PLAIN_CSV } from "./dialect.ts";

const JUDGED_RECORDS = 150;
const JUDGED_CELLS = 1500;

/** How much a delimiter's table is believed, all else being equal. Space and colon are common inside values. */
const DELIMITERS = new Map([
  [",", 1],
  [";", 1.01],
  ["\t", 1.02],
  ["|", 1],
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
function cellQuality(cell: string, delimiter: string, wasQuoted: boolean): number {
  const text = cell.trim();
  if (kindOf(text) !== "text") return 1;
  if (wasQuoted) return 0.9;
  const cutQuotes =
    /^["']|["']$/.test(text) && !/^[^"']+["']$/.test(text)
      ? true
      : text.split('"').length % 2 === 0 && !/\d"/.test(text);
  const cutBrackets = text.split(/[([{]/).length !== text.split(/[)\]}]/).length;
  if (cutQuotes || (delimiter !== "\t" && text.includes("\t"))) return 0.1;
  if (cutBrackets || /[;|]\S|[;|]$/.test(text)) return 0.4;
  return /,\S|,$|\S {3,}\S/.test(text) ? 0.6 : 0.85;
}

function quality(rows: readonly string[][], text: string, { delimiter, quote }: Dialect): number {
  const perRow = Math.ceil(JUDGED_CELLS / rows.length);
  const hasQuotes = quote !== "" && text.includes(quote);
  // Each row has the same say, whatever number of cells it was cut into.
  const means = rows.map((row) => {
    const cells = row.slice(0, perRow);
    const qualities = cells.map((cell) =>
      cellQuality(
        cell,
        delimiter,
        hasQuotes && !cell.includes("\n") && text.includes(quote + cell.replaceAll(quote, quote + quote) + quote),
      ),
    );
    return qualities.reduce((sum, each) => sum + each) / cells.length;
  });
  return means.reduce((sum, each) => sum + each) / rows.length;
}

/** Text with spaces or colons splits evenly by chance, so these need a column of numbers and no row out of line. */
function isWeakTable(rows: readonly string[][], width: number, delimiter: string): boolean {
  const even = rows.filter((row) => row.length === width);
  if (even.every((row, at) => at === 0 || kindOf(row.join(delimiter)) !== "text"))
    return rows.length > 1 && width > 2 && rows[0]!.length === width;
  const typed = Array.from({ length: Math.min(width, 50) }, (_, column) =>
    even.slice(1).every((row) => kindOf(row[column]) !== "text"),
  ).filter(Boolean).length;
  if (rows[0]!.length !== width && typed < width - 1) return false;
  return (
    even.length >= 0.8 * rows.length && (typed > 0 || (even.length === rows.length && rows.length > 4 && width > 2))
  );
}

/** Values such as 1,5 or "Smith, Ann" under a one-cell header are one column. */
function isOneColumnWithCommas(rows: readonly string[][]): boolean {
  const [header, ...rest] = rows;
  if (header!.length > 1 || rest.length === 0) return false;
  return (
    rest.every((row) => kindOf(row.join(",")) !== "text") &&
    rest.every((row) => row.length <= 2 || row.slice(1).every((cell) => /^\d{3}\b/.test(cell)))
  );
}

/** How consistent and well-typed the table is that a dialect makes of the text. */
function judge(text: string, dialect: Dialect): { score: number; width: number } {
  const { rows, errors } = split(text, dialect);
  if (rows.length === 0) return { score: 0, width: 1 };
  const { delimiter } = dialect;
  const widths = rows.map((row) => row.length).filter((length) => length > 1);
  const fit = (1 - (0.5 * errors) / (rows.length + errors)) * quality(rows, text, dialect);
  if (widths.length === 0) return { score: ONE_COLUMN_BELIEF * fit, width: 1 };
  const width = mostCommon(widths);
  if (WEAK.has(delimiter) && !isWeakTable(rows, width, delimiter)) return { score: 0, width };
  if (delimiter === "," && isOneColumnWithCommas(rows)) return { score: 0, width };
  // Lines above the table count less against it than lines inside it, and ragged rows less than unsplit ones.
  const start = rows.findIndex((row) => row.length > 1);
  const agreement = rows
    .slice(start)
    .reduce((sum, row) => sum + (row.length === width ? 1 : row.length > 1 ? 0.6 : 0), 0);
  const consistency = agreement / (rows.length - start + (rows.length - start > 2 ? 0.3 : 1) * start);
  return { score: (DELIMITERS.get(delimiter) ?? 1) * consistency * fit * (1 - 0.2 / width), width };
}

/** True when a space follows nearly every delimiter outside quotes, the first line's too. */
function isSpaced(text: string, delimiter: string): boolean {
  if (delimiter === " ") return true;
  const parts = text
    .replace(/"[^"]*"/g, "q")
    .split(delimiter)
    .slice(1)
    .filter((part) => part !== "" && !part.startsWith("\n"));
  return parts.length > 0 && parts.filter((part) => part.startsWith(" ")).length >= 0.9 * parts.length;
}

function candidates(text: string, given: Partial<Dialect>): Dialect[] {
  const present = [...DELIMITERS.keys()].filter((delimiter) => delimiter === "," || text.includes(delimiter));
  // An absent delimiter reads the text as one column.
  const absent = [";", "\t", "|"].find((delimiter) => !text.includes(delimiter)) ?? [];
  const quotes = /(^|[,;\t| :])'[^\n]*'($|[,;\t| :])/m.test(text) ? ['"', "'"] : ['"'];
  return (given.delimiter === undefined ? present.concat(absent) : [given.delimiter]).flatMap((delimiter) =>
    (given.quote === undefined ? quotes : [given.quote]).flatMap((quote) => {
      const escapes: Dialect["escape"][] =
        quote !== "" && text.includes(`\\${quote}`) ? ["double", "backslash"] : ["double"];
      const skipSpaces = given.skipSpaces ?? isSpaced(text, delimiter);
      return (given.escape ? [given.escape] : escapes).map((escape) => ({ delimiter, quote, escape, skipSpaces }));
    }),
  );
}

/** The dialect of a text's first lines, within what the user has given. Earlier candidates win ties. */
export function detectDialect(lines: string, given: Partial<Dialect>): Dialect {
  const whole = lines.replace(/\r\n?/g, "\n");
  const uncommented = whole.replace(/^(#|\/\/).*\n?/gm, "");
  const text = uncommented.trim().includes("\n") ? uncommented : whole;
  const all = candidates(text, given);
  if (all.length === 1) return all[0]!;
  const judged = all.map((dialect) => ({ dialect, ...judge(text, dialect) }));
  return judged.reduce((best, next) => (next.score > best.score + 1e-9 ? next : best)).dialect ?? PLAIN_CSV;
}
