import type { SchemaElement } from "hyparquet";
import { INT96_BYTES } from "./encodings.ts";

/** What a leaf's values mean, whether the file says so in the old way or the new. */
export type ValueType =
  | { kind: "boolean" | "float" | "double" | "half" | "date" | "uuid" | "json" | "text" }
  | { kind: "integer"; bits: number; isSigned: boolean }
  | { kind: "decimal"; scale: number; precision: number }
  | { kind: "time" | "timestamp"; unitDigits: number; isUtc: boolean };

const UNIT_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

function wholeNumberType({ type, logical_type: logical, converted_type: converted }: SchemaElement): ValueType {
  if (logical?.type === "TIME" || logical?.type === "TIMESTAMP") {
    const kind = logical.type === "TIME" ? "time" : "timestamp";
    return { kind, unitDigits: UNIT_DIGITS[logical.unit], isUtc: logical.isAdjustedToUTC };
  }
  if (logical?.type === "DATE" || converted === "DATE") return { kind: "date" };
  if (logical?.type === "INTEGER") return { kind: "integer", bits: logical.bitWidth, isSigned: logical.isSigned };
  const [label, detail] = converted?.split("_") ?? [];
  if (label === "TIME" || label === "TIMESTAMP") {
    return { kind: label === "TIME" ? "time" : "timestamp", unitDigits: detail === "MILLIS" ? 3 : 6, isUtc: true };
  }
  return { kind: "integer", bits: Number(detail) || (type === "INT32" ? 32 : 64), isSigned: label !== "UINT" };
}

export function valueTypeOf(element: SchemaElement): ValueType {
  const { type, logical_type: logical, converted_type: converted } = element;
  if (type === "BOOLEAN") return { kind: "boolean" };
  if (type === "FLOAT") return { kind: "float" };
  if (type === "DOUBLE") return { kind: "double" };
  if (type === "INT96") return { kind: "timestamp", unitDigits: 9, isUtc: false };
  if (logical?.type === "DECIMAL" || converted === "DECIMAL") {
    const { scale = 0, precision = 0 } = logical?.type === "DECIMAL" ? logical : element;
    return { kind: "decimal", scale: Math.max(0, scale), precision };
  }
  if (type === "INT32" || type === "INT64") return wholeNumberType(element);
  if (logical?.type === "UUID" && fixedWidthOf(element) === 16) return { kind: "uuid" };
  if (logical?.type === "FLOAT16" && fixedWidthOf(element) === 2) return { kind: "half" };
  return { kind: logical?.type === "JSON" || converted === "JSON" ? "json" : "text" };
}

export function fixedWidthOf({ type, type_length }: SchemaElement): number | undefined {
  if (type === "INT96") return INT96_BYTES;
  return type === "FIXED_LEN_BYTE_ARRAY" ? type_length : undefined;
}

/** A type as Parquet's own tools would name it. */
export function typeName(element: SchemaElement): string {
  const type = valueTypeOf(element);
  if (type.kind === "decimal") return `${element.type} DECIMAL(${type.precision}, ${type.scale})`;
  if (type.kind === "integer" && element.logical_type?.type === "INTEGER") {
    return `${element.type} ${type.isSigned ? "" : "U"}INT_${type.bits}`;
  }
  const logical = element.logical_type;
  const unit = logical && "unit" in logical ? `(${logical.unit}${logical.isAdjustedToUTC ? ", UTC" : ""})` : "";
  return `${element.type} ${logical?.type ?? element.converted_type ?? ""}${unit}`.trim();
}
