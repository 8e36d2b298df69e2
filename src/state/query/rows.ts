import type { Step } from "../../core/steps/registry.ts";
import type { Cell } from "../../core/table/table.ts";
import type { Request, RowOrder, RowRange } from "../../engine/types.ts";
import { reportError } from "../failures.ts";
import { activeFile, activeSession, getState, type State } from "../store.ts";
import { requestFor } from "./query-watcher.ts";

/** The steps of a preview. While the export dialog is open, the grid shows what will be written instead. */
export const gridSteps = ({ previewSteps, exportPart }: State): Step[] | undefined =>
  exportPart ? undefined : previewSteps;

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
    await navigator.clipboard.writeText(await session.query("rangeText", { ...gridRequest(), ...range, withNames }));
    return true;
  } catch (error) {
    reportError(session, error);
    return false;
  }
}
