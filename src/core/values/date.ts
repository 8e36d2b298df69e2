import { fullYear, USUAL_CENTURY_START } from "./century.ts";
import { DAY_MS } from "./time-units.ts";
import { trimBlanks } from "./white-space.ts";
import { ZONE_OFFSETS } from "./zone-names.ts";

export type DateOrder = "day-first" | "month-first" | "year-first";

export interface WrittenDate {
  /** The written date and time, as milliseconds on a clock that knows no zones. */
  wallTime: number;
  /** Minutes east of UTC, when the text says. */
  offset: number | null;
  hasTime: boolean;
}

/** How month names begin, in English, Spanish, French, German, Italian, Portuguese and Dutch. */
export const MONTHS = [
  /^(jan(uary|vier|uar|eiro|uari|v)?|jän(ner)?|ene(ro)?|gen(naio)?)$/,
  /^(feb(ruary|rero|ruar|braio|ruari)?|f[ée]v(rier|ereiro|r)?)$/,
  /^(mar(ch|zo|s|ço)?|märz?|mrz|maart|mrt)$/,
  /^(apr(il|ile)?|abr(il)?|avr(il)?)$/,
  /^(mayo?|maio?|mag(gio)?|mei)$/,
  /^(jun(e|io|i|ho)?|juin|giu(gno)?)$/,
  /^(jul(y|io|i|ho)?|juil(let)?|lug(lio)?)$/,
  /^(aug(ust|ustus)?|ago(sto)?|ao[uû]t)$/,
  /^(sep(t|tember|tiembre|tembre)?|set(tembre|embro|iembre)?)$/,
  /^(oct(ober|ubre|obre)?|okt(ober)?|ott(obre)?|out(ubro)?)$/,
  /^nov(ember|iembre|embre|embro)?$/,
  /^(d[ée]c(ember|embre)?|dic(iembre|embre)?|dez(ember|embro)?)$/,
];

const CLOCK = String.raw`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:\s?([ap])\.?\s?m\.?)?`;
/** A zone's name or an offset. An offset may be followed by the name of its zone, which adds nothing. */
const ZONE = String.raw`(?:([A-Z]{1,4})|(?:Z|UTC|GMT)?([-+])(\d\d?):?(\d\d)?(?: [A-Z]{3,5}| \([^()]+\)|\[[^[\]]+\])?)?`;
export const TIME_AT_END = new RegExp(String.raw`(?:T|,?\s+)${CLOCK}\s?${ZONE}$`, "i");
/** As Unix's `date` writes it: Mon Jan  8 20:20:00 EST 2024. */
export const YEAR_AFTER_TIME = /^(\p{L}+ \p{L}+) +(\d\d?) (\d\d:\d\d\S*(?: \S+)?) (\d{4})$/u;
/** ISO's basic format, in which the T marks the digits as a time. */
export const BASIC_TIME = /^(\d{8}|\d{4}-\d\d-\d\d)T(\d\d)(?:(\d\d)(\d\d(?:[.,]\d+)?)?)?(?=$|[-+Z])/;
export const COMPACT_TIME = /^((?:19|20)\d{6})[ _-]?(\d\d)(?::?(\d\d)(\d\d)?)?$/;
export const TIME_ALONE = new RegExp(`^${CLOCK}$`, "i");
export const YEAR_FIRST = /^(\d{4})([-/]|\. ?)(\d{1,2})\2(\d{1,2})\.?$/;
export const COMPACT_DAY = /^(\d{4})(\d\d)(\d\d)$/;
export const ISO_WEEK = /^([12]\d{3})[- ]?W(\d\d?)(?:-?([1-7]))?$/i;
export const YEAR_MONTH = /^([12]\d{3})-(\d\d)$/;
export const YEAR_LAST = /^(\d{1,2})([-/]|\. ?)(\d{1,2})\2(\d{4}|\d\d)\.?$/;
export const DAY_NAME_YEAR =
  /^(?:\p{L}+\.?,? )?(\d{1,2})(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de )?(\p{L}+)\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)\.?$/u;
export const NAME_DAY_YEAR = /^(?:\p{L}+\.?,? )?(\p{L}+)\.?[- ](\d{1,2})(?:st|nd|rd|th)?,?[- ](\d{4})$/u;
export const YEAR_NAME_DAY = /^(\d{4})\.?[- ](\p{L}+)\.?[- ](\d{1,2})\.?$/u;
export const NAME_YEAR = /^(\p{L}+)\.?[- ](?:de )?(\d{4})$/u;
export const LONGEST_DATE = 80;
const WEEK_MS = 7 * DAY_MS;

/** The year is as it was written, since it may lack its century. */
type Day = readonly [year: string, month: number, day: number];

/** The number of a named month, from 1 for January. It is 0 for a word that names none. */
export const monthOf = (name: string): number => MONTHS.findIndex((month) => month.test(name.toLowerCase())) + 1;

/** The day of the week, from 0 for Monday. 1 January 1970 was a Thursday. */
export const weekdayOf = (time: number): number => (((Math.floor(time / DAY_MS) + 3) % 7) + 7) % 7;

/** A time as an ISO week date, such as 2020-W53-4. A week belongs to the year of its Thursday. */
export function isoWeekText(time: number): string {
  const thursday = time + (3 - weekdayOf(time)) * DAY_MS;
  const year = new Date(thursday).getUTCFullYear();
  const week = Math.floor((thursday - midnightOf(year, 1, 1)) / WEEK_MS) + 1;
  return `${year}-W${String(week).padStart(2, "0")}-${weekdayOf(time) + 1}`;
}

function dayOfWeek([, year, week, weekday = "1"]: string[]): Day | null {
  const fourth = midnightOf(Number(year), 1, 4);
  const date = new Date(fourth + (Number(week) - 1) * WEEK_MS + (Number(weekday) - 1 - weekdayOf(fourth)) * DAY_MS);
  return isoWeekText(date.getTime()).startsWith(year!)
    ? [String(date.getUTCFullYear()), date.getUTCMonth() + 1, date.getUTCDate()]
    : null;
}

/** A date that starts and ends with a number of two digits or fewer, or else ends with its year. */
function inOrder(first: string, month: number, last: string, order: DateOrder): Day {
  const isYearFirst = order === "year-first" && first.length === 2 && last.length === 2;
  return isYearFirst ? [first, month, Number(last)] : [last, month, Number(first)];
}

function readDay(text: string, order: DateOrder): Day | null {
  let parts: string[] | null;
  if ((parts = YEAR_FIRST.exec(text))) return [parts[1]!, Number(parts[3]), Number(parts[4])];
  if ((parts = YEAR_LAST.exec(text))) {
    const [, first = "", separator, second, last = ""] = parts;
    // 1.2.10 is a version number.
    if (separator === "." && last.length === 2 && text.replace(/\.$/, "").length < 8) return null;
    if (order === "year-first" && (first.length !== 2 || last.length !== 2)) return null;
    return order === "month-first"
      ? [last, Number(first), Number(second)]
      : inOrder(first, Number(second), last, order);
  }
  if ((parts = COMPACT_DAY.exec(text))) return [parts[1]!, Number(parts[2]), Number(parts[3])];
  if ((parts = YEAR_MONTH.exec(text))) return [parts[1]!, Number(parts[2]), 1];
  if ((parts = ISO_WEEK.exec(text))) return dayOfWeek(parts);
  if ((parts = DAY_NAME_YEAR.exec(text))) return inOrder(parts[1]!, monthOf(parts[2]!), parts[3]!, order);
  if ((parts = NAME_DAY_YEAR.exec(text))) return [parts[3]!, monthOf(parts[1]!), Number(parts[2])];
  if ((parts = YEAR_NAME_DAY.exec(text))) return [parts[1]!, monthOf(parts[2]!), Number(parts[3])];
  if ((parts = NAME_YEAR.exec(text))) return [parts[2]!, monthOf(parts[1]!), 1];
  return null;
}

/** The days of a common year that come before each month, and before the next year. */
const DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];

/** The leap days up to the end of a year. Adding four centuries keeps the divisions away from negative numbers. */
const leapDays = (year: number): number =>
  ((year + 400) >> 2) - (((year + 400) / 100) | 0) + (((year + 400) / 400) | 0);
const LEAP_DAYS_TO_1970 = leapDays(1969);

/** Midnight of a day that exists, else NaN. It makes no `Date`, which would take longer than the rest of reading a cell. */
export function midnightOf(year: number, month: number, day: number): number {
  if (!(month >= 1 && month <= 12 && day >= 1)) return Number.NaN;
  const leapDay = month === 2 ? leapDays(year) - leapDays(year - 1) : 0;
  if (day > DAYS_BEFORE[month]! - DAYS_BEFORE[month - 1]! + leapDay) return Number.NaN;
  const leaps = leapDays(month > 2 ? year : year - 1) - LEAP_DAYS_TO_1970;
  return (365 * (year - 1970) + leaps + DAYS_BEFORE[month - 1]! + day - 1) * DAY_MS;
}

function millisecondsOf([, hours, minutes, seconds = "0", fraction = "0", half]: string[]): number {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const time =
    ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
  // 24:00 ends a day, and 14:00 PM says one thing twice.
  const lastHour = !half ? (time === DAY_MS ? 24 : 23) : half.toLowerCase() === "p" ? 23 : 12;
  return Number(hours) > lastHour || Number(minutes) > 59 || Number(seconds) > 60 ? Number.NaN : time;
}

/** Minutes east of UTC, null when the text names no zone, and NaN for a zone that does not exist. */
function offsetOf([name, sign, hours, minutes = "0"]: string[]): number | null {
  if (name) return ZONE_OFFSETS.get(name.toUpperCase()) ?? Number.NaN;
  if (Number(hours) > 23 || Number(minutes) > 59) return Number.NaN;
  return sign ? (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) : null;
}

const withColons = (_: string, day: string, hours: string, minutes = "00", seconds = "00"): string =>
  `${day}T${hours}:${minutes}:${seconds}`;

function readWritten(text: string, order: DateOrder, centuryStart: number): WrittenDate | null {
  if (text.length < 6 || text.length > LONGEST_DATE || !/\d\d/.test(text)) return null;
  const usual = text.includes(":")
    ? text.replace(YEAR_AFTER_TIME, "$1 $2 $4 $3")
    : text.replace(BASIC_TIME, withColons);
  const time = usual.includes(":") ? TIME_AT_END.exec(usual) : null;
  const written = readDay(time ? usual.slice(0, time.index) : usual, order);
  if (!written) return null;
  const [digits, month, day] = written;
  const year = digits.length === 2 ? fullYear(Number(digits), centuryStart) : Number(digits);
  const wallTime = midnightOf(year, month, day) + (time ? millisecondsOf(time) : 0);
  const offset = time && offsetOf(time.slice(6));
  return Number.isNaN(wallTime) || Number.isNaN(offset) ? null : { wallTime, offset, hasTime: time !== null };
}

/** Reads a date, with or without a time, in the usual spellings. `order` settles 03/04/2021. Digits alone are no date. */
export function readDate(text: string, order: DateOrder): WrittenDate | null {
  const trimmed = trimBlanks(text);
  return COMPACT_DAY.test(trimmed) ? null : readWritten(trimmed, order, USUAL_CENTURY_START);
}

/** Gives 202401, 240131 and 2024013105 the separators that they lack. A column of doubles adds ".0" to them. */
function withSeparators(text: string, order: DateOrder): string {
  if (!/^\d{6}/.test(text)) return text;
  const bare = text.replace(/^(\d+)\.0$/, "$1");
  if (bare.length > 6) return bare.replace(COMPACT_TIME, withColons);
  return order === "year-first" ? bare.replace(/(..)(..)(..)/, "$1-$2-$3") : bare.replace(/^(1[89]|20)../, "$&-");
}

/** Like `readDate`, for a cell of a column that is known to hold dates. There, digits alone are one too. */
export const readKnownDate = (text: string, order: DateOrder, centuryStart = USUAL_CENTURY_START): WrittenDate | null =>
  readWritten(withSeparators(trimBlanks(text), order), order, centuryStart);

/** Undefined for a day that is written with its century, and for text that is no day. */
export function twoDigitYearOf(day: string, order: DateOrder): number | undefined {
  const year = readKnownDate(day, order) && readDay(withSeparators(day, order), order)?.[0];
  return year?.length === 2 ? Number(year) : undefined;
}

export const withoutTime = (text: string): string => text.replace(/(?:T|,?\s+)\d\d?:.*/s, "");

export const isDate = (text: string): boolean =>
  (readDate(text, "day-first") ??
    readDate(text, "month-first") ??
    (/^\d\d([-/.])\d\d\1/.test(text) ? readDate(text, "year-first") : null)) !== null;

export const isTimeOfDay = (text: string): boolean => TIME_ALONE.test(text);

/** Milliseconds since midnight, or NaN. */
export function timeOfDay(text: string): number {
  const parts = TIME_ALONE.exec(text);
  return parts ? millisecondsOf(parts) : Number.NaN;
}

/** It starts with two short numbers, whose order only the whole column can show. */
export const DAY_OR_MONTH_FIRST = /^\d\d?[-/.] ?\d\d?[-/.]/;
export const startsWithDayOrMonth = (text: string): boolean => DAY_OR_MONTH_FIRST.test(text);
