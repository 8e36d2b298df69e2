import { create } from "zustand";
import type { CellChange, EditedSteps } from "../../core/steps/edit-cell.ts";
import type { Step } from "../../core/steps/registry.ts";
import { reportError } from "../failures.ts";
import { gridSteps } from "../query/rows.ts";
import type { Session } from "../session/session.ts";
import { activeSession, getState, showMessage, showSteps } from "../store.ts";

interface CellEdits {
  /** How many edits are still looking for their rows. */
  pending: number;
  /** The latest edit. It stands for as long as the recipe has its very steps. */
  last?: EditedSteps;
}

export const useCellEdits = create<CellEdits>(() => ({ pending: 0 }));

/** An edit goes after the last step, so what is typed into another table could land on another value. This says so. */
export function mayEditCells(): boolean {
  if (gridSteps(getState()) === undefined) return true;
  const title = "Cells are edited after the last step";
  const showResult = (): void => {
    showSteps(undefined);
    showMessage(null);
  };
  showMessage(
    getState().previewSteps
      ? { tone: "info", title, text: "The grid shows a preview. Apply or cancel that step first." }
      : {
          tone: "info",
          title,
          text: "The grid shows the table at an earlier point.",
          actions: [{ label: "Show the result", run: showResult }],
        },
  );
  return false;
}

async function apply(session: Session, change: CellChange): Promise<void> {
  const { request } = session.draft;
  const edited = await session.query("editCell", { ...request, ...change, skipFailedSteps: true });
  if (session.draft.request.recipe !== request.recipe)
    throw new Error("The recipe changed while the cell's row was sought, so the cell was not edited.");
  if (!edited) return;
  session.edit((now) => ({ ...now, recipe: { ...now.recipe, steps: edited.steps } }));
  useCellEdits.setState({ last: edited });
}

let queue = Promise.resolve();

/** Edits run in turn, since each starts from the steps that the last one left. */
export function editCell(change: CellChange, session = activeSession()): void {
  const count = (more: number): void => useCellEdits.setState(({ pending }) => ({ pending: pending + more }));
  count(1);
  queue = queue
    .then(() => apply(session, change))
    .catch((error) => reportError(session, error))
    .finally(() => count(-1));
}

/** The steps that would make the latest edit to every cell like it. */
export const useEditForAll = (steps: readonly Step[] | undefined): EditedSteps["forAll"] =>
  useCellEdits(({ last, pending }) => (pending === 0 && last?.steps === steps ? last?.forAll : undefined));
