import { useState } from "react";
import type { Cursor } from "./keys.ts";

/** Rows by position and columns by slot. The ends are left out. */
export interface CellRange {
  start: number;
  end: number;
  firstSlot: number;
  endSlot: number;
}

export interface Selection {
  cursor: Cursor | undefined;
  range: CellRange | undefined;
  /** Selects from the anchor to the cursor. */
  select(cursor: Cursor | undefined, anchor?: Cursor): void;
  anchor: Cursor | undefined;
}

export const isInRange = ({ position, column }: Cursor, range: CellRange | undefined): boolean =>
  range !== undefined &&
  position >= range.start &&
  position < range.end &&
  column >= range.firstSlot &&
  column < range.endSlot;

/** The cursor and the range behind it, among `total` rows and the columns at `places`. */
export function useSelection(total: number, places: readonly number[]): Selection {
  const [state, setState] = useState<{ cursor: Cursor; anchor: Cursor; places: readonly number[] }>();
  const select: Selection["select"] = (cursor, anchor) =>
    setState(cursor && { cursor, anchor: anchor ?? cursor, places });
  const nothing = { cursor: undefined, anchor: undefined, range: undefined, select };
  if (!state) return nothing;

  const { cursor, anchor } = state;
  // A change of settings or of a threshold can take the selected rows or columns away.
  if (Math.max(cursor.position, anchor.position) >= total || places.length === 0) {
    select(undefined);
    return nothing;
  }
  if (state.places !== places) {
    // The cursor stays with its column, or passes to a neighbour.
    const slot = places.indexOf(state.places[cursor.column]!);
    select({ ...cursor, column: slot < 0 ? Math.min(cursor.column, places.length - 1) : slot });
    return nothing;
  }
  const range = {
    start: Math.min(cursor.position, anchor.position),
    end: Math.max(cursor.position, anchor.position) + 1,
    firstSlot: Math.min(cursor.column, anchor.column),
    endSlot: Math.max(cursor.column, anchor.column) + 1,
  };
  return { cursor, anchor, range, select };
}
