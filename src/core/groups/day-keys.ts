import type { ColumnProfile } from "../profile/types.ts";
import type { CellKey } from "../profile/value-table.ts";
import { valueReader } from "../table/read-values.ts";
import type { ColumnCells } from "../table/scan.ts";
import { isoText, type ValueReading } from "../values/reading.ts";
import { DAY_MS } from "../values/time-units.ts";
import { isCounted } from "../values/types.ts";

/** 2024013105, 20240131T0530, and a year that follows the time. */
const TIME_INSIDE = /^\d{8}[\dT _-]|:.* \d{4}$/;

/** The reading of a date column whose day cannot be had by cutting the time off its text. */
export const readingForDays = ({ reading, top }: ColumnProfile): ValueReading | undefined =>
  reading.type === "date" && (isCounted(reading.dateFormat) || top.some(({ value }) => TIME_INSIDE.test(value)))
    ? reading
    : undefined;

export type DayKeyer = (cells: ColumnCells, row: number, key: CellKey) => string | undefined;

/** Points a key at the ISO text of a cell's day, and returns that text. A cell that is no date keeps its key. */
export function dayKeyer(reading: ValueReading): DayKeyer {
  const read = valueReader(reading);
  const days = new Map<number, { text: string; bytes: Uint8Array }>();
  return (cells, row, key) => {
    const time = read(cells, row);
    if (time === undefined) return undefined;
    const day = Math.floor(time / DAY_MS);
    if (!days.has(day)) {
      const text = isoText(day * DAY_MS, false);
      days.set(day, { text, bytes: Uint8Array.from(text, (character) => character.charCodeAt(0)) });
    }
    const { text, bytes } = days.get(day)!;
    key.bytes = bytes;
    key.start = 0;
    key.end = bytes.length;
    return text;
  };
}
