import { equalityKey } from "../../core/filter/compare.ts";
import { countValues, orderValues, type ValueOrder } from "../../core/filter/count-values.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { backgroundJobOf, type Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { readingOf, type ShownColumn, shownColumn } from "../rows/conditions.ts";
import { evaluate } from "../steps/evaluation.ts";
import type { Request } from "../types.ts";

export interface Listing {
  search: string;
  order: ValueOrder;
}

export interface ValueWindow {
  /** The listed values that contain the search text. */
  total: number;
  start: number;
  values: { text: string; count: number }[];
  missing: number;
  /** The cells whose values did not fit in the list. */
  unlisted: number;
  reading: ValueReading;
}

const counted = memoize({
  key: ({ shown, search }: { shown: ShownColumn; search: string }) => [shown.key, search],
  keep: 2,
  compute: (context, { shown: { table, column }, search }) =>
    countValues(table, { column, search }, backgroundJobOf(context)),
});

const ordered = memoize({
  key: ({ shown, search, order }: Listing & { shown: ShownColumn }) => [shown.key, search, order],
  keep: 1,
  async compute(context, { shown, ...listing }) {
    const all = await counted(context, { shown, search: "" });
    // What is sought may be among the values that were left out, so the column is read again for it.
    const found = all.unlisted > 0 ? await counted(context, { shown, search: listing.search }) : all;
    const reading = await readingOf(context, shown);
    return { found, reading, places: orderValues(found, listing, equalityKey(reading)) };
  },
});

/** A stretch of the list of a column's values, as the grid shows them. */
export const columnValues: Query<
  Request & Listing & { column: number; start: number; end: number },
  ValueWindow
> = async (context, request) => {
  const { column, search, order, start, end } = request;
  const shown = shownColumn(await evaluate(context, request), column);
  const { found, reading, places } = await ordered(context, { shown, search, order });
  const values = places.slice(start, end).map((at) => ({ text: found.texts[at]!, count: found.counts[at]! }));
  return { total: places.length, start, values, missing: found.missing, unlisted: found.unlisted, reading };
};
