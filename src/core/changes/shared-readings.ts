import type { OldAndNew } from "../compare/types.ts";
import type { ColumnProfile } from "../profile/types.ts";
import { isNumberType, type ValueReading } from "../values/reading.ts";

/** What one file knows of a column. */
export interface KnownColumn extends Pick<ColumnProfile, "reading" | "count" | "distinct" | "isEstimated"> {
  column: number;
  name: string;
  /** Nothing in the file settles its decimal mark. */
  isDecimalGuessed: boolean;
}

const unitOf = ({ prefix, suffix }: ValueReading): string => (prefix + suffix).trim();

/**
 * How each file's cells are read for comparing. A type that either file shows holds for both, so that a few stray values
 * do not change the rest. What a file leaves to a guess is read as the other has it, so that equal texts stay equal.
 */
export function sharedReadings(pair: OldAndNew<KnownColumn>): OldAndNew<ValueReading> {
  const [older, newer] = [pair.old.reading, pair.new.reading];
  const types = [older.type, newer.type];
  const type = types.includes("date")
    ? "date"
    : types.includes("boolean")
      ? "boolean"
      : types.some(isNumberType)
        ? "number"
        : "text";
  const units = new Set([unitOf(older), unitOf(newer)].filter(Boolean));
  const readingOf = (own: KnownColumn): ValueReading => {
    const settled = (isGuess: (column: KnownColumn) => boolean | undefined, isUsable = (_: KnownColumn) => true) =>
      (
        [own, pair.new, pair.old].find((each) => isUsable(each) && !isGuess(each)) ??
        [pair.new, pair.old].find(isUsable) ??
        own
      ).reading;
    const hasDates = ({ reading }: KnownColumn): boolean => reading.type === "date";
    const { prefix, suffix } =
      units.size > 1 ? { prefix: "", suffix: "" } : ([own.reading, older, newer].find(unitOf) ?? own.reading);
    return {
      type,
      decimal: settled(({ isDecimalGuessed }) => isDecimalGuessed).decimal,
      dateFormat: settled(({ reading }) => reading.isOrderGuessed, hasDates).dateFormat,
      centuryStart: settled(
        ({ reading }) => reading.isCenturyGuessed,
        ({ reading }) => reading.centuryStart !== undefined,
      ).centuryStart,
      prefix,
      suffix,
    };
  };
  return { old: readingOf(pair.old), new: readingOf(pair.new) };
}
