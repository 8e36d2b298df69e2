import { readKnownDate } from "./date.ts";
import { readNumber } from "./number.ts";
import { isoText, valueOf, type ValueReading } from "./reading.ts";
import { DAY_MS } from "./time-units.ts";
import { isCounted, orderOf } from "./types.ts";
import { trimBlanks } from "./white-space.ts";

/** Works on the digits, so none is lost however many there are. A number in another unit than the column's is not read. */
function plainNumber(text: string, reading: ValueReading): string | undefined {
  const number = readNumber(text, reading.decimal);
  if (!number || valueOf(text, { ...reading, type: "number" }) === undefined) return undefined;
  // A unit such as m2 has a digit of its own.
  const written = number.suffix ? text.slice(0, text.lastIndexOf(number.suffix.trim())) : text;
  const [exponent = ""] = /[eE][-+]?\d+/.exec(written) ?? [];
  const digits = written.replace(exponent, "").replaceAll(/\D/g, "");
  const point = digits.length - number.decimals;
  const whole = digits.slice(0, point).replace(/^0+/, "") || "0";
  return `${number.value < 0 ? "-" : ""}${whole}${number.decimals > 0 ? "." : ""}${digits.slice(point)}${exponent}`;
}

function offsetText(minutes: number | null): string {
  if (!minutes) return minutes === 0 ? "Z" : "";
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}

/** A time keeps its offset and all digits of its fraction. */
function isoDate(text: string, reading: ValueReading): string | undefined {
  const { dateFormat, centuryStart, decimal } = reading;
  if (isCounted(dateFormat) && readNumber(text, decimal)) {
    const time = valueOf(text, reading);
    if (time === undefined) return undefined;
    return dateFormat === "excel-serial" ? isoText(time, time % DAY_MS !== 0) : `${isoText(time, true)}Z`;
  }
  const date = readKnownDate(text, orderOf(dateFormat), centuryStart);
  if (!date) return undefined;
  const iso = isoText(date.wallTime, date.hasTime);
  const [, fraction] = /:\d\d:\d\d[.,](\d+)/.exec(text) ?? [];
  return (fraction ? `${iso.slice(0, 19)}.${fraction}` : iso) + offsetText(date.offset);
}

function plainBoolean(text: string, reading: ValueReading): string | undefined {
  const value = valueOf(text, reading);
  return value === undefined ? undefined : String(value === 1);
}

const CONVERSIONS = { number: plainNumber, date: isoDate, boolean: plainBoolean };

export type Conversion = keyof typeof CONVERSIONS;

/** A cell in the one spelling that programs read, or undefined if it cannot be read as that type. */
export const converted = (text: string, to: Conversion, reading: ValueReading): string | undefined =>
  CONVERSIONS[to](trimBlanks(text), reading);
