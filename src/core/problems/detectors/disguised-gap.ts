import { listedText } from "../../profile/value-table.ts";
import { listed, quoted } from "../../wording.ts";
import type { ColumnValues } from "../column-values.ts";
import type { Confidence, Suspicion } from "../problem.ts";
import { cellsOf } from "../wording.ts";

/** Zero and "none" are often meant, and two letters may be a code. A column with nothing else is just unused. */
const MAY_BE_MEANT = /^(?:0(?:[.,]0*)?|none|\W*\p{L}\p{L}\W*)$/iu;

/** The profile has found them. Counting them as missing changes no cell. */
export function disguisedGaps({ name, profile, values }: ColumnValues): Suspicion[] {
  const confidenceOf = (text: string): Confidence =>
    values.length === 0 || MAY_BE_MEANT.test(text) ? "possible" : "likely";
  const suspects = profile.suspects.map(({ value }) => value);
  return [...new Set(suspects.map(confidenceOf))].map((confidence) => {
    const missing = suspects.filter((text) => confidenceOf(text) === confidence);
    const meaning = `${confidence === "likely" ? "seems to" : "may"} stand for a missing value`;
    return {
      confidence,
      judge: (text) => (missing.includes(listedText(text)) ? { suggestion: null } : undefined),
      explain: (cells) => ({
        message: `${cellsOf(cells, name, "holds", "hold")} ${listed(missing.map(quoted), missing.length, 3)}, which ${meaning}.`,
        fix: { steps: [], missing },
        rule: null,
      }),
    };
  });
}
