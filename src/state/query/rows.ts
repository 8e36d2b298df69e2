import { shallow } from "zustand/shallow";
import type { Step } from "../../core/steps/registry.ts";
import type { Cell } from "../../core/table/table.ts";
import type { Request, RowOrder, RowRange } from "../../engine/types.ts";
import { reportError } from "../failures.ts";
import { activeFile, activeSession, getState, shownStepCount, type State } from "../store.ts";
import { requestFor } from "./query-watcher.ts";

/** A selector must give the same array each time. */
let firstSteps: Step[] = [];

/**
 * The steps of a preview, or else those up to the selected one. Undefined stands for the recipe's, which the grid also
 * shows while the export dialog is open, since they are what will be written.
 */
export function gridSteps(state: State): Step[] | undefined {
  const count = shownStepCount(state);
  if (state.exportPart) return undefined;
  if (state.previewSteps || count === undefined) return state.previewSteps;
  const steps = activeFile(state)!.history.current.request.recipe.steps!.slice(0, count);
  if (!shallow(steps, firstSteps)) firstSteps = steps;
  return firstSteps;
}

const gridRequest = (): Request => requestFor(activeFile()!.result, gridSteps(getState()), true);

export function findRow(order: RowOrder, row: number): Promise<number | null | undefined> {
  const session = activeSession();
  return session
    .query("rowPosition", { ...gridRequest(), ...order, row })
    .catch((error) => reportError(session, error));
}

/** The whole text of a cell that the grid shows. */
export async function wholeCell(row: number, column: number): Promise<Cell> {
  const session = activeSession();
  const args = { ...gridRequest(), rows: [row], columns: [column] };
  return (await session.query("cells", args).catch((error) => reportError(session, error)))?.[0]?.[0];
}

/** Puts a range of the grid on the clipboard, and tells whether that worked. */
export async function copyRange(range: RowRange, withNames: boolean): Promise<boolean> {
  const session = activeSession();
  try {
    if (!navigator.clipboard) throw new Error("The browser allows copying only on a page from HTTPS or localhost.");
    await navigator.clipboard.writeText(await session.query("rangeText", { ...gridRequest(), ...range, withNames }));
    return true;
  } catch (error) {
    reportError(session, error);
    return false;
  }
}
