import { sumOf } from "../../core/gaps/completeness.ts";
import type { Job } from "../../core/job.ts";
import { RowSet } from "../../core/rows/row-set.ts";
import { type Search, searchRows } from "../../core/rows/search.ts";
import { isSelected, positionOf, rowsAt, type RowSelection } from "../../core/rows/selection.ts";
import { inSlices } from "../../core/sort/slices.ts";
import { descendingRows, type Sort, sortColumn } from "../../core/sort/sort.ts";
import { SortedSelection } from "../../core/sort/sorted-selection.ts";
import { requireRows } from "../../core/steps/step.ts";
import { type Table, withDroppedRows } from "../../core/table/table.ts";
import type { Recipe } from "../../core/recipe/schema.ts";
import { profilesAfterSteps } from "../analysis/profiles.ts";
import { backgroundJobOf, type QueryContext } from "../context.ts";
import { lingering } from "../linger.ts";
import { memoize } from "../memo.ts";
import type { Evaluation } from "../steps/evaluation.ts";
import type { RowOrder } from "../types.ts";
import { selectRows, SHOWING_ROWS } from "./selection.ts";
import { cellsKey, shownColumns } from "./shown-columns.ts";

/** How long the grid waits for a search before it shows the matches so far. Each wait is twice the last. */
const PATIENCE_MS = { first: 20, longest: 250 };
const LISTED_ROWS = 2 ** 17;

/** The rows that pass the filters and the search, in their order. */
export interface ShownRows {
  selection: RowSelection;
  total: number;
  /** The search goes on, and more rows may follow these. */
  isPartial: boolean;
  rowsAt(start: number, end: number): number[];
  positionOf(row: number): number | null;
}

/** The grid shows dropped rows too, so they are searched and sorted with the rest. */
const withAllRows = ({ result }: Evaluation): Table => withDroppedRows(requireRows(result.table, SHOWING_ROWS));

type Searching = Search & { evaluation: Evaluation };
const searchKey = ({ evaluation, text, column }: Searching): unknown => [cellsKey(evaluation, column), text];

const matchesSoFar = memoize({
  key: searchKey,
  keep: 4,
  compute: async (_, { evaluation }: Searching) => new RowSet(evaluation.bound.table.rowCount),
});

const allMatches = lingering(
  memoize({
    key: searchKey,
    keep: 4,
    async compute(context, search: Searching): Promise<RowSet> {
      const { evaluation, text, column } = search;
      const columns = shownColumns(evaluation.result.table).filter((at) => (column ?? at) === at);
      const found = await matchesSoFar(context, search);
      return searchRows(withAllRows(evaluation), columns, text, backgroundJobOf(context), found);
    },
  }),
);

const nextWaits = new WeakMap<RowSet, number>();

/** All matches, or undefined if they take long. The search then lingers for the next request. */
async function quickMatches(context: QueryContext, search: Searching): Promise<RowSet | undefined> {
  const soFar = await matchesSoFar(context, search);
  const wait = nextWaits.get(soFar) ?? PATIENCE_MS.first;
  nextWaits.set(soFar, Math.min(2 * wait, PATIENCE_MS.longest));
  const patience = AbortSignal.timeout(wait);
  return allMatches({ ...context, signal: AbortSignal.any([context.signal, patience]) }, search).catch((error) => {
    if (context.signal.aborted || !patience.aborted) throw error;
    return undefined;
  });
}

async function narrowed(context: QueryContext, selection: RowSelection, matches: RowSet): Promise<RowSelection> {
  const { rowPatterns } = selection;
  const [within, counts] = [new RowSet(rowPatterns.rowCount), new Float64Array(selection.counts.length)];
  const add = (row: number): void => {
    if (!isSelected(selection, row)) return;
    within.add(row);
    counts[rowPatterns.of(row)]!++;
  };
  const job = backgroundJobOf({ ...context, onProgress: undefined });
  await inSlices(job, rowPatterns.rowCount, (start, end) => matches.forEach(add, start, end));
  return { ...selection, within, counts };
}

type Sorting = Sort & { evaluation: Evaluation };

const ascending = memoize({
  key: ({ evaluation, column }: Sorting) => cellsKey(evaluation, column),
  keep: 1,
  async compute(context, { evaluation, column }: Sorting) {
    const { bound, result, resultKey } = evaluation;
    const after = { table: requireRows(result.table, SHOWING_ROWS), tableKey: resultKey };
    const profiles = await profilesAfterSteps(context, bound, after, [column]);
    return sortColumn(withAllRows(evaluation), column, profiles.get(column)?.reading, backgroundJobOf(context));
  },
});

const sortedRows = lingering(
  memoize({
    key: ({ evaluation, column, descending }: Sorting) => [cellsKey(evaluation, column), descending],
    keep: 1,
    async compute(context, sort: Sorting): Promise<Uint32Array> {
      const sorted = await ascending(context, sort);
      return sort.descending ? descendingRows(sorted, backgroundJobOf(context)) : sorted.rows;
    },
  }),
);

interface Showing {
  evaluation: Evaluation;
  recipe: Recipe;
  order: RowOrder;
}

const inOwnOrder = (selection: RowSelection, isPartial = false): ShownRows => ({
  selection,
  total: sumOf(selection.counts),
  isPartial,
  rowsAt: (start, end) => rowsAt(selection, start, end),
  positionOf: (row) => positionOf(selection, row),
});

const ORDERLESS = {
  start: undefined,
  end: undefined,
  columns: undefined,
  row: undefined,
  mayBePartial: undefined,
  searchKey: undefined,
};

/** The rows after the search and the sort. They are kept so that a scroll counts nothing again. */
const searchedAndSorted = memoize({
  key: ({ evaluation, recipe, order }: Showing) => [
    cellsKey(evaluation, undefined),
    evaluation.resultKey,
    evaluation.context,
    recipe,
    { ...order, ...ORDERLESS },
  ],
  keep: 1,
  async compute(context, { evaluation, recipe, order }: Showing): Promise<ShownRows> {
    const { search, sort } = order;
    let selection = await selectRows(context, evaluation, recipe, order);
    if (search) selection = await narrowed(context, selection, await allMatches(context, { ...search, evaluation }));
    if (!sort || sort.column >= evaluation.result.table.columns.length) return inOwnOrder(selection);
    const rows = await sortedRows(context, { ...sort, evaluation });
    const sorted = await SortedSelection.of(rows, selection, backgroundJobOf(context));
    return { ...inOwnOrder(selection), rowsAt: sorted.rowsAt.bind(sorted), positionOf: sorted.positionOf.bind(sorted) };
  },
});

/** The position of each shown row, or undefined when they are in file order. */
export async function shownPositions(shown: ShownRows, job: Job): Promise<Uint32Array | undefined> {
  const positions = new Uint32Array(shown.selection.rowPatterns.rowCount);
  let [last, isInFileOrder] = [-1, true];
  for (let start = 0; start < shown.total; start += LISTED_ROWS) {
    for (const [at, row] of shown.rowsAt(start, start + LISTED_ROWS).entries()) {
      positions[row] = start + at;
      isInFileOrder &&= row > last;
      last = row;
    }
    await job.checkpoint({ task: "Putting rows in order", done: start / shown.total });
  }
  return isInFileOrder ? undefined : positions;
}

/** With `mayBePartial`, a long search gives the matches that it has so far. A sort needs them all. */
export async function shownRows(
  context: QueryContext,
  evaluation: Evaluation,
  recipe: Recipe,
  order: RowOrder,
  mayBePartial = false,
): Promise<ShownRows> {
  if (!order.search && !order.sort) return inOwnOrder(await selectRows(context, evaluation, recipe, order));
  const search = order.search && { ...order.search, evaluation };
  if (search && mayBePartial && !order.sort) {
    const selection = await selectRows(context, evaluation, recipe, order);
    if (!(await quickMatches(context, search)))
      return inOwnOrder(await narrowed(context, selection, await matchesSoFar(context, search)), true);
  }
  return searchedAndSorted(context, { evaluation, recipe, order });
}
