import type { SchemaElement } from "hyparquet";
import { clockSpeller, dayText } from "../iso-text.ts";
import { damaged } from "./damage.ts";
import type { Stored } from "./encodings.ts";
import { parseFloat16 } from "./hyparquet-internals.ts";
import type { Spelling } from "./spellings.ts";
import { timestampSpeller } from "./times.ts";
import { valueTypeOf } from "./value-types.ts";

export type Speller = (value: Stored) => string;

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
const MOST_DECIMAL_BYTES = 1024;
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const lenientUtf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function hexOf(bytes: Uint8Array, start = 0, end = bytes.length): string {
  // A string that is added to byte by byte takes many times its length in memory.
  if (end - start > 64) return Array.from(bytes.subarray(start, end), (byte) => HEX[byte]).join("");
  let hex = "";
  for (let at = start; at < end; at++) hex += HEX[bytes[at]!];
  return hex;
}

const uuidText = (bytes: Uint8Array): string =>
  `${hexOf(bytes, 0, 4)}-${hexOf(bytes, 4, 6)}-${hexOf(bytes, 6, 8)}-${hexOf(bytes, 8, 10)}-${hexOf(bytes, 10)}`;

function textOrHex(bytes: Uint8Array): string {
  const text = lenientUtf8.decode(bytes);
  if (!text.includes("\uFFFD")) return text;
  // Throwing is slow, so it is left for bytes that may spell the replacement character itself.
  if (!bytes.some((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf)) return hexOf(bytes);
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return hexOf(bytes);
  }
}

function decimalText(value: Stored, scale: number): string {
  if (value instanceof Uint8Array) {
    if (value.length > MOST_DECIMAL_BYTES) throw damaged("a decimal has thousands of digits");
    value = BigInt.asIntN(8 * value.length, BigInt(`0x0${hexOf(value)}`));
  }
  const text = String(value);
  if (scale === 0) return text;
  const sign = text.startsWith("-") ? "-" : "";
  const digits = text.slice(sign.length).padStart(scale + 1, "0");
  return `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

const doubleText = (value: number): string => (Object.is(value, -0) ? "-0" : String(value));

/** As pandas writes it: 1.0 beside 1.25. */
const pointedText = (value: number): string =>
  Number.isInteger(value) && Math.abs(value) < 1e21 ? `${doubleText(value)}.0` : doubleText(value);

function floatText(value: number): string {
  // Six digits always survive in a normal float, so shorter texts show up there as trailing zeros.
  for (let digits = Math.abs(value) < 2 ** -126 ? 1 : 6; digits <= 9 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return doubleText(value);
}

/** Gives a stored value's exact text. */
export function spellerOf(element: SchemaElement, { decimals = 0, separator = "T" }: Spelling = {}): Speller {
  const type = valueTypeOf(element);
  switch (type.kind) {
    case "boolean":
      return (value) => (value ? "true" : "false");
    case "integer":
      if (type.isSigned) return String;
      return (value) => String(typeof value === "bigint" ? BigInt.asUintN(64, value) : (value as number) >>> 0);
    case "decimal":
      return (value) => decimalText(value, type.scale);
    case "double":
      return (decimals > 0 ? pointedText : doubleText) as Speller;
    case "float":
      return floatText as Speller;
    case "half":
      return (value) => floatText(parseFloat16(value as Uint8Array)!);
    case "date":
      return (value) => dayText(Number(value));
    case "time": {
      const clockText = clockSpeller(type.unitDigits, decimals);
      return (value) => (Number(value) < 0 ? `-${clockText(-Number(value))}` : clockText(Number(value)));
    }
    case "timestamp":
      return timestampSpeller(type.unitDigits, decimals, separator, type.isUtc ? "Z" : "");
    case "uuid":
      return uuidText as Speller;
    default:
      return textOrHex as Speller;
  }
}
