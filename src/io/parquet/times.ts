import { DAY_MS } from "../../core/values/time-units.ts";
import { clockSpeller, dayText } from "../iso-text.ts";
import { viewOf } from "./bytes.ts";
import { INT96_BYTES, type Stored } from "./encodings.ts";

const DAY_SECONDS = 86_400;
const DAY_NANOSECONDS = 86_400_000_000_000n;
export const JULIAN_DAY_OF_1970 = 2_440_588;

export function daysOf(text: string): number | undefined {
  const days = Date.parse(`${text}T00:00:00Z`) / DAY_MS;
  return Number.isInteger(days) && dayText(days) === text ? days : undefined;
}

/** A time or timestamp in its own unit. */
export function ticksOf(value: Stored): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value);
  const view = viewOf(value);
  return BigInt(view.getInt32(8, true) - JULIAN_DAY_OF_1970) * DAY_NANOSECONDS + view.getBigInt64(0, true);
}

function floorDivided(value: bigint, by: bigint): [whole: bigint, rest: bigint] {
  const [whole, rest] = [value / by, value % by];
  return rest < 0n ? [whole - 1n, rest + by] : [whole, rest];
}

export function int96Of(nanoseconds: bigint): Uint8Array {
  const [days, rest] = floorDivided(nanoseconds, DAY_NANOSECONDS);
  const bytes = new Uint8Array(INT96_BYTES);
  viewOf(bytes).setBigInt64(0, rest, true);
  viewOf(bytes).setInt32(8, Number(days) + JULIAN_DAY_OF_1970, true);
  return bytes;
}

export function timestampSpeller(unitDigits: number, fewestDecimals: number, separator: string, zone: string) {
  const perDay = BigInt(DAY_SECONDS * 10 ** unitDigits);
  const clockText = clockSpeller(unitDigits, fewestDecimals);
  return (value: Stored): string => {
    const [days, ticks] = floorDivided(ticksOf(value), perDay);
    return dayText(Number(days)) + separator + clockText(Number(ticks)) + zone;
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
