import type { z } from "zod";
import { NATIVE_TYPES, type Spelling, spellingReader } from "../scorecard/spelling.ts";
import type { Zod } from "../steps/step.ts";
import { valueReader } from "../table/read-values.ts";
import type { ValueReading } from "../values/reading.ts";

export const spellingSchema = (z: Zod): z.ZodType<Spelling, Spelling> =>
  z
    .strictObject({
      type: z.string(),
      format: z.string().optional(),
      decimalChar: z.string().min(1).optional(),
      groupChar: z.string().optional(),
      bareNumber: z.boolean().optional(),
      trueValues: z.array(z.string()).optional(),
      falseValues: z.array(z.string()).optional(),
    })
    .refine(spellingReader, "must have a Table Schema type and format that Lacuna checks");

/** Reads cells as a Table Schema spells them, or without one as the column does. */
export function spelledReader(spelling: Spelling | undefined, reading: ValueReading): ReturnType<typeof valueReader> {
  if (!spelling) return valueReader(reading);
  const [readText, readNative] = [spellingReader(spelling)!, valueReader({ ...reading, decimal: "." })];
  const nativeType = NATIVE_TYPES[spelling.type];
  return (cells, row) =>
    nativeType && cells.typeOf(row) === nativeType ? readNative(cells, row) : readText(cells.text(row).trim());
}
