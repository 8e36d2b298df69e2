import { create } from "zustand";

/** A panel that can be resized and collapsed. */
export interface PanelState {
  /** A percentage of its group. It has none until the user resizes it. */
  size?: number | undefined;
  isCollapsed: boolean;
}

/** The column panel at the left, and the tabs above the rows. */
export type PanelName = "columns" | "tabs";

const keyOf = (name: PanelName): string => `lacuna.panel.${name}`;

function storedPanel(name: PanelName): PanelState {
  try {
    const { size, isCollapsed } = JSON.parse(localStorage.getItem(keyOf(name)) ?? "{}");
    return { size: size > 0 && size < 100 ? Number(size) : undefined, isCollapsed: isCollapsed === true };
  } catch {
    return { isCollapsed: false };
  }
}

export const useLayout = create<Record<PanelName, PanelState> & { isDrawerOpen: boolean }>(() => ({
  columns: storedPanel("columns"),
  tabs: storedPanel("tabs"),
  isDrawerOpen: false,
}));

export function changePanel(name: PanelName, change: Partial<PanelState>): void {
  const panel = { ...useLayout.getState()[name], ...change };
  useLayout.setState({ [name]: panel });
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(panel));
  } catch {
    // With the storage blocked or full, the layout lasts until the page is closed.
  }
}

export const setDrawerOpen = (isDrawerOpen: boolean): void => useLayout.setState({ isDrawerOpen });

export const useRowsMaximized = (): boolean => useLayout(({ tabs }) => tabs.isCollapsed);

/** For an action whose result shows in a tab. */
export function revealTabs(): void {
  setDrawerOpen(false);
  if (useLayout.getState().tabs.isCollapsed) changePanel("tabs", { isCollapsed: false });
}
