import type { FilterCondition } from "../core/filter/condition.ts";
import { asCondition, type Chip, isSameFocus, withChip } from "../core/rows/chips.ts";
import type { Focus } from "../core/rows/focus.ts";
import { quoted } from "../core/wording.ts";
import { gridTable, type GridTable, placeNamed } from "./grid-columns.ts";
import { gridSteps } from "./query/rows.ts";
import { activeFile, activeSession, changeRowOrder, getState, type State, useStore } from "./store.ts";

const NO_CHIPS: readonly Chip[] = [];

export const chipsOf = (state: State = getState()): readonly Chip[] => state.rowOrder.chips ?? NO_CHIPS;

const namesOf = (state: State = getState()): readonly string[] =>
  gridTable(activeFile(state)!.result.description).firstNames;

export const removeChips = (isRemoved: (chip: Chip) => boolean = () => true): void =>
  changeRowOrder({ chips: chipsOf().filter((chip) => !isRemoved(chip)) });

/** Narrows the grid further. A summary has no rows to narrow. */
export function addChip(clicked: Focus, label?: string): void {
  if (activeFile()?.result.description.countedUnder) return;
  const focus = asCondition(clicked, namesOf());
  const chip = { focus, label: focus.condition ? undefined : label };
  const chips = withChip(chipsOf(), chip, namesOf());
  const isNew = gridTable().columns[focus.cell?.column ?? namesOf().indexOf(focus.condition?.column ?? "")]?.isNew;
  changeRowOrder({ chips: isNew ? chips.with(-1, { ...chips.at(-1)!, needsStep: true }) : chips });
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

/** A chip's condition, with the name that its column has in the grid. */
export const withShownName = (table: GridTable, condition: FilterCondition): FilterCondition => ({
  ...condition,
  column: table.names[placeNamed(table, table.firstNames, condition.column)] ?? condition.column,
});

/** The grid's filters and search as the conditions of a step, or else why a step cannot hold them. */
export function gridFilter(): FilterCondition[] | string {
  const [{ search, show }, table] = [getState().rowOrder, gridTable()];
  if (gridSteps(getState())) return "A new step sees the table after the others. Show that table first.";
  if (show === "rejected") return "A step cannot pick rejected rows alone. Show all rows, or the kept ones.";
  const other = chipsOf().find(({ focus }) => !focus.condition);
  if (other)
    return `${quoted(other.label ?? "One filter")} picks rows of this file, and is no condition on a column. Put one from “Add filter” in its place.`;
  if (search && search.column === undefined)
    return "The search looks in every column, and a condition looks in one. Choose a column beside the search box.";
  return [
    ...chipsOf().map(({ focus }) => withShownName(table, focus.condition!)),
    ...(search ? [{ column: table.names[search.column!]!, contains: search.text }] : []),
  ];
}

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
