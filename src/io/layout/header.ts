import { isRule } from "./dump.ts";
import { extentOf, filledCount, isFilled, isWord, type Kind, kindOf, type SampleRecord } from "./sample-record.ts";

const MOST_HEADER_ROWS = 5;
const JUDGED_RECORDS = 40;
const JUDGED_COLUMNS = 200;
const UNIT =
  /^(\(.*\)|\[.*\]|[%°µ].*|[a-zA-Z]{1,3}[²³23]?(\/[a-zA-Z]{1,3}[²³23]?)?|deg\w*|yyyy.*|dd.mm.*|hh:mm.*|\p{Sc})$/u;

/** Cells of a row that ends the header, whatever the columns hold: Qualtrics' ids, and the widths of USGS's RDB files. */
const COLUMN_CODES = [/^\{"ImportId":/, /^\d+[sdn]$/];

/** What the columns under a record say about it. */
interface Evidence {
  /** Columns of numbers or dates that the record tops with something else. */
  labels: number;
  /** Columns of numbers or dates that it fits. */
  fits: number;
  /** Text columns in which its cell recurs, or has the same letters-and-digits form as the rest. */
  alike: number;
}

export const isYear = (cell = ""): boolean => /^\s*(1[89]|2[01])\d\d\s*$/.test(cell);
const formOf = (cell: string): string => cell.trim().replace(/\d/g, "9").replace(/\p{L}/gu, "a");

/** The kind of a column, if it is numbers or dates below any further header rows. */
function typedKind(cells: readonly string[]): Kind | undefined {
  const kinds = cells.map(kindOf);
  const start = kinds.findIndex((kind) => kind === "number" || kind === "date");
  if (start < 0 || kinds.slice(0, start).filter((kind) => kind === "text").length >= MOST_HEADER_ROWS) return undefined;
  const values = kinds.slice(start).filter((kind) => kind !== "gap");
  return (["number", "date"] as const).find(
    (kind) => values.filter((each) => each === kind).length >= 0.7 * values.length,
  );
}

/** For each column of these rows, its kind if that is numbers or dates. */
export function columnKinds(rows: readonly SampleRecord[]): (Kind | undefined)[] {
  const judged = rows.slice(0, JUDGED_RECORDS);
  const length = Math.min(JUDGED_COLUMNS, Math.max(0, ...judged.map(extentOf)));
  return Array.from({ length }, (_, column) => typedKind(judged.map(({ cells }) => cells[column] ?? "")));
}

export const isUnits = ({ cells }: SampleRecord): boolean =>
  cells.filter(isFilled).every((cell) => UNIT.test(cell.trim()));

function isAlike(cell: string, below: readonly string[]): boolean {
  if (below.includes(cell)) return true;
  return /\d/.test(cell) && below.length > 1 && below.every((other) => formOf(other) === formOf(cell));
}

export function evidenceFor(record: SampleRecord, following: readonly SampleRecord[]): Evidence {
  // Files that were joined repeat their header, which must not count as data that looks like it.
  const body = following
    .slice(0, JUDGED_RECORDS)
    .filter(({ cells }) => cells.some((cell, at) => cell !== record.cells[at]));
  const evidence = { labels: 0, fits: 0, alike: 0 };
  record.cells.slice(0, JUDGED_COLUMNS).forEach((cell, column) => {
    const kind = kindOf(cell);
    const below = body.map(({ cells }) => cells[column] ?? "").filter(isFilled);
    if (kind === "gap" || below.length === 0) return;
    const typed = typedKind(below);
    if (!typed) evidence.alike += Number(isAlike(cell, below));
    else evidence[kind === typed ? "fits" : "labels"]++;
  });
  return evidence;
}

/** Numbers that name columns: a run of years, or 0, 1, 2 after an empty name or over fractions. */
function hasNumberedNames({ cells }: SampleRecord, following: readonly SampleRecord[]): boolean {
  const numbered = cells.flatMap((cell, column) => (kindOf(cell) === "number" ? [column] : []));
  if (numbered.length === 0) return false;
  const values = numbered.map((column) => Number(cells[column]));
  if (
    !isFilled(cells[0]) &&
    cells.length > 2 &&
    numbered.length === cells.length - 1 &&
    values.every((value, at) => value === at)
  ) {
    return true;
  }
  const counts = (row: readonly string[]): boolean =>
    numbered.every((column, at) => at === 0 || Number(row[column]) === Number(row[numbered[at - 1]!]) + 1);
  const hasFractionsBelow = following
    .slice(0, JUDGED_RECORDS)
    .some((other) => numbered.some((column) => /[.,]\d/.test(other.cells[column] ?? "")));
  if (numbered.length >= 3 && numbered[0]! > 0 && values.every(Number.isInteger) && counts(cells) && hasFractionsBelow)
    return true;
  if (!numbered.every((column) => isYear(cells[column]))) return false;
  const below = following
    .slice(0, JUDGED_RECORDS)
    .flatMap((other) => numbered.map((column) => other.cells[column]))
    .filter(isFilled);
  const steps = values.slice(1).map((year, at) => year - values[at]!);
  const isRun = steps.length > 0 && (steps.every((step) => step > 0) || steps.every((step) => step < 0));
  const yearsBelow = below.filter(isYear).length;
  return isRun ? yearsBelow < below.length : numbered.length < cells.length && yearsBelow === 0;
}

/** True for a header, false for data, and undefined when nothing speaks either way. */
export function isHeader(record: SampleRecord, following: readonly SampleRecord[]): boolean | undefined {
  const { labels, fits, alike } = evidenceFor(record, following);
  if (labels > 0 || hasNumberedNames(record, following)) return true;
  return fits > 0 || alike > filledCount(record) / 2 ? false : undefined;
}

export interface HeaderGuess {
  headerRows: number;
  /** How many of the header rows give the names. The others describe the columns or underline the names. */
  nameRows: number;
  /** The record after the header may be one more header row. */
  doubt?: SampleRecord;
}

/** With no rows to compare it with, a record is data if it holds a value that would not name a column. */
function isLoneRow({ cells }: SampleRecord): boolean {
  const numbers = cells.filter((cell) => kindOf(cell) === "number");
  const dates = cells.filter((cell) => kindOf(cell) === "date");
  const countsUp =
    numbers.length > 1 &&
    (kindOf(cells[0]) !== "number" || Number(cells[0]) === 0) &&
    numbers.every((cell, at) => Number(cell) === Number(numbers[0]) + at);
  return (
    (!numbers.every(isYear) && !countsUp) ||
    (dates.length > 0 && (dates.length < 3 || kindOf(cells.at(-1)) !== "date")) ||
    cells.some((cell) => /^\s*(https?:\/\/|[^\s@]+@[^\s@]+\.\w+\s*$)/.test(cell))
  );
}

const lettersOf = (cell = ""): string => cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * How many records under the names describe the columns, as a survey's questions and a logger's units do. They have
 * words over every column of numbers or dates. A row of placeholders has too, but one or two, which often recur.
 */
function descriptionRows(names: SampleRecord, records: readonly SampleRecord[]): number {
  const lastCoded = records
    .slice(0, 2)
    .findIndex((record, at) =>
      COLUMN_CODES.some(
        (code) =>
          filledCount(record) > 2 &&
          record.cells.filter(isFilled).every((cell) => code.test(cell)) &&
          !records.slice(at + 1, at + JUDGED_RECORDS).some(({ cells }) => cells.some((cell) => code.test(cell))),
      ),
    );
  if (lastCoded >= 0) return lastCoded + 1;
  const run: { words: number; echoesNames: boolean }[] = [];
  for (const [at, record] of records.slice(0, Math.min(MOST_HEADER_ROWS - 1, records.length - 1)).entries()) {
    const following = records.slice(at + 1, at + 1 + JUDGED_RECORDS);
    const kinds = columnKinds(following);
    const labels = record.cells.filter((cell, column) => kinds[column] && kindOf(cell) !== "gap");
    if (labels.length === 0 || !labels.every(isWord)) break;
    const rows = following.filter(({ cells }) => cells.some((cell, column) => kindOf(cell) === kinds[column]));
    if (evidenceFor(record, rows).alike > 0 || rows.some(({ cells }) => labels.some((cell) => cells.includes(cell))))
      break;
    run.push({
      words: new Set(labels).size,
      echoesNames: record.cells.some(
        (cell, column) => kinds[column] && lettersOf(cell) !== "" && lettersOf(cell) === lettersOf(names.cells[column]),
      ),
    });
  }
  const isSure = run.some(({ words, echoesNames }) => echoesNames || words > (run.length > 1 ? 1 : 2));
  return isSure ? run.length : 0;
}

/** How many of these records, none of them blank, are the header. */
export function detectHeader(records: readonly SampleRecord[], isDump = false): HeaderGuess {
  const [first, second, ...rest] = records;
  if (second && isRule(second, first!, rest, isDump)) return { headerRows: 2, nameRows: 1 };
  if (second ? isHeader(first!, records.slice(1)) === false : isLoneRow(first!)) return { headerRows: 0, nameRows: 0 };
  const { nameRows, doubt } = detectNames(records);
  const described = descriptionRows(first!, records.slice(nameRows));
  return { headerRows: nameRows + described, nameRows, ...(doubt && described === 0 && { doubt }) };
}

/** The first record, and those under it that add units or complete merged cells. */
function detectNames(records: readonly SampleRecord[]): Omit<HeaderGuess, "headerRows"> {
  let headerRows = 1;
  for (; headerRows < MOST_HEADER_ROWS && records.length > headerRows + 1; headerRows++) {
    const [above, record, following] = [records[headerRows - 1]!, records[headerRows]!, records.slice(headerRows + 1)];
    const { labels, fits } = evidenceFor(record, following);
    // Merged cells leave names empty in the upper row, which the lower row gives.
    const completesNames = record.cells
      .slice(1, extentOf(record))
      .some((cell, at) => isFilled(cell) && !isFilled(above.cells[at + 1]));
    if (completesNames && hasNumberedNames(record, following)) continue;
    if (labels === 0 || fits > 0) break;
    const isUnitsRow = isUnits(record) && (labels > 1 || /^[([]/.test(record.cells.find(isFilled)!.trim()));
    if (!isUnitsRow && !(completesNames && labels > 1))
      return following.length > 1 ? { nameRows: headerRows, doubt: record } : { nameRows: headerRows };
  }
  return { nameRows: headerRows };
}

/** A merged cell is saved once, at its left. It reaches to the next cell of its own row or of a row above. */
function unmerged(header: readonly SampleRecord[], columnCount: number): string[][] {
  let carried: string[] = [];
  return Array.from({ length: columnCount }, (_, column) => {
    const own = header.map(({ cells }) => cells[column]?.trim() ?? "");
    const top = own.findIndex(isFilled);
    return (carried = top < 0 ? own : [...carried.slice(0, top), ...own.slice(top)]);
  });
}

/** Each column's header cells, joined with a space. Where that gives one name twice, merged cells tell them apart. */
export function joinHeader(header: readonly SampleRecord[], columnCount: number): string[] {
  const joined = (parts: readonly (string | undefined)[]): string => parts.filter(Boolean).join(" ");
  const names = Array.from({ length: columnCount }, (_, column) =>
    joined(header.map(({ cells }) => cells[column]?.trim())),
  );
  const seen = new Set<string>();
  const repeated = new Set(names.filter((name) => seen.size === seen.add(name).size));
  return unmerged(header, columnCount).map((parts, column) =>
    repeated.has(names[column]!) ? joined(parts) : names[column]!,
  );
}
