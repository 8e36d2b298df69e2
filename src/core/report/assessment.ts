import type { Every } from "../audit/types.ts";
import type { Warning } from "../errors.ts";
import type { ProblemKind } from "../problems/kinds.ts";
import type { RuleStatus } from "../rules/result.ts";
import type { Card } from "../scorecard/card.ts";
import type { ReportedAudit } from "./report.ts";
import type { RowRanges } from "./row-ranges.ts";

/** How many findings a report lists. */
const MOST_FINDINGS = 15;
/** How many runs of row numbers it lists for each. */
export const MOST_RUNS = 6;

/** Something that is wrong in columns that count. */
export interface Finding {
  /** `absent` columns are not in the data. Only a summary has `invalid`, since it does not know which rule was broken. */
  kind: "missing" | "absent" | "rule" | "invalid" | ProblemKind;
  /** Several when they are missing in the same rows, and none for a finding about whole rows. */
  columns: string[];
  rule?: string;
  rows: number;
  /** `rows` as a share of all rows. */
  share: number;
  /** What findings are ranked by: the weight of its cells, in whole rows. */
  size: number;
  /** For gaps: the rise in score if they were filled. */
  gain?: number;
  firstRows?: RowRanges;
  /** In a table of several files: the one that has those rows, and in which they are counted. */
  file?: string;
  /** In a table of several files: those that have none of its columns. */
  lackedBy?: string[];
  /** Only when cell values were asked for. */
  examples?: string[] | undefined;
  /** Set among several data sets. */
  dataSet?: string;
  /** How many other data sets have it among their largest findings, with fewer cells. */
  alsoIn?: number;
}

export interface AssessedRule {
  /** In words, with no regular expression. */
  name: string;
  status: RuleStatus;
  checked: number;
  broken: number;
  /** Why it could not be checked. */
  fault?: string | undefined;
}

export interface AssessedColumn {
  name: string;
  weight: number;
  required: boolean;
  rows: number;
  missing: number;
  invalid: number;
}

export interface TrendPoint {
  label: string;
  rows: number;
  score: number | null;
}

export interface Trend {
  /** Files are the parts of one table, in order. Data sets have no order. */
  by: "file" | "data set" | Every | "year";
  /** The time column. */
  column?: string;
  points: TrendPoint[];
}

/** All that a report says of a table, under one context. */
export interface Assessment {
  name: string;
  /** Null for the default one, "General". */
  context: string | null;
  /** The recipe's steps that are switched on, and how many of them could not run. */
  steps: { count: number; skipped: number };
  /** Set when it describes the result of the steps: the source that they started from. */
  before: { rows: number; score: number | null } | null;
  isSummary: boolean;
  /** The mean row score, and the share of rows that score 1. Both are null without rows or weights. */
  score: { rows: number; mean: number | null; perfect: number | null };
  columns: AssessedColumn[];
  rules: AssessedRule[];
  /** The largest first, and `findingCount` of them in all. */
  findings: Finding[];
  findingCount: number;
  /** Values that look wrong and that no rule has caught. */
  suspected: number;
  trend: Trend | null;
  audits: (ReportedAudit & { dataSet?: string })[];
  /** Empty unless there is metadata, or the metrics were asked for. */
  openData: Card[];
  warnings: Warning[];
}

export const counts = ({ weight, required }: Pick<AssessedColumn, "weight" | "required">): boolean =>
  weight > 0 || required;

export const largestFindings = <T extends Finding>(findings: readonly T[]): T[] =>
  findings.toSorted((a, b) => b.size - a.size).slice(0, MOST_FINDINGS);

export const hasInvalid = (columns: readonly AssessedColumn[]): boolean => columns.some(({ invalid }) => invalid > 0);
