import { listedText } from "../../profile/value-table.ts";
import { listed, quoted } from "../../wording.ts";
import type { ColumnValues } from "../column-values.ts";
import type { Suspicion } from "../problem.ts";
import { cellsOf } from "../wording.ts";

/** The profile has found them. Counting them as missing changes no cell. */
export function disguisedGaps({ name, profile }: ColumnValues): Suspicion[] {
  const missing = profile.suspects.map(({ value }) => value);
  if (missing.length === 0) return [];
  return [
    {
      confidence: "likely",
      judge: (text) => (missing.includes(listedText(text)) ? { suggestion: null } : undefined),
      explain: (cells) => ({
        message: `${cellsOf(cells, name, "holds", "hold")} ${listed(missing.map(quoted), missing.length, 3)}, which seems to stand for a missing value.`,
        fix: { steps: [], missing },
        rule: null,
      }),
    },
  ];
}
