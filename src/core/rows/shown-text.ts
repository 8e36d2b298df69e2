import type { Cell } from "../table/table.ts";
import { shortened } from "../wording.ts";

/** More than a grid cell can show. The whole text is fetched when asked for. */
export const SHOWN_CHARACTERS = 300;

export const shownText = (cell: Cell): Cell => cell && shortened(cell, SHOWN_CHARACTERS + 1);
