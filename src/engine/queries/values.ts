import { equalityKey, TEXT_READING } from "../../core/filter/compare.ts";
import { countValues, orderValues, type ValueOrder } from "../../core/filter/count-values.ts";
import { columnGaps, type ColumnGaps } from "../../core/gaps/completeness.ts";
import type { Profiles } from "../../core/profile/profile.ts";
import { requireRows } from "../../core/steps/step.ts";
import { withDroppedRows } from "../../core/table/table.ts";
import type { ValueReading } from "../../core/values/reading.ts";
import { profilesIn } from "../analysis/profiles.ts";
import { backgroundJobOf, type Query } from "../context.ts";
import { memoize } from "../memo.ts";
import { readingOf, type ShownColumn, shownColumn } from "../rows/conditions.ts";
import { cellsKey } from "../rows/shown-columns.ts";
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
  Request & Listing & { column: number; start: number; end: number; keptOnly?: boolean },
  ValueWindow
> = async (context, request) => {
  const { column, search, order, start, end } = request;
  const evaluation = await evaluate(context, request);
  // The page may still ask for a part of a column that is no longer split.
  if (!evaluation.result.table.columns[column])
    return { total: 0, start, values: [], missing: 0, unlisted: 0, reading: TEXT_READING };
  const shown = shownColumn(evaluation, column, request.keptOnly);
  const { found, reading, places } = await ordered(context, { shown, search, order });
  const values = places.slice(start, end).map((at) => ({ text: found.texts[at]!, count: found.counts[at]! }));
  return { total: places.length, start, values, missing: found.missing, unlisted: found.unlisted, reading };
};

/** The profiles and the gaps of some columns, as the grid shows them. */
export const shownProfiles: Query<
  Request & { columns: number[]; keptOnly?: boolean },
  { profiles: Profiles; gaps: Map<number, ColumnGaps> }
> = async (context, request) => {
  const evaluation = await evaluate(context, request);
  const kept = requireRows(evaluation.result.table, "A profile");
  const table = request.keptOnly ? kept : withDroppedRows(kept);
  const tableKey = request.keptOnly ? `${evaluation.resultKey} kept` : JSON.stringify(cellsKey(evaluation, undefined));
  const columns = request.columns.filter((column) => column < table.columns.length);
  const gaps = columnGaps(table.index.patterns, table.keptCounts);
  return {
    profiles: await profilesIn(context, evaluation.bound, { table, tableKey }, columns),
    gaps: new Map(columns.map((column) => [column, gaps[column]!])),
  };
};
