import { useState } from "react";
import { SHOWN_CHARACTERS } from "../../core/rows/shown-text.ts";
import { wholeCell } from "../../state/query/rows.ts";
import { editCell, mayEditCells } from "../../state/recipe/cell-edits.ts";
import type { Session } from "../../state/session/session.ts";
import { activeSession } from "../../state/store.ts";
import type { ChosenCell } from "./CellBar.tsx";
import type { Cursor } from "./keys.ts";

/** It holds the row's number in the file, since a sort or a filter may bring another row to its position. */
export interface Editing {
  session: Session;
  row: number;
  column: number;
  at: Cursor;
  text: string;
  /** The text is the first key that was typed, and not the cell's. */
  isTyped: boolean;
}

export interface CellEditing {
  editing: Editing | undefined;
  start(at: Cursor, typed?: string): void;
  end(text: string | undefined): void;
  clear(at: Cursor): void;
}

/** Typing into the grid's cells. `isResult` is false while the rows on screen are still those of another table. */
export function useEditing(loadedCell: (at: Cursor) => ChosenCell | undefined, isResult: boolean): CellEditing {
  const [editing, setEditing] = useState<Editing>();
  return {
    editing,
    async start(at, typed) {
      const chosen = loadedCell(at);
      if (!chosen || !mayEditCells() || !isResult) return;
      const [{ row, column }, cell, session] = [chosen, chosen.cell ?? "", activeSession()];
      const text = typed ?? (cell.length < SHOWN_CHARACTERS ? cell : await wholeCell(row, column));
      if (typeof text === "string") setEditing({ session, row, column, at, text, isTyped: typed !== undefined });
    },
    end(text) {
      const { session, row, column } = editing!;
      setEditing(undefined);
      if (text !== undefined) editCell({ row, column, to: text || null }, session);
    },
    clear(at) {
      const chosen = loadedCell(at);
      if (chosen && mayEditCells() && isResult) editCell({ row: chosen.row, column: chosen.column, to: null });
    },
  };
}
