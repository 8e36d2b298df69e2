/** What a cell's number format says about its value. Looks, such as colours and currency signs, are left out. */
export type NumberFormat = DigitsFormat | DateFormat;

export interface DigitsFormat {
  kind: "digits";
  /** The fewest digits before and after the point. */
  whole: number;
  decimals: number;
}

export interface DateFormat {
  kind: "date" | "timestamp" | "time" | "duration";
  fractionDigits: number;
  separator: "T" | " ";
  zone: "" | "Z";
}

export const GENERAL: DigitsFormat = { kind: "digits", whole: 0, decimals: 0 };
export const MOST_DECIMALS = 30;
export const MOST_FRACTION_DIGITS = 3;
const MOST_CODE_LENGTH = 255;

/** Codes of the same meaning as the formats that a workbook need not define, East Asian and Thai ones included. */
const BUILT_IN: [string, number[]][] = [
  ["0.00", [2, 4, 7, 8, 39, 40, 43, 44]],
  ["y", [14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81]],
  ["h", [18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80]],
  ["y h", [22, 77]],
  ["[h]", [46, 79]],
];

export const builtInFormat = (id: number): NumberFormat =>
  parseFormat(BUILT_IN.find(([, ids]) => ids.includes(id))?.[0] ?? "");

const LITERALS = /"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]|General|E[+-]/gi;

function dateKind(symbols: string): DateFormat["kind"] | undefined {
  if (/\[[hms]/.test(symbols)) return "duration";
  const hasTime = /[hs]/.test(symbols);
  // With no year or month name, as in `d "days" h:mm`, the days may be elapsed ones.
  if (hasTime) return /y|mmm/.test(symbols) ? "timestamp" : "time";
  if (/[yd]|mmm/.test(symbols)) return "date";
  return symbols.includes("m") && !/[0#]/.test(symbols) ? "date" : undefined;
}

export function parseFormat(code: string): NumberFormat {
  if (code.length > MOST_CODE_LENGTH) return GENERAL;
  const bare = code.replace(LITERALS, (literal) => (/^E/i.test(literal) ? "%" : ""));
  const symbols = bare.split(";")[0]!.toLowerCase();
  const kind = dateKind(symbols);
  if (kind) {
    return {
      kind,
      fractionDigits: Math.min(MOST_FRACTION_DIGITS, /s\]?\.(0+)/.exec(symbols)?.[1]!.length ?? 0),
      // Only a format that spells them out changes the ISO form.
      separator: code.includes('dd" "hh') ? " " : "T",
      zone: /("Z"|\\Z)$/.test(code) ? "Z" : "",
    };
  }
  // Percentages, exponents, fractions and thousands show other digits than the stored ones.
  if (/[%/]|,(?![0#?])/.test(symbols) || /\[[<>=]/.test(code)) return GENERAL;
  const [whole = 0, decimals = 0, ...more] = symbols.split(".").map((part) => part.replace(/[^0]/g, "").length);
  if (more.length > 0 || (whole <= 1 && decimals === 0)) return GENERAL;
  return { kind: "digits", whole, decimals: Math.min(decimals, MOST_DECIMALS) };
}
