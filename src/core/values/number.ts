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
}

const CURRENCY_CODES =
  "USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|RUB|UAH|INR|KRW|SGD|HKD|IDR|THB|ZAR|NGN|KES|" +
  "AED|SAR|ILS|BRL|MXN|COP|ARS|CLP|PEN|UYU";
const CURRENCY = String.raw`(?:[A-Z]{1,3})?\p{Sc}|${CURRENCY_CODES}|kr\.?|zł|Kč|Ft|Rs\.?`;
const UNIT =
  "[%‰]|° ?[CF]?|[kmµ]?g|t|lbs?|oz|[kcmµ]?m[²³23]?|ha|mi|ft|in|[mcd]?[lL]|km/h|m/s|mph|[km]?Wh?|[MG]Wh?|" +
  "[kMG]?Hz|[kKMGT]B|m?s|min|h|hrs?|k?cal|[hk]Pa|bar|psi|ppm|pcs";
const SPACE = String.raw`[ \u00A0\u202F]`;

function numberPattern(decimal: DecimalMark): RegExp {
  const group = String.raw`[${decimal === "." ? "," : "."} \u00A0\u202F'’]`;
  // Groups of two before the last three are the Indian way.
  const whole = String.raw`[1-9]\d{0,2}(?<group>${group})(?:(?:\d{3}\k<group>)*|(?:\d{2}\k<group>)+)\d{3}|\d*`;
  return new RegExp(
    String.raw`^(?<sign>[-+−])?(?<prefix>(?:${CURRENCY})${SPACE}?)?(?<innerSign>[-−])?(?<whole>${whole})` +
      String.raw`(?:[${decimal}](?<fraction>\d*))?(?<exponent>[eE][-+]?\d{1,3})?` +
      String.raw`(?<suffix>${SPACE}?(?:${CURRENCY}|${UNIT}))?$`,
    "u",
  );
}

const PATTERNS = { ".": numberPattern("."), ",": numberPattern(",") };
/** Most numbers are written thus, and the full pattern takes five times as long. */
const PLAIN = { ".": /^-?\d+(?:\.(\d+))?$/, ",": /^-?\d+(?:,(\d+))?$/ };
const LONGEST_NUMBER = 64;

/** Reads a number as people write it: thousands marks, a currency, a percent sign, a unit, a loss in brackets. */
export function readNumber(text: string, decimal: DecimalMark): WrittenNumber | null {
  const trimmed = text.trim();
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
  const { sign, prefix = "", innerSign, whole = "", group = "", fraction = "", exponent = "", suffix = "" } = parts;
  if ((whole === "" && fraction === "") || (sign && innerSign) || (bracketed && (sign || innerSign))) return null;
  const size = Number(`${group ? whole.replaceAll(group, "") : whole}.${fraction}0${exponent}`);
  if (!Number.isFinite(size)) return null;
  const negative = bracketed || (sign ?? innerSign ?? "+") !== "+";
  return { value: negative ? -size : size, prefix, suffix, group, decimals: fraction.length };
}

/** Digits that name something rather than count it: a leading zero would be lost in a number. */
export const isDigitCode = (text: string): boolean => /^0\d+$/.test(text);

/** What `readNumber` accepts, as the source of a regular expression that Java reads too. */
export const numberSource = (decimal: DecimalMark): string =>
  String.raw`^(?=.*\d)\s*\(?${PATTERNS[decimal].source.slice(1, -1)}\)?\s*$`;
