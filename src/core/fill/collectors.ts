import type { ColumnProfile } from "../profile/types.ts";
import { CellKey, listedText, ValueTable } from "../profile/value-table.ts";
import type { RowBatch } from "../table.ts";
import { isOrdered, quickReader, valueOf, type ValueReading } from "../values/reading.ts";
import { NONE } from "./data.ts";

/** Turns one column's present cells into numbers: their values, or codes for their texts. */
export interface CellReader {
  read(batch: RowBatch, cell: number): number;
  /** For a cell that an earlier step filled. */
  readText(text: string): number;
}

/** NaN for what is no finite number. */
export function numberReader(reading: ValueReading): CellReader {
  const key = new CellKey();
  const readQuickly = quickReader(reading);
  const readText = (text: string): number => {
    const value = valueOf(text.trim(), reading);
    return Number.isFinite(value) ? value! : Number.NaN;
  };
  return {
    readText,
    read(batch, cell) {
      key.locate(batch, cell);
      const value = readQuickly(batch.bytes, key.start, key.end);
      return Number.isNaN(value) ? readText(batch.text(cell)) : value;
    },
  };
}

/** Codes count up in the order first seen. Only with `keepsTexts` does `readText` know them, after the pass. */
export function codeReader(keepsTexts: boolean): CellReader & { texts: string[] } {
  const key = new CellKey();
  const table = new ValueTable();
  let byText: Map<string, number> | undefined;
  return {
    texts: table.texts,
    read(batch, cell) {
      key.locate(batch, cell);
      key.hash(batch.bytes);
      const code = table.find(key);
      return code === NONE ? table.add(key, keepsTexts ? batch.text(cell) : "") : code;
    },
    readText(whole) {
      const text = listedText(whole);
      byText ??= new Map(table.texts.map((each, code) => [each, code]));
      if (!byText.has(text)) byText.set(text, table.texts.push(text) - 1);
      return byText.get(text)!;
    },
  };
}

const IDENTIFIER_NAME =
  /(^|[\W_])(id|key|code|no|nr|num|number|index|row|serial|uuid)$|^(id|unnamed)([\W_]|$)|^column_1$/i;

/** Identifiers and free text predict nothing, and neither does a column of one value. */
export function isPredictor(name: string, { reading, count, distinct }: ColumnProfile): boolean {
  if (distinct < 2) return false;
  if (!isOrdered(reading.type)) return distinct <= count / 2;
  const isNamedAsId = IDENTIFIER_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
  return !(reading.type === "integer" && isNamedAsId && distinct > 0.9 * count);
}
