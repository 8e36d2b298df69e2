import { reportedPeriod } from "../audit/wording.ts";
import { listedBins } from "../score/report.ts";
import { type Scorecard, scorecardOf } from "../scorecard/card.ts";
import type { Assessment } from "./assessment.ts";
import { outlineOf } from "./outline.ts";
import { pooled } from "./pool.ts";
import type { DataSetReport } from "./report.ts";

/** The scorecard as the page saves it and the command prints it. With several data sets, a warning names its own. */
export function reportJson(
  scorecard: Scorecard<DataSetReport>,
): Record<string, unknown> & Pick<DataSetReport, "warnings"> {
  const { datasets } = scorecard;
  return {
    ...scorecard,
    datasets: datasets.map(({ score, audit, ...rest }) => ({
      ...rest,
      score: score && { ...score, histogram: listedBins(score.histogram) },
      audit: audit && { ...audit, periods: audit.periods.map(reportedPeriod) },
    })),
    warnings: datasets.flatMap(({ name, warnings }) =>
      warnings.map((warning) =>
        datasets.length > 1 ? { ...warning, message: `${name}: ${warning.message}` } : warning,
      ),
    ),
  };
}

/** As the page saves it: the scorecard of the data sets that have rows, and beside it what the report says. */
export const savedJson = (assessments: readonly Assessment[], cards: DataSetReport[]): Record<string, unknown> => ({
  ...(cards.length > 0 && reportJson(scorecardOf(cards))),
  report: outlineOf(pooled(assessments)),
});
