import { bothSides, type OldAndNew } from "../compare/types.ts";
import type { ColumnProfile } from "../profile/types.ts";
import { isNumberType, type ValueReading } from "../values/reading.ts";
import type { ColumnType } from "../values/types.ts";

/** What one file knows of a column. */
export interface KnownColumn extends Pick<ColumnProfile, "reading" | "count" | "distinct" | "isEstimated"> {
  column: number;
  name: string;
  /** Its file's format and delimiter. */
  dialect: string;
  /** Nothing in the file settles its decimal mark. */
  isDecimalGuessed: boolean;
}

const unitOf = ({ prefix, suffix }: ValueReading): string => (prefix + suffix).trim();

/** A type that either file shows holds for both, so that a few stray values do not change how the rest compare. */
function sharedType(types: readonly ColumnType[]): ColumnType {
  if (types.includes("date")) return "date";
  if (types.includes("boolean")) return "boolean";
  return types.some(isNumberType) ? "number" : "text";
}

/** How each file's cells are read. What one file leaves to a guess is read as the other has it, so that equal texts stay equal. */
export function sharedReadings(pair: OldAndNew<KnownColumn>): OldAndNew<ValueReading> {
  const both = [pair.new, pair.old];
  const readings = both.map(({ reading }) => reading);
  const type = sharedType(readings.map((reading) => reading.type));
  const withUnit = readings.filter(unitOf);
  const hasOneUnit = new Set(withUnit.map(unitOf)).size === 1;
  return bothSides(pair, ({ reading: own, dialect, isDecimalGuessed }) => {
    // Files of two dialects may well have two decimal marks.
    const marks = isDecimalGuessed ? both.filter((each) => each.dialect === dialect) : [];
    const orders = own.isOrderGuessed || own.type !== "date" ? readings : [];
    const centuries = own.isCenturyGuessed ? readings.filter(({ centuryStart }) => centuryStart !== undefined) : [];
    const { prefix = "", suffix = "" } = !hasOneUnit ? {} : unitOf(own) ? own : withUnit[0]!;
    return {
      type,
      decimal: ((marks.find((each) => !each.isDecimalGuessed) ?? marks[0])?.reading ?? own).decimal,
      dateFormat: (orders.find((each) => each.isOrderShown) ?? orders.find((each) => each.isOrderGuessed) ?? own)
        .dateFormat,
      centuryStart: (centuries.find((each) => !each.isCenturyGuessed) ?? centuries[0] ?? own).centuryStart,
      prefix,
      suffix,
    };
  });
}
