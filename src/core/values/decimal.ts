import { scopeOf } from "../gaps/spellings.ts";
import type { Cell } from "../table/table.ts";
import { type DecimalMark, readNumber } from "./number.ts";

export interface DecimalVerdict {
  mark: DecimalMark;
  /** A cell such as 1,234 that reads either way, when no other cell settles the mark. */
  undecided?: { row: number; text: string };
}

/** Where the point is usual, a comma in fewer cells than one to so many whole numbers makes a list: "2,4". */
export const WHOLE_TO_ONE_LIST = 20;

/** The decimal mark of sample rows. Only columns that are mostly numbers have a say. */
export function detectDecimal(
  sample: readonly (readonly Cell[])[],
  columnCount: number,
  usual: DecimalMark,
): DecimalVerdict {
  const votes = { ".": 0, ",": 0 };
  let undecided: DecimalVerdict["undecided"];
  for (let column = 0; column < columnCount; column++) {
    const seen = { ".": 0, ",": 0, whole: 0, other: 0 };
    let either: DecimalVerdict["undecided"];
    for (const [row, cells] of sample.entries()) {
      const text = cells[column] ?? "";
      const isWhole = /^\d+$/.test(text);
      if (isWhole) seen.whole++;
      if (isWhole || !/\d/.test(text) || scopeOf(text)) continue;
      const [point, comma] = [readNumber(text, "."), readNumber(text, ",")];
      if (!point && !comma) seen.other++;
      else if (!point || !comma) seen[point ? "." : ","]++;
      else if (point.value !== comma.value) either ??= { row, text };
      if (seen.other > 20 + seen["."] + seen[","]) break;
    }
    if (seen.other === 0) undecided ??= either;
    if (seen.other > seen["."] + seen[","]) continue;
    votes["."] += seen["."];
    if (usual === "," || WHOLE_TO_ONE_LIST * seen[","] >= seen.whole) votes[","] += seen[","];
  }
  if (votes["."] !== votes[","]) return { mark: votes["."] > votes[","] ? "." : "," };
  return undecided ? { mark: usual, undecided } : { mark: "." };
}
