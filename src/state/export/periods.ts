import { describeVerdict, reportedPeriod } from "../../core/audit/wording.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { plural } from "../../core/wording.ts";
import type { Audit } from "../../engine/analysis/timeline.ts";
import { downloadJson } from "../export/destinations.ts";
import { baseName, exportRows } from "../export/rows.ts";
import { periodsFocus } from "../query/timeline.ts";
import { activeFile, showMessage } from "../store.ts";
import { asOfFor } from "../timeline-view.ts";
import { failedSteps } from "./rows.ts";

/** Passing periods are written as the steps leave them, and held rows as they came. */
export async function exportPeriods(
  settings: AuditSettings,
  { periods }: Audit,
  which: "passing" | "held",
): Promise<void> {
  const focus = periodsFocus(
    settings,
    periods.filter(({ status }) => status === "pass"),
    which === "held",
  );
  const choice =
    which === "held"
      ? { part: "selected" as const, filter: { show: "all" as const, chips: [{ focus }] } }
      : { part: "kept" as const, within: focus };
  const leftOut = which === "held" ? [] : failedSteps(activeFile()!.result.scores);
  const exported = await exportRows({ ...choice, format: "same" }, "download", {
    label: which,
    withoutSteps: which === "held",
  });
  if (exported)
    showMessage({
      tone: "info",
      text: [
        `Wrote ${plural(exported.rows, "row")} to ${exported.name}.`,
        ...[...leftOut, ...exported.warnings].map(({ message }) => message),
      ].join(" "),
    });
}

export function saveAuditReport(settings: AuditSettings, { undated, learned, periods, warnings }: Audit): void {
  const listed = periods.map((period) => ({ ...reportedPeriod(period), verdict: describeVerdict(period, settings) }));
  const file = activeFile()!;
  const asOf = asOfFor(file) ?? new Date().toISOString();
  downloadJson(`${baseName(file.source)}-audit.json`, {
    audit: settings,
    asOf,
    learned,
    undated,
    periods: listed,
    warnings,
  });
}
