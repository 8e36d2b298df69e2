import type { GridColumn } from "../../state/grid-columns.ts";

// A column's `place` is its index in the table. Its `slot` is its index among the columns that the grid shows.

/** What pinned columns must leave for the others to scroll in. */
const LEAST_SCROLLING_PX = 112;

/** The place of each slot: pinned columns first, and hidden ones nowhere. */
export function shownPlaces(
  names: readonly string[],
  order: readonly number[],
  hidden: readonly string[],
  pinned: readonly string[],
): number[] {
  const isHidden = new Set(hidden);
  const first = pinned.flatMap((name) => order.filter((place) => names[place] === name));
  return [...new Set([...first, ...order])].filter((place) => !isHidden.has(names[place]!));
}

/** How many pinned columns stand still. Those that do not fit scroll with the rest. */
export const frozenCount = (starts: readonly number[], pinned: number, width: number): number =>
  starts.slice(1, pinned + 1).filter((end) => end <= width - LEAST_SCROLLING_PX).length;

export interface Arrangement {
  places: readonly number[];
  /** Where each slot starts, and last where they end. */
  starts: readonly number[];
  frozen: number;
  /** The width of the row's number and score, before the first slot. */
  indent: number;
}

export interface ColumnLayout {
  /** Its index among the fetched columns. */
  at: number;
  place: number;
  slot: number;
  column: GridColumn;
  left: number;
  width: number;
  isFrozen: boolean;
  isDropped: boolean;
}

export const layOut = (
  fetched: readonly number[],
  { places, starts, frozen, indent }: Arrangement,
  columns: readonly GridColumn[],
): ColumnLayout[] =>
  fetched.flatMap((place, at) => {
    const slot = places.indexOf(place);
    // Rows that were fetched before a column was hidden or lost still name it.
    if (slot < 0) return [];
    const [left, width] = [indent + starts[slot]!, starts[slot + 1]! - starts[slot]!];
    return {
      at,
      place,
      slot,
      column: columns[place]!,
      left,
      width,
      isFrozen: slot < frozen,
      isDropped: columns[place]!.isDropped,
    };
  });
