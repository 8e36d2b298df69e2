import type { KeyValue } from "hyparquet";
import { CELL_TYPES, type CellType } from "../../core/values/cell-type.ts";
import { isCount } from "./damage.ts";

/** How a column's values were written before they were typed. It can add zeros, and never hides a digit. */
export interface Spelling {
  /** The fewest digits after the point, of a double or of seconds. */
  decimals?: number;
  separator?: "T" | " ";
  /** In a text column that was written from mixed values: a cell that is spelled as one of these types has it. */
  cellTypes?: CellType[];
}

export const SPELLINGS_KEY = "lacuna.spellings";

export const spellingsEntry = (byName: [string, Spelling][]): KeyValue[] =>
  byName.length > 0 ? [{ key: SPELLINGS_KEY, value: JSON.stringify(byName) }] : [];

export function savedSpellings(keyValues: KeyValue[]): Map<string, Spelling> {
  const spellings = new Map<string, Spelling>();
  try {
    const saved: [string, Spelling][] = JSON.parse(keyValues.find(({ key }) => key === SPELLINGS_KEY)?.value ?? "[]");
    for (const [name, { decimals, separator, cellTypes }] of saved) {
      if (cellTypes) spellings.set(name, { cellTypes: CELL_TYPES.filter((type) => cellTypes.includes(type)) });
      if (isCount(decimals, 9)) spellings.set(name, { decimals, separator: separator === " " ? " " : "T" });
    }
  } catch {
    // The values are right without their spelling.
  }
  return spellings;
}
