import { folded } from "../core/filter/fold.ts";
import { changeRowOrder, getState, type State } from "./store.ts";

/** True when a filter, a search or a sort makes the grid's rows an export of their own. */
export const hasOwnRows = ({ rowOrder: { chips, search, sort, worstFirst } }: State): boolean =>
  Boolean(chips?.length || search || sort || worstFirst);

export function searchFor(text: string, column: number | undefined): void {
  const search = folded(text) === "" ? undefined : { text, column };
  if (JSON.stringify(search) !== JSON.stringify(getState().rowOrder.search)) changeRowOrder({ search });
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
