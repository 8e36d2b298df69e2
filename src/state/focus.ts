import { asCondition, type Chip, isSameFocus, withChip } from "../core/rows/chips.ts";
import type { Focus } from "../core/rows/focus.ts";
import { columnNames } from "../core/table/table.ts";
import { activeFile, activeSession, changeRowOrder, getState, type State, useStore } from "./store.ts";

const NO_CHIPS: readonly Chip[] = [];

export const chipsOf = (state: State = getState()): readonly Chip[] => state.rowOrder.chips ?? NO_CHIPS;

const namesOf = (state: State = getState()): string[] => columnNames(activeFile(state)!.result.description);

export const removeChips = (isRemoved: (chip: Chip) => boolean = () => true): void =>
  changeRowOrder({ chips: chipsOf().filter((chip) => !isRemoved(chip)) });

/** Narrows the grid further. A summary has no rows to narrow. */
export function addChip(clicked: Focus, label?: string): void {
  if (activeFile()?.result.description.countedUnder) return;
  const focus = asCondition(clicked, namesOf());
  const chip = { focus, label: focus.condition ? undefined : label };
  changeRowOrder({ chips: withChip(chipsOf(), chip, namesOf()) });
}

function isFocused(state: State, clicked: Focus): boolean {
  const chips = chipsOf(state);
  if (chips.length === 0 || !activeFile(state)) return false;
  const focus = clicked.cell ? asCondition(clicked, namesOf(state)) : clicked;
  return chips.some((chip) => isSameFocus(chip.focus, focus));
}

/** Adds a chip for the rows behind something that was clicked. A second click on it removes the chip. */
export function focusOn(clicked: Focus | undefined, label?: string): void {
  if (!clicked) return;
  if (isFocused(getState(), clicked))
    return removeChips(({ focus }) => isSameFocus(focus, asCondition(clicked, namesOf())));
  addChip(clicked, label);
  // What was clicked counts kept and rejected rows alike.
  if (!clicked.condition) changeRowOrder({ show: "all" });
}

export const useIsFocused = (focus: Focus | undefined): boolean =>
  useStore((state) => focus !== undefined && isFocused(state, focus));

/** Stops the background passes, and with them the chips that need one. */
export function stopAnalysis(): void {
  removeChips(
    ({ focus: { condition, cell, group, times, violating, breaking, problems } }) =>
      (condition ?? cell ?? group ?? times ?? violating ?? breaking ?? problems) !== undefined,
  );
  const task = activeFile()?.backgroundProgress?.task;
  if (task === "Searching") changeRowOrder({ search: undefined });
  if (task === "Sorting") changeRowOrder({ sort: undefined });
  activeSession().update({ isStopped: true });
}

export const resumeAnalysis = (): void => activeSession().update({ isStopped: false });
