import type { CellState } from "../../engine/types.ts";

/** What a cell shows when it has no text of its own. */
export const STATE_LABELS: Record<CellState, string> = {
  present: "",
  filled: "filled",
  guessed: "filled with a guess",
  changed: "changed",
  nan: "a number, not missing",
  empty: "empty",
  marker: "missing value",
  null: "null",
  absent: "absent",
  "not-applicable": "not applicable",
};
