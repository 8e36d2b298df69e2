import { LacunaError, type Warning } from "../errors.ts";
import type { Job } from "../job.ts";
import { CellKey } from "../profile/value-table.ts";
import { type ColumnCells, scan } from "../table/scan.ts";
import type { Table } from "../table/table.ts";
import { USUAL_CENTURY_START } from "../values/century.ts";
import { readKnownDate, startsWithDayOrMonth, timeOfDay } from "../values/date.ts";
import { type DateChoice, DateSurvey, guessWarnings } from "../values/date-survey.ts";
import type { DecimalMark } from "../values/number.ts";
import { plainTime } from "../values/quick-readers.ts";
import { valueOf } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { isCounted, orderOf } from "../values/types.ts";
import { quoted } from "../wording.ts";
import type { Zone } from "./calendar.ts";
import type { RowCounts } from "./row-counts.ts";
import type { TimeColumns } from "./time-columns.ts";

/** Every period of every zone starts on a quarter of an hour, so a row needs no finer time, and four bytes hold it. */
export const SLOT_MS = 900_000;
export const UNDATED = -(2 ** 31);

const STRAY_DAYS = 3653;
/** Dates far from the rest are strays while they are under this share of the rest. */
const MOST_STRAY_SHARE = 0.2;

/** For times that stand for many rows each: the pattern of those rows, and their number. */
export interface Tally {
  patterns: Uint32Array;
  rows: Float64Array;
}

export interface RowTimes {
  /** One for each row, or for each entry of the tally. */
  slots: Int32Array;
  tally?: Tally | undefined;
  /** Set when the audit has a `countColumn`. */
  counts?: RowCounts;
  /** No time carries an offset, so the two hours that an autumn clock change names alike cannot be told apart. */
  isWallClock: boolean;
  /** The first and last dated instants; null when no row has one. */
  span: [first: number, last: number] | null;
  undated: number;
  strays: number;
  /** What had to be guessed to read the dates. */
  guesses?: Warning[];
}

type DateReading = Pick<DateChoice, "dateFormat" | "centuryStart">;

/** Reads one column's times, and notes what they say about their order and their century. */
class TimeReader {
  readonly only = { "day-first": 0, "month-first": 0 };
  either: string | undefined;
  isWallClock = true;
  readonly survey: DateSurvey;
  private readonly reading: DateReading;
  private readonly zone: Zone;
  private readonly decimal: DecimalMark;
  private last = { text: "", instant: Number.NaN };

  constructor(reading: DateReading, columns: TimeColumns, zone: Zone, decimal: DecimalMark) {
    this.survey = new DateSurvey(columns, decimal);
    this.reading = reading;
    this.zone = zone;
    this.decimal = decimal;
  }

  read(text: string, clock?: string): number {
    const whole = `${text} ${clock}`;
    if (whole !== this.last.text) this.last = { text: whole, instant: this.instantOf(text, clock) };
    return this.last.instant;
  }

  private instantOf(text: string, clock: string | undefined): number {
    const { zone, decimal } = this;
    const { dateFormat: format, centuryStart } = this.reading;
    this.survey.add(text);
    const sinceMidnight = clock === undefined ? 0 : timeOfDay(clock);
    const onDay = (wallTime: number): number =>
      clock === undefined ? wallTime : Math.floor(wallTime / DAY_MS) * DAY_MS + sinceMidnight;
    if (Number.isNaN(sinceMidnight)) return Number.NaN;
    if (isCounted(format) && /^-?[\d.,]+$/.test(text)) {
      const time = valueOf(text, { type: "date", dateFormat: format, decimal, prefix: "", suffix: "" });
      // A spreadsheet's serial is a wall time, and an epoch an instant.
      if (time !== undefined && format !== "excel-serial") this.isWallClock = false;
      return time === undefined ? Number.NaN : format === "excel-serial" ? zone.instantOf(onDay(time)) : time;
    }
    const date = readKnownDate(text, orderOf(format), centuryStart);
    if (format === "day-first" && startsWithDayOrMonth(text)) {
      const other = readKnownDate(text, "month-first", centuryStart);
      if (date && other && date.wallTime !== other.wallTime) this.either ??= text;
      else if (Boolean(date) !== Boolean(other)) this.only[date ? "day-first" : "month-first"]++;
    }
    if (date && date.offset !== null) this.isWallClock = false;
    return date ? zone.instantOfWritten({ ...date, wallTime: onDay(date.wallTime) }) : Number.NaN;
  }
}

const [POINT, ZERO, NINE, ZULU] = [46, 48, 57, 90] as const;
const UP_TO_SECONDS = "2024-03-01T09:30:00".length;

/** `2024-03-01T09:30:00.250Z` to the second, read without making a string. NaN for any other spelling. */
function plainUtcTime({ bytes, start, end }: CellKey): number {
  const [fraction, last] = [start + UP_TO_SECONDS, end - 1];
  if (last < fraction || bytes[last] !== ZULU) return Number.NaN;
  if (last > fraction && (bytes[fraction] !== POINT || last === fraction + 1)) return Number.NaN;
  for (let at = fraction + 1; at < last; at++) if (bytes[at]! < ZERO || bytes[at]! > NINE) return Number.NaN;
  return plainTime(bytes, start, fraction);
}

async function readSlots(
  table: Table,
  { column, timeColumn }: TimeColumns,
  reader: TimeReader,
  zone: Zone,
  job: Job,
): Promise<Int32Array> {
  const slots = new Int32Array(table.rowCount).fill(UNDATED);
  const key = new CellKey();
  const instantOf = (dates: ColumnCells, clocks: ColumnCells | undefined, row: number): number => {
    if (clocks) return clocks.hasValue(row) ? reader.read(dates.text(row).trim(), clocks.text(row).trim()) : Number.NaN;
    key.locate(dates, row);
    const utc = plainUtcTime(key);
    if (!Number.isNaN(utc)) {
      reader.isWallClock = false;
      return utc;
    }
    const wallTime = plainTime(key.bytes, key.start, key.end);
    return Number.isNaN(wallTime) ? reader.read(dates.text(row).trim()) : zone.instantOf(wallTime);
  };
  const columns = timeColumn === undefined ? [column] : [column, timeColumn];
  for await (const batch of scan(table, { columns, job, task: "Reading times" })) {
    const [dates, clocks] = batch.columns;
    for (let row = 0; row < batch.rowCount; row++) {
      const instant = dates!.hasValue(row) ? instantOf(dates!, clocks, row) : Number.NaN;
      if (!Number.isNaN(instant)) slots[batch.firstRow + row] = Math.floor(instant / SLOT_MS);
    }
  }
  return slots;
}

/** The slots that are no strays: the largest cluster of days or the one at `anchor`, and any other of some size. */
function believedRange(slots: Int32Array, tally: Tally | undefined, anchor: number | undefined): [number, number] {
  const perDay = DAY_MS / SLOT_MS;
  const rowsByDay = new Map<number, number>(anchor === undefined ? [] : [[Math.floor(anchor / DAY_MS), Infinity]]);
  for (let row = 0, run = 0; row < slots.length; row++) {
    run += tally?.rows[row] ?? 1;
    if (slots[row] === slots[row + 1]) continue;
    const day = Math.floor(slots[row]! / perDay);
    if (slots[row] !== UNDATED) rowsByDay.set(day, (rowsByDay.get(day) ?? 0) + run);
    run = 0;
  }
  const clusters: { first: number; last: number; rows: number }[] = [];
  for (const [day, rows] of [...rowsByDay].toSorted(([a], [b]) => a - b)) {
    const open = clusters.at(-1);
    if (open && day - open.last <= STRAY_DAYS) Object.assign(open, { last: day, rows: open.rows + rows });
    else clusters.push({ first: day, last: day, rows });
  }
  // A placeholder such as 1900-01-01 is one day, however many rows have it.
  const lasting = clusters.filter(({ first, last, rows }) => last > first || rows === Infinity);
  const candidates = lasting.length > 0 ? lasting : clusters;
  const most = Math.max(...candidates.map(({ rows }) => rows));
  const kept = candidates.filter(({ rows }) => rows >= MOST_STRAY_SHARE * most);
  return kept.length === 0 ? [0, -1] : [kept[0]!.first * perDay, (kept.at(-1)!.last + 1) * perDay - 1];
}

/** Settles the order of day, month and year, the century, and which dates are strays. */
async function settleTimes(
  columns: TimeColumns,
  read: (reading: DateReading) => Promise<{ reader: TimeReader; slots: Int32Array }>,
  tally: Tally | undefined,
  anchor: number | undefined,
): Promise<RowTimes> {
  const usual = { dateFormat: columns.dateFormat ?? "day-first", centuryStart: columns.centuryStart };
  const firstReading = await read(usual);
  let { reader, slots } = firstReading;
  const choice = reader.survey.choose();
  if (columns.dateFormat === undefined && choice.dateFormat !== "year-first") {
    const { "day-first": days, "month-first": months } = reader.only;
    if (days + months > 0 ? Math.min(days, months) > Math.max(days, months) / 10 : reader.either) {
      const example = reader.either ? `, as in ${quoted(reader.either)}` : "";
      throw new LacunaError(
        "date-order",
        `The dates in ${quoted(columns.name)} do not tell whether the day or the month comes first${example}. Set that column's dateFormat to day-first or month-first.`,
      );
    }
    // Where no date differs between the two orders, a guess between them changes nothing.
    if (days + months === 0) choice.isOrderGuessed = false;
    else choice.dateFormat = months > days ? "month-first" : "day-first";
  }
  const isCenturyUsual = (choice.centuryStart ?? USUAL_CENTURY_START) === (usual.centuryStart ?? USUAL_CENTURY_START);
  if (choice.dateFormat !== usual.dateFormat || !isCenturyUsual) ({ reader, slots } = await read(choice));
  const guesses = guessWarnings(columns.name, choice);

  const [from, to] = believedRange(slots, tally, anchor);
  let [first, last, undated, strays] = [Infinity, -Infinity, 0, 0];
  for (let row = 0; row < slots.length; row++) {
    const slot = slots[row]!;
    if (slot >= from && slot <= to) {
      first = Math.min(first, slot);
      last = Math.max(last, slot);
      continue;
    }
    const rows = tally?.rows[row] ?? 1;
    undated += rows;
    if (slot !== UNDATED) strays += rows;
    slots[row] = UNDATED;
  }
  if (first <= last || strays > 0 || slots.length === 0)
    return {
      slots,
      tally,
      span: first <= last ? [first * SLOT_MS, last * SLOT_MS] : null,
      undated,
      strays,
      guesses,
      isWallClock: reader.isWallClock,
    };
  throw new LacunaError(
    "bad-audit",
    `No row has a time that can be read in ${quoted(columns.name)}. If it holds counts such as epoch seconds, set its dateFormat.`,
  );
}

/** When each row happened. `anchor` is an instant that is known to belong to the series. */
export function readRowTimes(
  table: Table,
  columns: TimeColumns,
  zone: Zone,
  job: Job,
  anchor?: number,
): Promise<RowTimes> {
  const read = async (reading: DateReading): Promise<{ reader: TimeReader; slots: Int32Array }> => {
    const reader = new TimeReader(reading, columns, zone, table.read.decimal);
    return { reader, slots: await readSlots(table, columns, reader, zone, job) };
  };
  return settleTimes(columns, read, undefined, anchor);
}

/** The same for texts that were counted elsewhere. Each is a date, and its time of day if that has its own column. */
export function readTalliedTimes(
  texts: readonly string[][],
  tally: Tally,
  columns: TimeColumns,
  decimal: DecimalMark,
  zone: Zone,
): Promise<RowTimes> {
  const read = async (reading: DateReading): Promise<{ reader: TimeReader; slots: Int32Array }> => {
    const reader = new TimeReader(reading, columns, zone, decimal);
    const slots = Int32Array.from(texts, ([text = "", clock]) => {
      const instant = text === "" ? Number.NaN : reader.read(text, clock);
      return Number.isNaN(instant) ? UNDATED : Math.floor(instant / SLOT_MS);
    });
    return { reader, slots };
  };
  return settleTimes(columns, read, tally, undefined);
}
