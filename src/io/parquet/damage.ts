import { LacunaError, messageOf } from "../../core/errors.ts";
import { shortened } from "../../core/wording.ts";

export const damaged = (seen: string): LacunaError =>
  new LacunaError("damaged-parquet", `The Parquet file is damaged: ${seen}. Download or export it again.`);

export const unsupported = (what: string): LacunaError =>
  new LacunaError(
    "unsupported-parquet",
    `The Parquet file uses ${what}, which cannot be read here. Save it again with default settings, or as CSV.`,
  );

/** Decoders throw whatever they trip over. Tells the user which part of the file that was. */
export function decoding<T>(part: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (error instanceof LacunaError) throw error;
    throw damaged(`${part} cannot be decoded (${shortened(messageOf(error), 80)})`);
  }
}

/** For use within `decoding`. */
export function ensure(condition: unknown, fault: string): asserts condition {
  if (!condition) throw new Error(fault);
}

export const isCount = (value: unknown, most = Number.MAX_SAFE_INTEGER): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
