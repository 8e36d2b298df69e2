import { AMBIGUOUS_MARKERS, PLAIN_MARKERS, scopeOf } from "../../core/gaps/spellings.ts";
import { shapeOf } from "../../core/values/types.ts";

/** A record near the top or the bottom of a sheet or a text, before it is known to be a row. */
export interface SampleRecord {
  cells: readonly string[];
  line: number;
}

/** What a cell is, as far as telling a header from data goes. */
export type Kind = "gap" | "number" | "date" | "text";

const GAPS = new Set(["", "nan", ...[...PLAIN_MARKERS, ...AMBIGUOUS_MARKERS].map((marker) => marker.toLowerCase())]);

export function kindOf(cell = ""): Kind {
  const text = cell.trim();
  // A sign such as x is also the name of a column.
  if (GAPS.has(text.toLowerCase()) || (scopeOf(text) ?? "numeric") !== "numeric") return "gap";
  let shape = shapeOf(text, ".");
  if (shape === "text" && text.includes(",")) shape = shapeOf(text, ",");
  if (shape === "text" || shape === "boolean") return "text";
  return shape === "date" || shape === "time" ? "date" : "number";
}

/** Text that could name or describe a column, as `1. Age` and `1/s` could, and `<0.5` or `12b` could not. */
export const isWord = (cell: string): boolean =>
  kindOf(cell) === "text" && (!/^\s*[<>≤≥~]?=?\s*[-+]?[.,]?\d/.test(cell) || /\/\p{L}|\s\p{L}{3}/u.test(cell));

export const isComment = ({ cells }: SampleRecord): boolean =>
  /^\s*(#(?!N\/A|\w+\/?0?[!?])|\/\/|%\s|%%)/.test(cells[0] ?? "");

export const isFilled = (cell = ""): boolean => cell.trim() !== "";

export const filledCount = ({ cells }: SampleRecord): number => cells.filter(isFilled).length;

export const isBlank = (record: SampleRecord): boolean => filledCount(record) === 0;

/** The number of cells up to the last one that holds something. */
export const extentOf = ({ cells }: SampleRecord): number => cells.findLastIndex(isFilled) + 1;

/** The most common of some numbers, and the larger on a tie. */
export function mostCommon(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
