import { folded } from "../core/filter/fold.ts";
import { formatCount } from "../core/wording.ts";
import { activeFile, activeSession, changeRowOrder, getState, goToRow, type State } from "./store.ts";

/** True when a filter, a search or a sort makes the grid's rows an export of their own. */
export const hasOwnRows = ({ rowOrder: { chips, search, sort, worstFirst } }: State): boolean =>
  Boolean(chips?.length || search || sort || worstFirst);

export function searchFor(text: string, column: number | undefined): void {
  const search = folded(text) === "" ? undefined : { text, column };
  if (JSON.stringify(search) !== JSON.stringify(getState().rowOrder.search)) changeRowOrder({ search });
}

/** Takes back the search, the newest filter or the sort, whichever the running task is for. */
export function cancelRowTask(task: string): void {
  const { chips, sort } = getState().rowOrder;
  const isFiltering = task === "Filtering the rows" || task === "Finding the rows";
  if (task === "Searching") changeRowOrder({ search: undefined });
  else if (sort && !isFiltering) changeRowOrder({ sort: undefined });
  else changeRowOrder(chips?.length ? { chips: chips.slice(0, -1) } : { search: undefined });
}

/** Goes to a row that the filters leave out. They may have been much work, so they can be brought back. */
export function showAmongAllRows(row: number): void {
  const { show, chips, search } = getState().rowOrder;
  const { description } = activeFile()!.result;
  changeRowOrder({ show: "all", chips: undefined, search: undefined });
  goToRow(row);
  if (!chips?.length && !search) return;
  // A file that has been read anew may have other columns.
  const run = (): void =>
    void (activeFile()!.result.description === description && changeRowOrder({ show, chips, search }));
  const text = `The filters left out row ${formatCount(row + 1)}, so the grid now shows all rows.`;
  activeSession().update({ notice: { tone: "info", text, actions: [{ label: "Filter again", run }] } });
}

/** Ascending, then descending, then file order again. */
export function cycleSort(column: number): void {
  const { sort } = getState().rowOrder;
  const next =
    sort?.column !== column
      ? { column, descending: false }
      : sort.descending
        ? undefined
        : { column, descending: true };
  changeRowOrder({ sort: next, worstFirst: false });
}
