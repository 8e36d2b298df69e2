import type { Warning } from "../errors.ts";
import { metricsOf, type Metrics } from "../scorecard/metrics.ts";
import type { AssessedRule, Assessment, Finding, Trend } from "./assessment.ts";
import { type Verdict, verdictOf } from "./verdict.ts";
import { describeFinding } from "./wording.ts";

/** What a report says, for a program. */
export interface ReportOutline {
  name: string;
  verdict: Verdict;
  afterSteps: boolean;
  /** Null for the default one, "General". */
  context: string | null;
  rows: number;
  score: number | null;
  trend: Trend | null;
  rules: AssessedRule[];
  /** Those that the report lists, the largest first. */
  problems: (Omit<Finding, "size"> & { message: string })[];
  openData: Metrics | null;
  warnings: Warning[];
}

export function outlineOf(assessment: Assessment): ReportOutline {
  const { name, context, score, before, trend, rules, findings, openData, warnings } = assessment;
  return {
    name,
    verdict: verdictOf(assessment),
    afterSteps: before !== null,
    context,
    rows: score.rows,
    score: score.mean,
    trend,
    rules,
    problems: findings.map((finding) => {
      const { size: _, ...rest } = finding;
      return { message: describeFinding(finding, 160).join(" "), ...rest };
    }),
    openData: openData.length > 0 ? metricsOf(openData) : null,
    warnings,
  };
}
