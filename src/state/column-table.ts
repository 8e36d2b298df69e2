import { create } from "zustand";
import { useFile } from "./hooks.ts";
import { getState } from "./store.ts";

/** How a file's Columns tab is arranged. Columns go by name, since a file that is read anew may move them. */
export interface ColumnTableView {
  search: string;
  sorting: { id: string; desc: boolean }[];
  selected: ReadonlySet<string>;
}

const AT_FIRST: ColumnTableView = { search: "", sorting: [], selected: new Set() };

/** By the id of the file. */
const useViews = create<Record<number, ColumnTableView>>(() => ({}));

export function useColumnTableView(): ColumnTableView {
  const id = useFile((file) => file.id);
  return useViews((views) => views[id] ?? AT_FIRST);
}

export function changeColumnTableView(change: Partial<ColumnTableView>): void {
  const id = getState().activeId!;
  useViews.setState((views) => ({ [id]: { ...(views[id] ?? AT_FIRST), ...change } }));
}
