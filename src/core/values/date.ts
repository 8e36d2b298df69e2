import { DAY_MS } from "./time-units.ts";

type DateOrder = "day-first" | "month-first";

export interface WrittenDate {
  /** The written date and time, as milliseconds on a clock that knows no zones. */
  wallTime: number;
  /** Minutes east of UTC, when the text says. */
  offset: number | null;
  hasTime: boolean;
}

/** How month names begin, in English, Spanish, French, German, Italian, Portuguese and Dutch. */
const MONTHS = [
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
const TIME_AT_END = new RegExp(String.raw`(?:T|,?\s+)${CLOCK}\s?(?:(Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)$`, "i");
const TIME_ALONE = new RegExp(`^${CLOCK}$`, "i");
const YEAR_FIRST = /^(\d{4})([-/.])(\d{1,2})\2(\d{1,2})$/;
const YEAR_MONTH = /^([12]\d{3})-(\d\d)$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const DAY_NAME_YEAR =
  /^(?:\p{L}+\.?,? )?(\d{1,2})(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de )?(\p{L}+)\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)$/u;
const NAME_DAY_YEAR = /^(?:\p{L}+\.?,? )?(\p{L}+)\.?[- ](\d{1,2})(?:st|nd|rd|th)?,?[- ](\d{4})$/u;
const YEAR_NAME_DAY = /^(\d{4})[- ](\p{L}+)\.?[- ](\d{1,2})$/u;
const NAME_YEAR = /^(\p{L}+)\.?[- ](?:de )?(\d{4})$/u;
const LONGEST_DATE = 64;
/** Two-digit years from here up are in the 1900s, as in spreadsheets. */
const CENTURY_PIVOT = 30;

type Day = readonly [year: number, month: number, day: number];

/** From 1, or 0 for no month. */
export const monthOf = (name: string): number => MONTHS.findIndex((month) => month.test(name.toLowerCase())) + 1;

function yearOf(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < CENTURY_PIVOT ? 2000 : 1900);
}

function readDay(text: string, order: DateOrder): Day | null {
  let parts: string[] | null;
  if ((parts = YEAR_FIRST.exec(text))) return [Number(parts[1]), Number(parts[3]), Number(parts[4])];
  if ((parts = YEAR_LAST.exec(text))) {
    // 1.2.10 is a version number.
    if (parts[2] === "." && parts[4]!.length === 2 && text.length < 8) return null;
    const [first, second] = [Number(parts[1]), Number(parts[3])];
    return order === "day-first" ? [yearOf(parts[4]!), second, first] : [yearOf(parts[4]!), first, second];
  }
  if ((parts = YEAR_MONTH.exec(text))) return [Number(parts[1]), Number(parts[2]), 1];
  if ((parts = DAY_NAME_YEAR.exec(text))) return [yearOf(parts[3]!), monthOf(parts[2]!), Number(parts[1])];
  if ((parts = NAME_DAY_YEAR.exec(text))) return [Number(parts[3]), monthOf(parts[1]!), Number(parts[2])];
  if ((parts = YEAR_NAME_DAY.exec(text))) return [Number(parts[1]), monthOf(parts[2]!), Number(parts[3])];
  if ((parts = NAME_YEAR.exec(text))) return [Number(parts[2]), monthOf(parts[1]!), 1];
  return null;
}

/** Midnight of a day that exists, else NaN. */
export function midnightOf(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : Number.NaN;
}

function millisecondsOf([, hours, minutes, seconds = "0", fraction = "0", half]: string[]): number {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const time =
    ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
  // 24:00 ends a day, and 14:00 PM says one thing twice.
  const lastHour = !half ? (time === DAY_MS ? 24 : 23) : half.toLowerCase() === "p" ? 23 : 12;
  return Number(hours) > lastHour || Number(minutes) > 59 || Number(seconds) > 60 ? Number.NaN : time;
}

/** Reads a date, with or without a time, in the usual spellings. `order` settles 03/04/2021. */
export function readDate(text: string, order: DateOrder): WrittenDate | null {
  const trimmed = text.trim();
  if (trimmed.length < 6 || trimmed.length > LONGEST_DATE || !/\d\d/.test(trimmed)) return null;
  const time = trimmed.includes(":") ? TIME_AT_END.exec(trimmed) : null;
  const day = readDay(time ? trimmed.slice(0, time.index) : trimmed, order);
  const wallTime = day ? midnightOf(...day) + (time ? millisecondsOf(time) : 0) : Number.NaN;
  if (Number.isNaN(wallTime)) return null;
  const [zone, sign, hours, minutes = "0"] = time?.slice(6) ?? [];
  if (Number(hours) > 23 || Number(minutes) > 59) return null;
  const offset = sign ? (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) : zone ? 0 : null;
  return { wallTime, offset, hasTime: time !== null };
}

export const isDate = (text: string): boolean =>
  (readDate(text, "day-first") ?? readDate(text, "month-first")) !== null;

export const isTimeOfDay = (text: string): boolean => TIME_ALONE.test(text);

/** Milliseconds since midnight, or NaN. */
export function timeOfDay(text: string): number {
  const parts = TIME_ALONE.exec(text);
  return parts ? millisecondsOf(parts) : Number.NaN;
}

/** 20240301 with its hyphens. Only a column that is known to hold dates may be read so. */
export const hyphenated = (text: string): string => text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");

/** It starts with a day and a month, in one order or the other. */
export const startsWithDayOrMonth = (text: string): boolean => /^\d\d?[-/.]\d\d?[-/.]/.test(text);
