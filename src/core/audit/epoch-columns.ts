import type { Profiles } from "../profile/profile.ts";
import { isNumberType } from "../values/reading.ts";

/** Counts between these instants are likely times: the first is where seconds reach nine digits. */
const [EARLIEST, LATEST] = [Date.UTC(1973, 2, 4), Date.UTC(2100, 0, 1)];
const UNITS_MS = [
  ["epoch-seconds", 1000],
  ["epoch-millis", 1],
] as const;

export interface EpochColumn {
  column: number;
  dateFormat: (typeof UNITS_MS)[number][0];
  /** As instants. */
  first: number;
  last: number;
}

/** The number columns whose every value could be a time since 1970. Only a person can tell them from long ids. */
export function epochColumns(profiles: Profiles): EpochColumn[] {
  return [...profiles].flatMap(([column, { reading, range, distinct }]) =>
    range && distinct > 1 && isNumberType(reading.type)
      ? UNITS_MS.map(([dateFormat, unit]) => ({
          column,
          dateFormat,
          first: range.min * unit,
          last: range.max * unit,
        })).filter(({ first, last }) => first >= EARLIEST && last < LATEST)
      : [],
  );
}
