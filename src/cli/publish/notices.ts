import type { JudgedPeriod } from "../../core/audit/types.ts";
import type { Warning } from "../../core/errors.ts";
import { formatCount, listed, plural } from "../../core/wording.ts";
import type { Ledger } from "./folder.ts";

type Periods = Ledger["periods"];

const rowsIn = (entry: Periods[string] | undefined): number =>
  entry?.parts.reduce((sum, { rows }) => sum + rows, 0) ?? 0;

/** What a run did to periods that the folder already had. */
export function changeWarnings(before: Periods, after: Periods, judged: readonly JudgedPeriod[]): Warning[] {
  return judged.flatMap(({ period, status, reasons }) => {
    const [was, had] = [before[period]?.verdict?.status, rowsIn(before[period])];
    const warnings: Warning[] = [];
    if (was === "pass" && after[period]!.parts.length > before[period]!.parts.length) {
      const message = `${period} was published with ${plural(had, "row")}, and this delivery adds ${formatCount(rowsIn(after[period]) - had)}.`;
      warnings.push({ code: "late-rows", message });
    }
    if (was !== undefined && was !== status) {
      const now =
        status === "pass"
          ? "is now published"
          : `${status === "fail" ? `now fails (${reasons.join(", ")})` : "is now pending"}, and is held`;
      warnings.push({
        code: "period-changed",
        message: `${period} was ${{ pass: "published", fail: "failing", pending: "pending" }[was]}; it ${now}.`,
      });
    }
    return warnings;
  });
}

/** One warning for all the periods that have it in the same words. */
export function periodWarnings(byPeriod: ReadonlyMap<string, readonly Warning[]>): Warning[] {
  const alike = new Map<string, { warning: Warning; periods: string[] }>();
  for (const [period, warnings] of byPeriod) {
    for (const warning of warnings) {
      if (!alike.get(warning.message)?.periods.push(period)) alike.set(warning.message, { warning, periods: [period] });
    }
  }
  return Array.from(alike.values(), ({ warning, periods }) => ({
    ...warning,
    message: `${listed(periods, periods.length, 3)}: ${warning.message}`,
  }));
}
