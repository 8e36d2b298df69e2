import type { SchemaElement } from "hyparquet";
import { parsedOrNothing } from "../../core/json.ts";
import type { Stored } from "./encodings.ts";
import { clockTicks, daysOf, int96Of, timestampTicks } from "./times.ts";
import { fixedWidthOf, valueTypeOf } from "./value-types.ts";

/** Text is kept as a string until it is written. */
export type Writable = Stored | string;

/** Undefined when the type cannot hold the value. */
export type Parser = (text: string) => Writable | undefined;

const PLAIN_NUMBER = /^([-+]?\d+)(?:\.(\d+))?$/;
const FLOATING_NUMBER = /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|NaN|-?Infinity)$/i;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function scaled(text: string, scale: number): bigint | undefined {
  const [, whole, fraction = ""] = PLAIN_NUMBER.exec(text) ?? [];
  if (!whole || /[1-9]/.test(fraction.slice(scale))) return undefined;
  return BigInt(whole + fraction.slice(0, scale).padEnd(scale, "0"));
}

function bigEndian(value: bigint, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let at = length - 1; at >= 0; at--, value >>= 8n) bytes[at] = Number(value & 255n);
  return bytes;
}

function storedWhole(value: bigint | undefined, element: SchemaElement): Stored | undefined {
  if (value === undefined) return undefined;
  if (element.type === "INT96") return int96Of(value);
  if (element.type === "INT64") return BigInt.asIntN(64, value) === value ? value : undefined;
  if (element.type === "INT32") return BigInt.asIntN(32, value) === value ? Number(value) : undefined;
  const length = fixedWidthOf(element) ?? (value.toString(16).length >> 1) + 1;
  return BigInt.asIntN(8 * length, value) === value ? bigEndian(value, length) : undefined;
}

function floating(text: string, round: (value: number) => number): number | undefined {
  const value = round(Number(text));
  return FLOATING_NUMBER.test(text) && (Number.isFinite(value) || String(value) === text) ? value : undefined;
}

export function parserOf(element: SchemaElement): Parser {
  const type = valueTypeOf(element);
  switch (type.kind) {
    case "boolean":
      return (text) => (text === "true" || text === "false" ? text === "true" : undefined);
    case "integer": {
      const [wrap, storedBits] = [type.isSigned ? BigInt.asIntN : BigInt.asUintN, element.type === "INT32" ? 32 : 64];
      return (text) => {
        const value = scaled(text, 0);
        if (value === undefined || wrap(type.bits & 127, value) !== value) return undefined;
        return storedWhole(BigInt.asIntN(storedBits, value), element);
      };
    }
    case "decimal":
      return (text) => {
        const value = scaled(text, type.scale);
        if (value === undefined || String(value < 0n ? -value : value).length > type.precision) return undefined;
        return storedWhole(value, element);
      };
    case "double":
      return (text) => floating(text, Number);
    case "float":
      return (text) => floating(text, Math.fround);
    case "half":
      return () => undefined;
    case "date":
      return daysOf;
    case "time":
      return (text) => storedWhole(clockTicks(text, type.unitDigits), element);
    case "timestamp":
      return (text) => storedWhole(timestampTicks(text, type.unitDigits, type.isUtc), element);
    case "uuid":
      return (text) => (UUID.test(text) ? bigEndian(BigInt(`0x${text.replaceAll("-", "")}`), 16) : undefined);
    case "json":
      return (text) => (parsedOrNothing(text) === undefined ? undefined : text);
    case "text":
      if (element.type === "BYTE_ARRAY") return (text) => text;
      return (text) => {
        const bytes = new TextEncoder().encode(text);
        return bytes.length === element.type_length ? bytes : undefined;
      };
  }
}
