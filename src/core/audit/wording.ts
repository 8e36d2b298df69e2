import type { AuditSettings } from "../recipe/schema.ts";
import { formatCount, formatPercent, plural } from "../wording.ts";
import type { JudgedPeriod, ReportedPeriod } from "./types.ts";

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** Such as "312 rows; 1,040 to 1,310 expected on a Tuesday". */
export function describeVerdict(
  { rows, score, expected, low, high, weekday, hour, status, reasons, accepted }: JudgedPeriod,
  rules: AuditSettings,
): string {
  const season =
    weekday === undefined || rules.baseline === "mean"
      ? ""
      : hour === undefined
        ? ` on a ${WEEKDAYS[weekday]}`
        : " at this hour";
  const parts = [
    `${rows === 0 ? "No rows" : plural(rows, "row")}${status === "pending" ? " so far, and more may come" : ""}`,
    high !== null &&
      (reasons.length === 0 || reasons.includes("volume") || reasons.includes("empty")) &&
      (high === 0
        ? "none expected"
        : reasons.includes("empty") && low === 0
          ? `about ${formatCount(Math.max(1, Math.round(expected!)))} expected${season}`
          : `${formatCount(Math.ceil(low!))} to ${formatCount(Math.floor(high))} expected${season}`),
    reasons.includes("minRows") && `the minimum is ${formatCount(rules.minRows ?? 0)}`,
    reasons.includes("minScore") && `the score is ${formatPercent(score)}, under ${formatPercent(rules.minScore ?? 0)}`,
    reasons.includes("step") && "a step cannot run on them",
    reasons.includes("missingPart") && "some stored rows are gone",
    accepted !== undefined && `accepted${accepted && `: ${accepted}`}`,
  ];
  return parts.filter(Boolean).join("; ");
}

/** A period as reports list it. */
export const reportedPeriod = ({
  period,
  rows,
  score,
  expected,
  low,
  high,
  status,
  reasons,
  accepted,
}: JudgedPeriod): ReportedPeriod => ({
  period,
  rows,
  score,
  expected,
  low,
  high,
  status,
  reasons,
  ...(accepted !== undefined && { accepted }),
});
