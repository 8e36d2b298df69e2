import { LacunaError, messageOf } from "../../core/errors.ts";
import { quoted, shortened } from "../../core/wording.ts";

export const damaged = (seen: string): LacunaError =>
  new LacunaError("damaged-parquet", `The Parquet file is damaged: ${seen}. Download or export it again.`);

export const unsupported = (what: string): LacunaError =>
  new LacunaError(
    "unsupported-parquet",
    `The Parquet file uses ${what}, which cannot be read here. Save it again with default settings, or as CSV.`,
  );

export const columnLabel = ({ path }: { path: readonly string[] }): string => `the column ${quoted(path.join("."))}`;

/** Something wrong with the bytes, found where it is not known which part of the file they are. */
class Fault extends Error {}

/** Tells the user which part of the file has a fault. Any other error is a bug of ours, and stays what it is. */
export function decoding<T>(part: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw damaged(`${part} cannot be decoded (${shortened(error.message, 80)})`);
  }
}

/** For use within `decoding`. */
export function ensure(condition: unknown, fault: string): asserts condition {
  if (!condition) throw new Fault(fault);
}

/** For one call of a library within `decoding`. Libraries do not check their input, and throw whatever they trip over. */
export function inLibrary<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw new Fault(messageOf(error));
  }
}

export const isCount = (value: unknown, most = Number.MAX_SAFE_INTEGER): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
