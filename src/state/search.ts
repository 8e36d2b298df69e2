import { folded } from "../core/filter/fold.ts";
import { changeRowOrder, getState } from "./store.ts";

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
