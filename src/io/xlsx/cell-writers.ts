import { DAY_MS } from "../../core/values/time-units.ts";
import type { ColumnKind } from "../column-kinds.ts";
import type { DeclaredValue, OutputValue } from "../output-rows.ts";
import { JSON_NUMBER, KIND_OF, type NumberKind, type ValueKind } from "../value-kinds.ts";
import { dateText, serialOf } from "./dates.ts";
import { encodeText } from "./escapes.ts";
import { type DateFormat, MOST_DECIMALS, MOST_FRACTION_DIGITS, parseFormat } from "./number-format.ts";
import { EXCEL_DIGITS } from "./number-text.ts";
import type { Styles } from "./package-parts.ts";

/** Past this, Excel's General format rounds or shows an exponent. */
const GENERAL_LENGTH = 11;

/** A cell's XML from after its reference, or undefined when only a string can hold the value. */
type Write<Value = string> = (value: Value) => string | undefined;

export interface CellWriter {
  /** The column's width in characters. A number or date that does not fit shows as ####. */
  width: number;
  write: Write<OutputValue>;
}

export function stringCell(text: string): string {
  const space = /^\s|\s$|[\t\n\r]| {2}/.test(text) ? ' xml:space="preserve"' : "";
  return ` t="inlineStr"><is><t${space}>${encodeText(text)}</t></is></c>`;
}

const asString: Write = () => undefined;

/** A guessed number must read back as the same text, and a long whole one is an id whose digits Excel would hide. */
function fitsSheet(kind: NumberKind, isDeclared: boolean): boolean {
  if (isDeclared) return kind.fitsDouble;
  if (kind.wholeDigits > EXCEL_DIGITS || kind.mostDecimals > MOST_DECIMALS) return false;
  const isShort = kind.significantDigits <= EXCEL_DIGITS;
  return kind.hasExponent
    ? isShort && kind.printsAsDouble
    : isShort || kind.printsAsDouble || kind.printsAsPointedDouble;
}

function numberWriter({ fewestDecimals, mostDecimals }: NumberKind, styles: Styles): Write {
  const isEven = fewestDecimals === mostDecimals && mostDecimals > 0;
  const styleByDecimals: number[] = [];
  return (text) => {
    const number = JSON_NUMBER.exec(text);
    if (!number) return undefined;
    const decimals = number[2]?.length ?? 0;
    const needsFormat = isEven || text.length > GENERAL_LENGTH || (decimals > 0 && text.endsWith("0"));
    if (number[3] || !needsFormat || decimals > MOST_DECIMALS) return `><v>${text}</v></c>`;
    const style = (styleByDecimals[decimals] ??= styles.of(decimals > 0 ? `0.${"0".repeat(decimals)}` : "0"));
    return ` s="${style}"><v>${text}</v></c>`;
  };
}

/** The number format that shows a date or time as it is spelled. */
function formatCode(kind: ValueKind): string | undefined {
  if (kind.kind === "date") return "yyyy\\-mm\\-dd";
  if ((kind.kind !== "timestamp" && kind.kind !== "time") || kind.fractionDigits > MOST_FRACTION_DIGITS) return;
  const seconds = kind.fractionDigits > 0 ? `ss.${"0".repeat(kind.fractionDigits)}` : "ss";
  if (kind.kind === "time") return `${kind.isTimeOfDay ? "hh" : "[hh]"}:mm:${seconds}`;
  return `yyyy\\-mm\\-dd"${kind.separator}"hh:mm:${seconds}${kind.zone && '"Z"'}`;
}

const timeSerial = (text: string): number =>
  (1000 * text.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0)) / DAY_MS;

/** Each value gets the format of its own spelling, since a column may hold days beside timestamps. */
function dateWriter(type: "date" | "time", styles: Styles): Write {
  const formats = new Map<string, { format: DateFormat; style: number }>();
  return (text) => {
    const code = formatCode(KIND_OF[type](text));
    const serial = type === "date" ? serialOf(text) : timeSerial(text);
    if (code === undefined || serial === undefined) return undefined;
    if (!formats.has(code)) formats.set(code, { format: parseFormat(code) as DateFormat, style: styles.of(code) });
    const { format, style } = formats.get(code)!;
    return dateText(serial, format, false) === text ? ` s="${style}"><v>${serial}</v></c>` : undefined;
  };
}

const booleanCell: Write = (text) => ` t="b"><v>${Number(text === "true")}</v></c>`;

function writerOf(kind: ValueKind, isDeclared: boolean, styles: Styles): Write {
  if (kind.kind === "number") return fitsSheet(kind, isDeclared) ? numberWriter(kind, styles) : asString;
  if (kind.kind === "date" || kind.kind === "timestamp") return dateWriter("date", styles);
  return kind.kind === "boolean" ? booleanCell : asString;
}

/** Microseconds that end in 000 are milliseconds, which a sheet can hold. */
const inMilliseconds = (text: string): string => text.replace(/(?<=\.\d{3})0+(?=Z?$)/, "");

function widthOf(kind: ValueKind): number {
  if (kind.kind === "number") return Math.min(kind.wholeDigits + kind.mostDecimals + 2, 40);
  return kind.kind === "timestamp" ? 24 : kind.kind === "date" ? 10 : 12;
}

export function cellWriter({ common, declared }: ColumnKind, styles: Styles): CellWriter {
  const guessed = declared.size === 0 ? writerOf(common, false, styles) : asString;
  const byType = new Map(
    [...declared].map(([type, kind]): [DeclaredValue["type"], Write] => {
      if (type !== "date" && type !== "time") return [type, writerOf(kind, true, styles)];
      const write = dateWriter(type, styles);
      return [type, (text) => write(inMilliseconds(text))];
    }),
  );
  return {
    width: Math.max(...(declared.size === 0 ? [common] : [...declared.values()]).map(widthOf)),
    write: (value) => (typeof value === "string" ? guessed(value) : byType.get(value.type)?.(value.text)),
  };
}
