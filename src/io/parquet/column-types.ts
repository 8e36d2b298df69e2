import type { SchemaElement } from "hyparquet";
import type { Job } from "../../core/job.ts";
import { type ColumnKind, columnKinds } from "../column-kinds.ts";
import type { OutputTable } from "../output-rows.ts";
import { textElement } from "./file-writer.ts";
import type { Spelling } from "./spellings.ts";
import { pointedText } from "./value-text.ts";

export interface ColumnType {
  type: Omit<SchemaElement, "name">;
  spelling?: Spelling;
  /** It has values, and no type but text can give them back. */
  isText?: true;
}

/** What `ColumnKind` does not tell. Each holds until a value denies it. */
interface Traits {
  fitsInt64: boolean;
  isPointedDouble: boolean;
  /** Nanoseconds in 64 bits reach from 1677 to 2262. */
  fitsNanoseconds: boolean;
}

const INT64_DIGITS = 18;
const MOST_DECIMAL_DIGITS = 38;
const TEXT: ColumnType = { type: textElement(""), isText: true };

function observe(traits: Traits, text: string): void {
  traits.fitsInt64 &&=
    text.length <= INT64_DIGITS || (/^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text));
  traits.isPointedDouble &&= pointedText(Number(text)) === text;
  traits.fitsNanoseconds &&= text >= "1678" && text < "2262";
}

function numberType(kind: Extract<ColumnKind, { kind: "number" }>, traits: Traits): ColumnType {
  const { mostDecimals: scale, hasExponent } = kind;
  if (!hasExponent && scale === 0 && traits.fitsInt64) return { type: { type: "INT64" } };
  if (kind.printsAsDouble) return { type: { type: "DOUBLE" } };
  if (traits.isPointedDouble) return { type: { type: "DOUBLE" }, spelling: { decimals: 1 } };
  const digits = kind.wholeDigits + scale;
  if (hasExponent || kind.fewestDecimals !== scale || digits > MOST_DECIMAL_DIGITS) return TEXT;
  // The widest precision for the storage, so that the next file of a series gets the same schema.
  const precision = digits <= INT64_DIGITS ? INT64_DIGITS : MOST_DECIMAL_DIGITS;
  return {
    type: {
      ...(digits <= INT64_DIGITS ? { type: "INT64" } : { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16 }),
      converted_type: "DECIMAL",
      scale,
      precision,
      logical_type: { type: "DECIMAL", scale, precision },
    },
  };
}

function typeOf(kind: ColumnKind, traits: Traits): ColumnType {
  if (kind.kind === "empty") return { type: TEXT.type };
  if (kind.kind === "number") return numberType(kind, traits);
  if (kind.kind === "boolean") return { type: { type: "BOOLEAN" } };
  if (kind.kind === "date") return { type: { type: "INT32", converted_type: "DATE", logical_type: { type: "DATE" } } };
  if (kind.kind !== "timestamp" || (kind.fractionDigits > 6 && !traits.fitsNanoseconds)) return TEXT;
  const unit = kind.fractionDigits <= 3 ? "MILLIS" : kind.fractionDigits <= 6 ? "MICROS" : "NANOS";
  return {
    type: { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: kind.zone === "Z", unit } },
    spelling: { decimals: kind.fractionDigits, separator: kind.separator },
  };
}

/** For each column, the narrowest type from which the reader gives back the very same text. */
export async function columnTypes(table: OutputTable, job: Job): Promise<ColumnType[]> {
  const traits = table.names.map((): Traits => ({ fitsInt64: true, isPointedDouble: true, fitsNanoseconds: true }));
  const observed: OutputTable = {
    ...table,
    async *batches(reading, task) {
      for await (const rows of table.batches(reading, task)) {
        for (const row of rows) {
          for (let column = 0; column < traits.length; column++) {
            const cell = row[column];
            if (typeof cell === "string") observe(traits[column]!, cell);
          }
        }
        yield rows;
      }
    },
  };
  return (await columnKinds(observed, job)).map((kind, column) => typeOf(kind, traits[column]!));
}
