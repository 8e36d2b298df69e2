import type { RowWindow } from "../../engine/types.ts";

export const NARROWEST_PX = 56;
export const WIDEST_PX = 1200;
const WIDEST_AT_FIRST_PX = 260;
const CHARACTER_PX = 7;
/** Digits, capitals and hyphens. */
const WIDE_CHARACTER_PX = 8.3;
const MOST_MEASURED = 40;
const PADDING_PX = 22;
const TYPE_ICON_PX = 19;

/** Widths by the first names of the columns, which a rename leaves as they are. */
export type Widths = Record<string, number>;

/** The key is no bare name, which could be `__proto__`. */
export const widthKey = (name: string): string => `column ${name}`;

function widthOfCell(text: string): number {
  const start = text.slice(0, MOST_MEASURED);
  const wide = start.match(/[\d\p{Lu}-]/gu)?.length ?? 0;
  return Math.ceil(wide * WIDE_CHARACTER_PX + (start.length - wide) * CHARACTER_PX) + PADDING_PX;
}

export const widthForName = (name: string): number =>
  Math.min(WIDEST_AT_FIRST_PX - 60, Math.max(112, widthOfCell(name) + TYPE_ICON_PX));

/** Fits each column to the first cells seen of it. The same object when there is nothing new. */
export function withFittedWidths(widths: Widths, names: readonly string[], { columns, rows }: RowWindow): Widths {
  const fitted = columns.flatMap((column, at) => {
    const name = names[column];
    if (name === undefined || widthKey(name) in widths || rows.length === 0) return [];
    const widest = Math.max(...rows.map(({ cells }) => widthOfCell(cells[at] ?? "")));
    return [[widthKey(name), Math.max(widthForName(name), Math.min(WIDEST_AT_FIRST_PX, widest))]];
  });
  return fitted.length === 0 ? widths : { ...widths, ...Object.fromEntries(fitted) };
}

/** Where each column starts, and last where they end. */
export function columnStarts(names: readonly string[], widths: Widths): number[] {
  const starts = [0];
  for (const name of names) starts.push(starts.at(-1)! + (widths[widthKey(name)] ?? widthForName(name)));
  return starts;
}

const STEP_COLUMNS = 4;

/** The columns in view and a margin, in steps. */
export function columnsInView(starts: readonly number[], left: number, width: number): { first: number; end: number } {
  const count = starts.length - 1;
  const after = (x: number): number => {
    const column = starts.findIndex((start) => start > x);
    return column < 0 ? count : column;
  };
  return {
    first: Math.max(0, Math.floor((after(left) - 2) / STEP_COLUMNS) * STEP_COLUMNS),
    end: Math.min(count, Math.ceil((after(left + width) + 1) / STEP_COLUMNS) * STEP_COLUMNS),
  };
}

export const withinLimits = (widths: Widths): Widths =>
  Object.fromEntries(
    Object.entries(widths).map(([key, width]) => [key, Math.max(NARROWEST_PX, Math.min(width, WIDEST_PX))]),
  );
