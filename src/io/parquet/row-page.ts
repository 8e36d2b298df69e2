import { firstWhere } from "../../core/search.ts";
import type { FlatPage } from "./pages.ts";

/** A decoded page, and the rows of the table that it has. A row's slot is its place in `values`, or -1 for a null. */
export interface RowPage extends FlatPage {
  firstRow: number;
  end: number;
}

export const nullsBefore = ({ nulls, firstRow }: RowPage, row: number): number =>
  firstWhere(nulls.length, (at) => nulls[at]! >= row - firstRow);

export function slotOf(page: RowPage, row: number): number {
  const [entry, before] = [row - page.firstRow, nullsBefore(page, row)];
  if (before < page.nulls.length && page.nulls[before] === entry) return -1;
  return page.indexes ? page.indexes[entry - before]! : entry - before;
}

/** Writes the slots of `count` rows from `firstRow` on. */
export function listSlots(page: RowPage, firstRow: number, count: number, slots: Int32Array): void {
  const { nulls, indexes } = page;
  const first = firstRow - page.firstRow;
  for (let row = 0, passed = nullsBefore(page, firstRow); row < count; passed++) {
    const end = passed < nulls.length ? Math.min(count, nulls[passed]! - first) : count;
    const shift = first - passed;
    if (indexes) for (; row < end; row++) slots[row] = indexes[row + shift]!;
    else for (; row < end; row++) slots[row] = row + shift;
    if (row < count) slots[row++] = -1;
  }
}
