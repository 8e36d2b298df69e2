import type { DigitsFormat } from "./number-format.ts";
import { isDigit, type Span } from "./xml-cursor.ts";

export const EXCEL_DIGITS = 15;
/** A value that is this short at Excel's precision had only float noise after it. */
const MOST_DIGITS_BEFORE_NOISE = 12;
const [MINUS, POINT, ZERO] = [45, 46, 48];
const TIDY = /^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/;
/** Rounding takes three digits away only where they are all zeros or all nines. */
const MAY_BE_NOISE = /0\.?0\.?0|9\.?9\.?9/;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

/** Of a number as JavaScript spells it, without zeros at either end. */
function significantDigits(text: string): number {
  if (text.length > 400) return Infinity;
  let seen = 0;
  let significant = 0;
  for (let at = 0; at < text.length && text[at] !== "e"; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit > 0) significant = ++seen;
    else if (digit === 0 && seen > 0) seen++;
  }
  return significant;
}

/** NaN for anything else, such as the hexadecimal that `Number` would take. */
export const storedNumber = (stored: string): number => (NUMBER.test(stored) ? Number(stored) : NaN);

function withoutNoise(stored: string): string {
  const isTidy = TIDY.test(stored);
  if (isTidy) {
    // Other writers store whole numbers that a double cannot hold.
    const isExact = stored.length <= EXCEL_DIGITS || !stored.includes(".") || significantDigits(stored) <= EXCEL_DIGITS;
    if (isExact) return stored;
  }
  const value = isTidy ? Number(stored) : storedNumber(stored);
  if (!Number.isFinite(value)) return stored;
  const shortest = String(value);
  if (shortest.length <= EXCEL_DIGITS || Number.isInteger(value)) return shortest;
  // Excel writes a capital E, so this is another program's exact double.
  if (shortest === stored && stored.includes("e")) return stored;
  if (!MAY_BE_NOISE.test(shortest)) return shortest;
  const shown = String(Number(value.toPrecision(EXCEL_DIGITS)));
  return significantDigits(shown) <= MOST_DIGITS_BEFORE_NOISE ? shown : shortest;
}

function withoutNegativeExponent(text: string): string {
  const [, sign, first, rest = "", exponent] = /^(-?)(\d)(?:\.(\d+))?e-(\d\d?)$/.exec(text) ?? [];
  return exponent ? `${sign}0.${"0".repeat(Number(exponent) - 1)}${first}${rest}` : text;
}

/** A stored number, with the zeros that its format adds. The format never takes a digit away. */
export function numberText(stored: string, { whole, decimals }: DigitsFormat): string {
  // Digits that the format asks for are no noise.
  const isShown = decimals > 0 && TIDY.test(stored) && stored.length - stored.indexOf(".") - 1 <= decimals;
  const text = isShown ? stored : withoutNoise(stored);
  if (whole <= 1 && decimals === 0) return text;
  const [, sign, before, after = ""] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(withoutNegativeExponent(text)) ?? [];
  if (before === undefined) return text;
  const fraction = after.padEnd(decimals, "0");
  return `${sign}${before.padStart(whole, "0")}${fraction && "."}${fraction}`;
}

/** True for the commonest numbers that `numberText` would leave as they are: short, tidy, and in need of no zeros. */
export function isShownAsStored({ bytes, start, end }: Span, { whole, decimals }: DigitsFormat): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = end;
  for (let at = first; at < end; at++) {
    if (bytes[at] === POINT && point === end) point = at;
    else if (!isDigit(bytes[at]!)) return false;
  }
  if (end - start > EXCEL_DIGITS || point - first < Math.max(1, whole)) return false;
  if (bytes[first] === ZERO && point - first > 1) return false;
  return point === end ? decimals === 0 : bytes[end - 1]! > ZERO && end - point - 1 >= decimals;
}
