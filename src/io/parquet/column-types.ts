import type { SchemaElement } from "hyparquet";
import { CELL_TYPES, type CellType } from "../../core/values/cell-type.ts";
import { ColumnKind } from "../column-kinds.ts";
import { type OutputValue, textOf } from "../output-rows.ts";
import { fittingType, type NumberKind, type ValueKind } from "../value-kinds.ts";
import { textElement } from "./file-writer.ts";
import { listItems } from "./list-items.ts";
import type { Spelling } from "./spellings.ts";

export interface ColumnType {
  /** For a list, the type of its innermost items. */
  type: Omit<SchemaElement, "name">;
  /** How many lists lie around each value. */
  listDepth?: number;
  spelling?: Spelling;
  /** It has values that are no strings, and no type but text can hold them all. */
  isText?: true;
}

const INT64_DIGITS = 18;
const MOST_DECIMAL_DIGITS = 38;
/** Lists nested deeper than this are JSON from there on. */
const MOST_LIST_DEPTH = 8;
const TEXT: ColumnType = { type: textElement(""), isText: true };
const JSON_TEXT: ColumnType = { type: { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } } };

function decimalType({ wholeDigits, mostDecimals: scale }: NumberKind): ColumnType {
  const isShort = wholeDigits + scale <= INT64_DIGITS;
  // The widest precision for the storage, so that the next file of a series gets the same schema.
  const precision = isShort ? INT64_DIGITS : MOST_DECIMAL_DIGITS;
  return {
    type: {
      ...(isShort ? { type: "INT64" } : { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16 }),
      converted_type: "DECIMAL",
      scale,
      precision,
      logical_type: { type: "DECIMAL", scale, precision },
    },
  };
}

/** A type that gives back the very same text comes first. A declared number may be respelled to stay a number. */
function numberType(kind: NumberKind, isDeclared: boolean): ColumnType {
  if (kind.fitsInt64) return { type: { type: "INT64" } };
  if (kind.printsAsDouble) return { type: { type: "DOUBLE" } };
  if (kind.printsAsPointedDouble) return { type: { type: "DOUBLE" }, spelling: { decimals: 1 } };
  const fitsDecimal = !kind.hasExponent && kind.wholeDigits + kind.mostDecimals <= MOST_DECIMAL_DIGITS;
  if (fitsDecimal && kind.fewestDecimals === kind.mostDecimals) return decimalType(kind);
  if (!isDeclared) return TEXT;
  if (kind.fitsDouble) return { type: { type: "DOUBLE" } };
  return fitsDecimal ? decimalType(kind) : TEXT;
}

const unitOf = (digits: number) => (digits <= 3 ? "MILLIS" : digits <= 6 ? "MICROS" : "NANOS");

/** Gathers what Parquet must know of a column besides its `ColumnKind`, and chooses its type. */
export class TypeChooser {
  private readonly depth: number;
  /** Nanoseconds in 64 bits reach from 1677 to 2262. */
  private fitsNanoseconds = true;
  /** The types that the column's strings are spelled as. */
  private readonly lookalikes = new Set<CellType>();
  private items: { kind: ColumnKind; chooser: TypeChooser } | undefined;

  constructor(depth = 0) {
    this.depth = depth;
  }

  add(value: OutputValue): void {
    const text = textOf(value);
    this.fitsNanoseconds &&= text >= "1678" && text < "2262";
    if (typeof value === "string") return;
    if (value.type === "string") this.lookalikes.add(fittingType(text, CELL_TYPES));
    if (value.type !== "list" || this.depth === MOST_LIST_DEPTH) return;
    const { kind, chooser } = (this.items ??= { kind: new ColumnKind(), chooser: new TypeChooser(this.depth + 1) });
    for (const item of listItems(text)) {
      if (item === null) continue;
      kind.add(item);
      chooser.add(item);
    }
  }

  typeFor({ common, declared }: ColumnKind): ColumnType {
    const types = [...declared.keys()].filter((type) => type !== "string" && type !== "error");
    if (common.kind === "empty" || (declared.size > 0 && types.length === 0)) return { type: TEXT.type };
    const chosen = this.commonType(common, declared.size > 0);
    if (!chosen.isText) return chosen;
    if (this.depth > 0) return JSON_TEXT;
    // A column has one type, so mixed values are text, with a note by which our reader tells them apart again.
    const cellTypes = types.filter((type) => declared.get(type)!.kind !== "text" && !this.lookalikes.has(type));
    return cellTypes.length > 0 ? { ...TEXT, spelling: { cellTypes } } : TEXT;
  }

  private commonType(kind: ValueKind, isDeclared: boolean): ColumnType {
    switch (kind.kind) {
      case "number":
        return numberType(kind, isDeclared);
      case "boolean":
        return { type: { type: "BOOLEAN" } };
      case "date":
        return { type: { type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } } };
      case "time": {
        if (!kind.isTimeOfDay) return TEXT;
        const unit = unitOf(kind.fractionDigits);
        return {
          type: {
            type: unit === "MILLIS" ? "INT32" : "INT64",
            logical_type: { type: "TIME", isAdjustedToUTC: false, unit },
          },
          spelling: { decimals: kind.fractionDigits },
        };
      }
      case "timestamp": {
        const unit = unitOf(kind.fractionDigits);
        if (unit === "NANOS" && !this.fitsNanoseconds) return TEXT;
        return {
          type: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: kind.zone === "Z", unit } },
          spelling: { decimals: kind.fractionDigits, separator: kind.separator },
        };
      }
      case "list": {
        if (!this.items) return JSON_TEXT;
        const { type, listDepth = 0 } = this.items.chooser.typeFor(this.items.kind);
        return { type, listDepth: listDepth + 1 };
      }
      case "object":
        return JSON_TEXT;
      default:
        return TEXT;
    }
  }
}
