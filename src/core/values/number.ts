import { INVISIBLE_CHARACTERS, SPACE_CHARACTERS, trimBlanks } from "./white-space.ts";

export type DecimalMark = "." | ",";

/** A number together with the way it was written. */
export interface WrittenNumber {
  value: number;
  /** A currency before the digits, with its space. */
  prefix: string;
  /** A currency, percent sign or unit after the digits, with its space. */
  suffix: string;
  /** The thousands mark, or empty. */
  group: string;
  decimals: number;
  /** Its minus follows the digits, as in 5.00-. */
  hasTrailingMinus?: true;
}

const CURRENCY_CODES =
  "USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|RUB|UAH|INR|KRW|SGD|HKD|IDR|THB|ZAR|NGN|KES|" +
  "AED|SAR|ILS|BRL|MXN|COP|ARS|CLP|PEN|UYU";
const CURRENCY = String.raw`(?:[A-Z]{1,3})?\p{Sc}|${CURRENCY_CODES}|kr\.?|zł|Kč|Ft|Rs\.?`;
const UNIT =
  "[%‰]|° ?[CF]?|[kmµ]?g|t|lbs?|oz|[kcmµ]?m[²³23]?|ha|mi|ft|in|[mcd]?[lL]|km/h|m/s|mph|[km]?Wh?|[MG]Wh?|" +
  "[kMG]?Hz|[kKMGT]B|m?s|min|h|hrs?|k?cal|[hk]Pa|bar|psi|ppm|pcs";
/** Right-to-left text has direction marks around its signs and currencies. */
const MARKS = `[${INVISIBLE_CHARACTERS}]{0,3}`;
const GAP = String.raw`${MARKS}(?:[ \u00A0\u202F]${MARKS})?`;
// oxlint-disable-next-line no-misleading-character-class -- A joiner stands for itself here.
const INVISIBLE = new RegExp(`[${INVISIBLE_CHARACTERS}]`, "g");

export function numberPattern(decimal: DecimalMark): RegExp {
  const group = String.raw`[${decimal === "." ? "," : "."} \u00A0\u202F'’]`;
  // Groups of two before the last three are the Indian way.
  const whole = String.raw`[1-9]\d{0,2}(?<group>${group})(?:(?:\d{3}\k<group>)*|(?:\d{2}\k<group>)+)\d{3}|\d*`;
  return new RegExp(
    String.raw`^(?:(?<sign>[-+−])${GAP})?(?<prefix>(?:${CURRENCY})${GAP})?(?:(?<innerSign>[-−])${GAP})?` +
      // A dash straight after the decimal mark stands for no cents: "5,-" is five.
      String.raw`(?<whole>${whole})(?:[${decimal}](?:[-–]{1,2}|(?<fraction>\d*)))?(?<exponent>[eE][-+]?\d{1,3})?` +
      // The point of an abbreviation is no part of the unit, so "12 oz." and "12 oz" have the same one.
      String.raw`(?<afterDigits>${GAP}[-−])?(?:(?<suffix>${GAP}(?:${CURRENCY}|${UNIT}))\.?)?(?<afterUnit>${GAP}[-−])?$`,
    "u",
  );
}

const PATTERNS = { ".": numberPattern("."), ",": numberPattern(",") };
/** Most numbers are written thus, and the full pattern takes five times as long. */
const PLAIN = { ".": /^-?\d+(?:\.(\d+))?$/, ",": /^-?\d+(?:,(\d+))?$/ };
export const LONGEST_NUMBER = 64;

/** The text in `="007"`, which is how a CSV file tells Excel that digits are text. Undefined for any other cell. */
export const formulaString = (cell: string): string | undefined =>
  cell.includes('="') ? /^\s*="((?:[^"]|"")*)"\s*$/.exec(cell)?.[1]!.replaceAll('""', '"') : undefined;

export const withoutTextFormula = (text: string): string => formulaString(text) ?? text;

/** Reads a number as people write it: thousands marks, a currency, a percent sign, a unit, a loss in brackets. */
export function readNumber(text: string, decimal: DecimalMark): WrittenNumber | null {
  const trimmed = withoutTextFormula(trimBlanks(text));
  if (trimmed.length > LONGEST_NUMBER) return null;
  const plain = PLAIN[decimal].exec(trimmed);
  if (plain)
    return {
      value: Number(decimal === "." ? trimmed : trimmed.replace(",", ".")),
      prefix: "",
      suffix: "",
      group: "",
      decimals: plain[1]?.length ?? 0,
    };
  const bracketed = trimmed.startsWith("(") && trimmed.endsWith(")");
  const parts = PATTERNS[decimal].exec(bracketed ? trimmed.slice(1, -1) : trimmed)?.groups;
  if (!parts) return null;
  const { prefix = "", whole = "", group = "", fraction = "", exponent = "", suffix = "" } = parts;
  const trailing = [parts.afterDigits, parts.afterUnit].filter(Boolean);
  const signs = [parts.sign, parts.innerSign, ...trailing, bracketed].filter(Boolean);
  if ((whole === "" && fraction === "") || signs.length > 1) return null;
  const size = Number(`${group ? whole.replaceAll(group, "") : whole}.${fraction}0${exponent}`);
  if (!Number.isFinite(size)) return null;
  return {
    value: signs.length > 0 && parts.sign !== "+" ? -size : size,
    prefix: prefix && prefix.replace(INVISIBLE, ""),
    suffix: suffix && suffix.replace(INVISIBLE, ""),
    group,
    decimals: fraction.length,
    ...(trailing.length > 0 && { hasTrailingMinus: true }),
  };
}

/** A whole number with all its digits, where its `value` as a double has lost some. Otherwise that value. */
export function exactValue(text: string, value: number): number | bigint {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER || !/^-?\d+$/.test(text)) return value;
  return BigInt(text) === BigInt(value) ? value : BigInt(text);
}

/** What `readNumber` accepts, as the source of a regular expression that Java reads too. */
export function numberSource(decimal: DecimalMark): string {
  const blanks = `[${SPACE_CHARACTERS}${INVISIBLE_CHARACTERS}]*`;
  const number = PATTERNS[decimal].source.slice(1, -1);
  return String.raw`^(?=.*\d)(?=[^"]*$|[^"]*="[^"]*"[^"]*$)${blanks}(?:=")?\(?${number}\)?"?${blanks}$`;
}
