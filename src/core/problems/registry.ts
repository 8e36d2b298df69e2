import type { ColumnValues } from "./column-values.ts";
import type { Dependency } from "./dependencies.ts";
import { conflicts, tellingApart } from "./detectors/conflict.ts";
import { damagedText } from "./detectors/damaged-text.ts";
import { disguisedGaps } from "./detectors/disguised-gap.ts";
import { mixedSpellings } from "./detectors/mixed-spellings.ts";
import { mixedUnits } from "./detectors/mixed-units.ts";
import { oddFormats } from "./detectors/odd-format.ts";
import { outliers } from "./detectors/outlier.ts";
import { misspellings } from "./detectors/spelling.ts";
import { strayWhitespace } from "./detectors/whitespace.ts";
import { wrongType } from "./detectors/wrong-type.ts";
import type { ProblemKind } from "./kinds.ts";
import type { Suspicion } from "./problem.ts";

/** What a detector may know beyond its own column. */
export interface Surroundings {
  columns: readonly ColumnValues[];
  dependencies: readonly Dependency[];
}

type Detector = (column: ColumnValues, around: Surroundings) => Suspicion[];

/**
 * The detectors of cells, the best explanation first. A cell goes to the first that finds it likely, or else to the first
 * that finds it possible. Duplicates are rows, and are found apart.
 */
export const DETECTORS: Record<Exclude<ProblemKind, "duplicate">, Detector> = {
  "disguised-gap": disguisedGaps,
  conflict: (column, { columns, dependencies }) => conflicts(column, columns, dependencies),
  "damaged-text": damagedText,
  spelling: (column, { dependencies }) => misspellings(column, tellingApart(column, dependencies)),
  "mixed-format": (column) => [...mixedUnits(column), ...mixedSpellings(column)],
  whitespace: strayWhitespace,
  "wrong-type": wrongType,
  "odd-format": oddFormats,
  outlier: outliers,
};
