import type { Warning } from "../errors.ts";
import { readNumber } from "../values/number.ts";
import { plural } from "../wording.ts";

export const FORMULA_STARTS = "=+-@\t\r";

/** Text that a spreadsheet would run instead of showing. */
export const looksLikeFormula = (text: string): boolean =>
  text !== "" && FORMULA_STARTS.includes(text[0]!) && !readNumber(text, ".") && !readNumber(text, ",");

export function escapedCellsWarnings(count: number): Warning[] {
  if (count === 0) return [];
  const message =
    `${plural(count, "cell")} that a spreadsheet would run as a formula got a leading apostrophe. ` +
    "Switch formula escaping off (output.escapeFormulas) to write them unchanged.";
  return [{ code: "escaped-cells", message, count }];
}
