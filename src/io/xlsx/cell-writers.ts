import type { ColumnKind } from "../column-kinds.ts";
import { dateText, serialOf } from "./dates.ts";
import { encodeText } from "./escapes.ts";
import { type DateFormat, MOST_DECIMALS, MOST_FRACTION_DIGITS, parseFormat } from "./number-format.ts";
import { EXCEL_DIGITS } from "./number-text.ts";
import type { Styles } from "./package-parts.ts";

/** Past this, Excel's General format rounds or shows an exponent. */
const GENERAL_LENGTH = 11;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.(\d+))?(e[-+]\d\d?)?$/;

export interface CellWriter {
  /** In characters. A number or date that does not fit shows as ####. */
  width: number;
  /** The cell's XML from after its reference. Any text that would not read back the same is written as a string. */
  write(text: string): string;
}

export function stringCell(text: string): string {
  const space = /^\s|\s$|[\t\n\r]| {2}/.test(text) ? ' xml:space="preserve"' : "";
  return ` t="inlineStr"><is><t${space}>${encodeText(text)}</t></is></c>`;
}

const STRINGS: CellWriter = { width: 12, write: stringCell };

function numberWriter(kind: Extract<ColumnKind, { kind: "number" }>, styles: Styles): CellWriter {
  const { significantDigits, wholeDigits, fewestDecimals, mostDecimals } = kind;
  const fits = significantDigits <= EXCEL_DIGITS && wholeDigits <= EXCEL_DIGITS && mostDecimals <= MOST_DECIMALS;
  if (!fits || (kind.hasExponent && !kind.printsAsDouble)) return STRINGS;
  const isEven = fewestDecimals === mostDecimals && mostDecimals > 0;
  const styleByDecimals: number[] = [];
  return {
    width: wholeDigits + mostDecimals + 2,
    write(text) {
      const number = NUMBER.exec(text);
      if (!number) return stringCell(text);
      const decimals = number[1]?.length ?? 0;
      const needsFormat = isEven || text.length > GENERAL_LENGTH || (decimals > 0 && text.endsWith("0"));
      if (number[2] || !needsFormat) return `><v>${text}</v></c>`;
      const style = (styleByDecimals[decimals] ??= styles.of(decimals > 0 ? `0.${"0".repeat(decimals)}` : "0"));
      return ` s="${style}"><v>${text}</v></c>`;
    },
  };
}

function dateWriter(code: string, width: number, styles: Styles): CellWriter {
  const format = parseFormat(code) as DateFormat;
  const style = styles.of(code);
  return {
    width,
    write(text) {
      const serial = serialOf(text);
      if (serial === undefined || dateText(serial, format, false) !== text) return stringCell(text);
      return ` s="${style}"><v>${serial}</v></c>`;
    },
  };
}

export function cellWriter(kind: ColumnKind, styles: Styles): CellWriter {
  if (kind.kind === "number") return numberWriter(kind, styles);
  if (kind.kind === "date") return dateWriter("yyyy\\-mm\\-dd", 10, styles);
  if (kind.kind !== "timestamp" || kind.fractionDigits > MOST_FRACTION_DIGITS) return STRINGS;
  const fraction = kind.fractionDigits > 0 ? `.${"0".repeat(kind.fractionDigits)}` : "";
  return dateWriter(`yyyy\\-mm\\-dd"${kind.separator}"hh:mm:ss${fraction}${kind.zone && '"Z"'}`, 24, styles);
}
