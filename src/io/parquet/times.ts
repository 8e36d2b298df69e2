import { viewOf } from "./bytes.ts";
import { INT96_BYTES, type Stored } from "./encodings.ts";

const DAY_SECONDS = 86_400;
const DAY_MS = 1000 * DAY_SECONDS;
const DAY_NANOSECONDS = 86_400_000_000_000n;
const JULIAN_DAY_OF_1970 = 2_440_588n;
/** The calendar repeats every 400 years, which lets a `Date` serve for any year. */
const CYCLE_DAYS = 146_097;

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : String(value));

export function dateText(days: number): string {
  const cycles = Math.floor(days / CYCLE_DAYS);
  const date = new Date((days - cycles * CYCLE_DAYS) * DAY_MS);
  const year = date.getUTCFullYear() + 400 * cycles;
  const digits = String(Math.abs(year));
  const yearText =
    year >= 0 && year <= 9999 ? digits.padStart(4, "0") : (year < 0 ? "-" : "+") + digits.padStart(6, "0");
  return `${yearText}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
}

export function daysOf(text: string): number | undefined {
  const days = Date.parse(`${text}T00:00:00Z`) / DAY_MS;
  return Number.isInteger(days) && dateText(days) === text ? days : undefined;
}

/** A time or timestamp in its own unit. */
export function ticksOf(value: Stored): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value);
  const view = viewOf(value);
  return (BigInt(view.getInt32(8, true)) - JULIAN_DAY_OF_1970) * DAY_NANOSECONDS + view.getBigInt64(0, true);
}

function floorDivided(value: bigint, by: bigint): [whole: bigint, rest: bigint] {
  const [whole, rest] = [value / by, value % by];
  return rest < 0n ? [whole - 1n, rest + by] : [whole, rest];
}

export function int96Of(nanoseconds: bigint): Uint8Array {
  const [days, rest] = floorDivided(nanoseconds, DAY_NANOSECONDS);
  const bytes = new Uint8Array(INT96_BYTES);
  viewOf(bytes).setBigInt64(0, rest, true);
  viewOf(bytes).setInt32(8, Number(days + JULIAN_DAY_OF_1970), true);
  return bytes;
}

/** Spells ticks since midnight. */
export function clockSpeller(unitDigits: number, fewestDecimals: number): (ticks: number) => string {
  const perSecond = 10 ** unitDigits;
  return (ticks) => {
    const rest = ticks % perSecond;
    const seconds = (ticks - rest) / perSecond;
    const clock = `${twoDigits(Math.floor(seconds / 3600))}:${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
    if (rest === 0 && fewestDecimals === 0) return clock;
    const digits = String(rest).padStart(unitDigits, "0");
    const fits = fewestDecimals < unitDigits && rest % 10 ** (unitDigits - fewestDecimals) === 0;
    return `${clock}.${fits ? digits.slice(0, fewestDecimals) : digits}`;
  };
}

export function timestampSpeller(unitDigits: number, fewestDecimals: number, separator: string, zone: string) {
  const perDay = BigInt(DAY_SECONDS * 10 ** unitDigits);
  const clockText = clockSpeller(unitDigits, fewestDecimals);
  return (value: Stored): string => {
    const [days, ticks] = floorDivided(ticksOf(value), perDay);
    return dateText(Number(days)) + separator + clockText(Number(ticks)) + zone;
  };
}

const CLOCK = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/;

/** Undefined if the text is no time of day, or is finer than the unit. */
export function clockTicks(text: string, unitDigits: number): bigint | undefined {
  const [, hours, minutes, seconds = "0", fraction = ""] = CLOCK.exec(text) ?? [];
  if (!hours || Number(fraction.slice(unitDigits)) > 0) return undefined;
  const whole = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return BigInt(whole * 10 ** unitDigits + Number(fraction.slice(0, unitDigits).padEnd(unitDigits, "0")));
}

export function timestampTicks(text: string, unitDigits: number, isUtc: boolean): bigint | undefined {
  const [, day = "", clock = "00:00", zone] = /^([^T ]+)(?:[T ]([^Z]+)(Z)?)?$/.exec(text) ?? [];
  const [days, ticks] = [daysOf(day), clockTicks(clock, unitDigits)];
  if (days === undefined || ticks === undefined || (zone && !isUtc)) return undefined;
  return BigInt(days) * BigInt(DAY_SECONDS * 10 ** unitDigits) + ticks;
}
