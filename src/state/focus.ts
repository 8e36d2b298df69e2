import type { Focus } from "../core/rows/focus.ts";
import { activeFile, activeSession, changeRowOrder, getState, setState, useStore } from "./store.ts";

/** Narrows the grid to the rows behind something that was clicked. A second click on it widens the grid again. */
export function focusOn(focus: Focus | undefined, label = ""): void {
  if (activeFile()?.result.description.countedUnder) return;
  const isSame = JSON.stringify(focus) === JSON.stringify(getState().rowOrder.focus);
  setState({ focusLabel: label });
  changeRowOrder({ focus: isSame ? undefined : focus, bin: undefined, show: "all" });
}

export const useIsFocused = (focus: Focus | undefined): boolean =>
  useStore(
    ({ rowOrder }) =>
      focus !== undefined && rowOrder.focus !== undefined && JSON.stringify(rowOrder.focus) === JSON.stringify(focus),
  );

/** Stops the background passes, and with them a focus that needs one. */
export function stopAnalysis(): void {
  const { focus } = getState().rowOrder;
  if (focus?.cell ?? focus?.group ?? focus?.times ?? focus?.breaking !== undefined) focusOn(undefined);
  activeSession().update({ isStopped: true });
}

export const resumeAnalysis = (): void => activeSession().update({ isStopped: false });
