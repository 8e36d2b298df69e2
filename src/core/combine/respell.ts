import type { Warning } from "../errors.ts";
import type { Job } from "../job.ts";
import type { ColumnSettings } from "../recipe/schema.ts";
import type { Span } from "../table/table.ts";
import { type DateOrder, readKnownDate, startsWithDayOrMonth, withoutTime } from "../values/date.ts";
import { DateSurvey } from "../values/date-survey.ts";
import { decimalOf } from "../values/infer-reading.ts";
import { type DecimalMark, readNumber } from "../values/number.ts";
import { isCounted, orderOf } from "../values/types.ts";
import { listed, quoted } from "../wording.ts";
import type { PlacedRows, Respelling } from "./join-rows.ts";

// A column has one decimal mark and one date order. Where files differ, their cells are respelled as they are read.

export interface SpelledRows extends PlacedRows {
  name: string;
  decimal: DecimalMark;
  hasTypes: boolean;
  /** What the recipe says of this file. */
  dateOrder: DateOrder | undefined;
}

/** What one column needs in each file that needs anything. */
export type Respellings = Map<SpelledRows, Respelling>;

/** This many numbers with a mark tell which of the two it is. */
const ENOUGH_MARKED = 200;
const [POINT, COMMA] = [46, 44];

function hasMark({ bytes, start, end }: Span): boolean {
  for (let at = start; at < end; at++) if (bytes[at] === POINT || bytes[at] === COMMA) return true;
  return false;
}

const swapMarks = (text: string): string =>
  text.replaceAll(/(?<=\d)[.,]|(?<!\p{L})[.,](?=\d)/gu, (mark) => (mark === "." ? "," : "."));

/** The mark of each of these columns in a file. All its rows may be read, since the first may hold whole numbers only. */
async function marksIn(part: SpelledRows, columns: readonly number[], job: Job): Promise<DecimalMark[]> {
  const texts = columns.map((): string[] => []);
  const span: Span = { bytes: new Uint8Array(0), start: 0, end: 0 };
  const own = columns.map((column) => part.places.indexOf(column));
  for await (const batch of part.source.scan({ columns: own, job, task: "Comparing decimal marks" })) {
    batch.columns.forEach((cells, at) => {
      for (let row = 0; row < batch.rowCount && texts[at]!.length < ENOUGH_MARKED; row++) {
        const cell = cells.typeOf(row) === "number" ? undefined : cells.cell(row);
        if (!cell) continue;
        cells.locate(row, span);
        if (hasMark(span)) texts[at]!.push(cell.trim());
      }
    });
    if (texts.every(({ length }) => length === ENOUGH_MARKED)) break;
  }
  return texts.map((marked) => decimalOf(marked, [], part.decimal));
}

/** Gives the numbers of `columns` one decimal mark. The result is in their order. */
export async function numberRespellings(
  parts: readonly SpelledRows[],
  columns: readonly number[],
  wanted: DecimalMark,
  job: Job,
): Promise<Respellings[]> {
  const found = columns.map((): Respellings => new Map());
  for (const part of parts) {
    const own = columns.filter((column) => part.places.includes(column));
    if (own.length === 0) continue;
    for (const [at, usual] of (await marksIn(part, own, job)).entries()) {
      if (usual === wanted && (wanted === "." || !part.hasTypes)) continue;
      found[columns.indexOf(own[at]!)]!.set(part, (text, type) => {
        const mark = type === "number" ? "." : usual;
        return mark !== wanted && /[.,]/.test(text) && readNumber(text, mark) ? swapMarks(text) : text;
      });
    }
  }
  return found;
}

const DAY = /^(\s*)(\d\d?)([-/.] ?)(\d\d?)\3(\d{4}|\d\d)(?!\d)/;
/** The places of the day, the month and the year. */
const PLACES = { "day-first": [0, 1, 2], "month-first": [1, 0, 2], "year-first": [2, 1, 0] };

/** People tell the order by the separator, so `01.03.2024` must become `03/01/2024` and not `03.01.2024`. */
const reordering =
  (from: DateOrder, to: DateOrder, separator: string): Respelling =>
  (text) =>
    text.replace(DAY, (day, space: string, first: string, _separator: string, second: string, third: string) => {
      if (!readKnownDate(day, from)) return day;
      const fields = [first, second, third];
      const moved = [0, 1, 2].map((place) => fields[PLACES[from][PLACES[to].indexOf(place)]!]!);
      // A year of two digits comes first only among pairs.
      return space + (to === "year-first" ? moved.map((each) => each.padStart(2, "0")) : moved).join(separator);
    });

interface FileOrder {
  part: SpelledRows;
  order: DateOrder;
  isShown: boolean;
  separator: string;
}

/** Reads until the dates show their order. Undefined when none starts with a day or a month. */
async function orderIn(part: SpelledRows, column: number, job: Job): Promise<FileOrder | undefined> {
  const own = part.places.indexOf(column);
  if (own < 0) return undefined;
  const survey = new DateSurvey({}, part.decimal);
  let found: FileOrder | undefined;
  let [separator, day] = ["", "\0"];
  for await (const batch of part.source.scan({ columns: [own], job, task: "Comparing date orders" })) {
    for (let row = 0; row < batch.rowCount; row++) {
      const text = batch.columns[0]!.cell(row)?.trim();
      if (!text || text === day || text.startsWith(`${day} `) || !startsWithDayOrMonth(text)) continue;
      day = withoutTime(text);
      separator ||= /\D/.exec(text)![0];
      survey.add(text);
    }
    if (separator === "") continue;
    const { dateFormat, isOrderShown = false } = survey.choose();
    found = {
      part,
      order: part.dateOrder ?? orderOf(dateFormat),
      isShown: isOrderShown || !!part.dateOrder,
      separator,
    };
    if (found.isShown) break;
  }
  return found;
}

/**
 * Gives a column's dates one order: the recipe's, else the first that a file shows. A file whose dates read either way
 * follows the nearest file that shows an order with the same separator.
 */
export async function dateRespellings(
  parts: readonly SpelledRows[],
  column: number,
  { name, dateFormat }: Pick<ColumnSettings, "name" | "dateFormat">,
  job: Job,
): Promise<{ respellings: Respellings; warnings: Warning[] }> {
  const files: FileOrder[] = [];
  for (const part of parts) files.push(...[(await orderIn(part, column, job)) ?? []].flat());
  const shown = files.filter(({ isShown }) => isShown);
  const given = dateFormat && !isCounted(dateFormat) ? orderOf(dateFormat) : undefined;
  const wanted = given ?? shown[0]?.order;
  const guessed: string[] = [];
  const orders = files.map(({ part, order, isShown, separator }) => {
    if (isShown) return order;
    const alike = shown.filter((each) => each.separator === separator);
    const nearest = alike.findLast((each) => each.part.firstRow < part.firstRow) ?? alike[0];
    const isSure = nearest ? alike.every((each) => each.order === nearest.order) : given || order === wanted;
    if (!isSure) guessed.push(`${nearest?.order ?? order} in ${quoted(part.name)}`);
    return nearest?.order ?? given ?? order;
  });
  // Files that agree are read as one file would be, whatever the recipe says of them.
  const agree = orders.every((order) => order === orders[0]) && !files.some(({ part }) => part.dateOrder);
  if (!wanted || agree) return { respellings: new Map(), warnings: [] };
  const others = files.flatMap(({ part }, at) => (orders[at] === wanted ? [] : { part, order: orders[at]! }));
  const separator = files.find((_, at) => orders[at] === wanted)?.separator ?? "/";
  const messages = [
    others.length > 0 &&
      `The dates in ${quoted(name)} are ${listed(others.map(({ part, order }) => `${order} in ${quoted(part.name)}`))}. ` +
        `The table has them all ${wanted}.`,
    guessed.length > 0 &&
      `The dates in ${quoted(name)} can be read either way, and were read ${listed(guessed)}. ` +
        "Set dateOrder under read.files to be sure.",
  ];
  return {
    respellings: new Map(others.map(({ part, order }) => [part, reordering(order, wanted, separator)])),
    warnings: messages.flatMap((message) => (message ? { code: "mixed-date-orders", message } : [])),
  };
}
