import { LacunaError } from "../errors.ts";
import type { Cell } from "../table/table.ts";
import { formatCount } from "../wording.ts";
import { looksLikeFormula } from "./formulas.ts";

export const MOST_COPIED = { cells: 200_000, characters: 20_000_000 };

export function checkCopySize(count: number, unit: keyof typeof MOST_COPIED): void {
  if (count <= MOST_COPIED[unit]) return;
  throw new LacunaError(
    "copy-too-large",
    `A copy holds at most ${formatCount(MOST_COPIED[unit])} ${unit}. Select fewer cells, or export the rows.`,
  );
}

/** Quotes only what a spreadsheet would misread, because the text may as well be pasted into a search box. */
function field(cell: Cell): string {
  const text = cell && looksLikeFormula(cell) ? `'${cell}` : (cell ?? "");
  return /^"|[\t\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row as tab-separated text. */
export const clipboardLine = (cells: readonly Cell[]): string => cells.map(field).join("\t");
