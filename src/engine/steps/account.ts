import { type Step, titleOf } from "../../core/steps/registry.ts";
import { filledCells, listed, plural } from "../../core/wording.ts";
import type { StepEffect } from "../types.ts";

export interface StepAccount {
  /** As in `Step 2 (trim "city")`. */
  title: string;
  /** As in "changed 3 cells". */
  outcome: string;
}

/** What each step has done to the rows that reached it. Those that did nothing are left out. */
export const stepAccounts = (steps: readonly Step[], effects: readonly StepEffect[]): StepAccount[] =>
  effects.flatMap(({ changed, filled, guessed, rows, columns }, position) => {
    const step = steps[position]!;
    const deeds = [
      changed > 0 && `changed ${plural(changed, "cell")}`,
      filled > 0 && `filled ${filledCells(filled, guessed)}`,
      rows > 0 && `dropped ${plural(rows, "row")}`,
      columns > 0 && `dropped ${plural(columns, "column")}`,
    ].filter((deed) => deed !== false);
    return deeds.length > 0 ? { title: titleOf(step, position), outcome: listed(deeds) } : [];
  });
