import { DAY_MS } from "../core/values/time-units.ts";

/** The calendar repeats every 400 years, which lets a `Date` serve for any year. */
const CYCLE_DAYS = 146_097;

/** The same days come up again and again in a column. This many, about 22 years of them, are remembered. */
const REMEMBERED_DAYS = 2 ** 13;
const remembered = Array<{ days: number; text: string } | undefined>(REMEMBERED_DAYS).fill(undefined);

const PADDED = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));
const twoDigits = (value: number): string => PADDED[value] ?? String(value);

/** Days since 1970 as a date. */
export function dayText(days: number): string {
  const slot = days & (REMEMBERED_DAYS - 1);
  if (remembered[slot]?.days !== days) remembered[slot] = { days, text: spellDay(days) };
  return remembered[slot]!.text;
}

function spellDay(days: number): string {
  const cycles = Math.floor(days / CYCLE_DAYS);
  const date = new Date((days - cycles * CYCLE_DAYS) * DAY_MS);
  const year = date.getUTCFullYear() + 400 * cycles;
  const digits = String(Math.abs(year));
  const yearText =
    year >= 0 && year <= 9999 ? digits.padStart(4, "0") : (year < 0 ? "-" : "+") + digits.padStart(6, "0");
  return `${yearText}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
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
