import type { Assessment } from "../../core/report/assessment.ts";
import type { DataSetReport } from "../../core/report/report.ts";
import type { Card } from "../../core/scorecard/card.ts";
import type { AssessmentRequest } from "../analysis/assessment.ts";
import type { ScorecardRequest } from "../analysis/scorecard.ts";
import type { Query } from "../context.ts";

const load = () => import("../analysis/scorecard.ts");

/** The open-data metrics, with their evidence. */
export const scorecard: Query<ScorecardRequest, Card> = async (context, request) =>
  (await load()).cardOf(context, request);

/** All that the report says of one table. */
export const assessment: Query<AssessmentRequest, Assessment> = async (context, request) =>
  (await import("../analysis/assessment.ts")).assess(context, request);

/** The scorecard with row scores, the recipe's audit and a fix list. It holds cell values only `withValues`. */
export const report: Query<ScorecardRequest & { withValues?: boolean | undefined }, DataSetReport> = async (
  context,
  request,
) => (await load()).reportOf(context, request, request.withValues ?? false);
