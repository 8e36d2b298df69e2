import { DAY_MS } from "../../core/values/time-units.ts";
import { clockSpeller, dayText } from "../iso-text.ts";
import { type DateFormat, MOST_FRACTION_DIGITS, type NumberFormat } from "./number-format.ts";
import { isDigit, type Span } from "./xml-cursor.ts";

const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const EARLIEST = Date.parse("0001-01-01T00:00:00Z");
const END = Date.UTC(10_000, 0, 1);
/** Excel takes 1900 for a leap year, so earlier serials are a day off. */
const FALSE_LEAP_DAY = 60;
/** A time format on a serial within the calendar's first year shows a time that ran past midnight, and hides no date. */
const FIRST_YEAR_MS = 367 * DAY_MS;
const [POINT, ZERO] = [46, 48];
const CLOCK = /^(-?)(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;

const CLOCK_SPELLERS = Array.from({ length: MOST_FRACTION_DIGITS + 1 }, (_, digits) => clockSpeller(3, digits));

const clockText = (milliseconds: number, { fractionDigits }: DateFormat): string =>
  CLOCK_SPELLERS[fractionDigits]!(milliseconds);

/**
 * A usual serial, read from its bytes. Its last bits may differ from those that `Number` gives, so it is NaN when that
 * could change its millisecond, as it is for any other spelling.
 */
export function serialIn({ bytes, start, end }: Span): number {
  let at = start;
  let day = 0;
  let fraction = 0;
  for (; at < end && bytes[at] !== POINT; at++) {
    if (!isDigit(bytes[at]!) || at - start === 5) return NaN;
    day = 10 * day + bytes[at]! - ZERO;
  }
  if (at === start) return NaN;
  for (let last = end - 1; last > at; last--) {
    if (!isDigit(bytes[last]!)) return NaN;
    fraction = (fraction + (bytes[last]! - ZERO)) / 10;
  }
  const milliseconds = fraction * DAY_MS;
  return Math.abs(milliseconds - Math.round(milliseconds)) < 0.45 ? day + fraction : NaN;
}

function serialDayText(day: number, is1904: boolean): string | undefined {
  if (!is1904 && day === FALSE_LEAP_DAY) return "1900-02-29";
  const time = is1904
    ? EPOCH_1904 + day * DAY_MS
    : EPOCH_1900 + (day > 0 && day < FALSE_LEAP_DAY ? day + 1 : day) * DAY_MS;
  return time >= EARLIEST && time < END ? dayText(time / DAY_MS) : undefined;
}

/** ISO text to the millisecond, with any day or time that the format hides. Undefined outside the calendar. */
export function dateText(serial: number, format: DateFormat, is1904: boolean): string | undefined {
  const { kind } = format;
  const milliseconds = Math.round(serial * DAY_MS);
  if (!Number.isSafeInteger(milliseconds)) return undefined;
  if (kind === "duration" || (kind === "time" && milliseconds < FIRST_YEAR_MS))
    return `${milliseconds < 0 ? "-" : ""}${clockText(Math.abs(milliseconds), format)}`;
  const day = Math.floor(milliseconds / DAY_MS);
  const time = milliseconds - day * DAY_MS;
  // In the 1900 system there is no day 0.
  if (day === 0 && !is1904) return clockText(time, format);
  const date = serialDayText(day, is1904);
  if (!date || (kind === "date" && time === 0)) return date;
  return `${date}${format.separator}${clockText(time, format)}${format.zone}`;
}

/** For cells that are stored as ISO text, where writers pad a date with midnight, and a time with the first days. */
export function isoCellText(stored: string, format: NumberFormat): string {
  if (format.kind === "date") return stored.replace(/T00:00:00(\.0+)?Z?$/, "");
  if ((format.kind !== "time" && format.kind !== "duration") || !/^(1899-12-3|1900-)/.test(stored)) return stored;
  const days = daysSince(EPOCH_1900, stored);
  const serial = days >= 1 && days < FALSE_LEAP_DAY + 1 ? days - 1 : days;
  return dateText(serial, format, false) ?? stored;
}

function daysSince(epoch: number, text: string): number {
  const clock = text.slice(11).replace("Z", "") || "00:00:00";
  return (Date.parse(`${text.slice(0, 10)}T${clock}Z`) - epoch) / DAY_MS;
}

/** A time or a duration such as 36:00:00, in days. */
export function clockSerialOf(text: string): number | undefined {
  const [, sign, hours, minutes, seconds = 0] = CLOCK.exec(text) ?? [];
  if (hours === undefined) return undefined;
  return ((sign ? -1000 : 1000) * (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds))) / DAY_MS;
}

/** The serial of an ISO date or timestamp. Undefined before March 1900, where programs disagree, or before 1904. */
export function serialOf(text: string, is1904 = false): number | undefined {
  const serial = daysSince(is1904 ? EPOCH_1904 : EPOCH_1900, text);
  return serial >= (is1904 ? 0 : FALSE_LEAP_DAY + 1) ? serial : undefined;
}
