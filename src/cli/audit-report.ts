import type { JudgedPeriod } from "../core/audit/types.ts";
import { describeVerdict, reportedPeriod } from "../core/audit/wording.ts";
import { LacunaError } from "../core/errors.ts";
import type { AuditSettings, Recipe } from "../core/recipe/schema.ts";
import { formatCount, plural } from "../core/wording.ts";
import type { Audit } from "../engine/analysis/timeline.ts";
import { FAILED_GATE, printable, report } from "./terminal.ts";

const MOST_LISTED = 30;

export function auditSettingsOf({ audit }: Recipe): AuditSettings {
  if (audit) return audit;
  throw new LacunaError(
    "bad-recipe",
    'This needs a --recipe with an audit section, such as "audit": { "column": "sold_at", "every": "day" }.',
  );
}

/** Prints an audit. The exit status is 1 when one of the `gated` periods fails. */
export function reportAudit(
  { undated, learned, periods, warnings }: Audit,
  gated: readonly JudgedPeriod[],
  rules: AuditSettings,
  json: boolean | undefined,
): void {
  const count = (status: string): number => gated.filter((period) => period.status === status).length;
  const notable = gated.filter(({ status, accepted }) => status !== "pass" || accepted !== undefined);
  report({ undated, learned, periods: periods.map(reportedPeriod) }, warnings, json, () =>
    [
      `${plural(gated.length, "period")}: ${formatCount(count("pass"))} pass, ${formatCount(count("fail"))} fail, ${formatCount(count("pending"))} pending`,
      ...(learned ? [`Learned: ${learned}`] : []),
      ...(undated > 0 ? [`${plural(undated, "row has", "rows have")} no readable time`] : []),
      ...(notable.length > MOST_LISTED ? [`The last ${MOST_LISTED} of note:`] : []),
      ...notable
        .slice(-MOST_LISTED)
        .map((period) => `${period.period}  ${period.status.padEnd(7)}  ${printable(describeVerdict(period, rules))}`),
    ].join("\n"),
  );
  if (count("fail") > 0 || periods.length === 0) process.exitCode = FAILED_GATE;
}
