import { create } from "zustand";
import { getState, useStore } from "./store.ts";

/**
 * How the grid shows a file. Columns go by their first names, since a step may rename them, and a file that is read
 * anew may have them in other places.
 */
export interface GridView {
  hidden: readonly string[];
  /** In the order in which they were pinned. */
  pinned: readonly string[];
  showsRecord: boolean;
  /** The column that the grid should go to. */
  sought: string | undefined;
}

const AT_FIRST: GridView = { hidden: [], pinned: [], showsRecord: false, sought: undefined };

/** By the id of the file. */
const useGridViews = create<Record<number, GridView>>(() => ({}));

export function useGridView<T>(select: (view: GridView) => T): T {
  const id = useStore((state) => state.activeId!);
  return useGridViews((views) => select(views[id] ?? AT_FIRST));
}

function change(changes: (view: GridView) => Partial<GridView>): void {
  const id = getState().activeId!;
  const view = useGridViews.getState()[id] ?? AT_FIRST;
  useGridViews.setState({ [id]: { ...view, ...changes(view) } });
}

const switched = (list: readonly string[], names: readonly string[], isIn: boolean): string[] => [
  ...list.filter((name) => !names.includes(name)),
  ...(isIn ? names : []),
];

export const setHidden = (names: readonly string[], isHidden: boolean): void =>
  change(({ hidden }) => ({ hidden: switched(hidden, names, isHidden) }));

export const setPinned = (name: string, isPinned: boolean): void =>
  change(({ pinned }) => ({ pinned: switched(pinned, [name], isPinned) }));

export const showRecord = (showsRecord: boolean): void => change(() => ({ showsRecord }));

export const goToColumn = (name: string): void =>
  change(({ hidden }) => ({ sought: name, hidden: switched(hidden, [name], false) }));

export const arriveAtColumn = (): void => change(() => ({ sought: undefined }));
