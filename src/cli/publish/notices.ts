import type { JudgedPeriod } from "../../core/audit/types.ts";
import type { Warning } from "../../core/errors.ts";
import { formatCount, listed, plural } from "../../core/wording.ts";
import { type Arrival, standing } from "./ledger-rules.ts";
import { entryOf, type Ledger, type Periods, rowsOf } from "./ledger.ts";
import { asideName, filesOf } from "./names.ts";

/** Warns of the delivery's rows that went into no period of the calendar. Any such warning means exit status 1. */
export function asideWarnings(ledger: Ledger, delivery: string, arrivals: readonly Arrival[]): Warning[] {
  return arrivals.flatMap(({ period, part }) => {
    const [rows, count] = [plural(part.rows, "row"), part.rows];
    if (ledger.deliveries[delivery]!.refused?.includes(period)) {
      const message = `${period} keeps its ${plural(rowsOf(entryOf(ledger, period)!.parts), "row")}, since this delivery has only ${rows} for it, now in ${asideName(`refused-${period}`, delivery)}. Run again without --replace to add to the period, or with --shrink ${period} to replace it.`;
      return [{ code: "replace-refused", message, count }];
    }
    const message = `${period} is far from the feed's other dates, so ${filesOf(period).stray} holds its ${rows}. If the date is right, run again with --accept ${period}.`;
    return ledger.strays[period] ? [{ code: "stray-period", message, count }] : [];
  });
}

/** What a run did to periods that the folder already had. */
export function changeWarnings(before: Periods, after: Periods, judged: readonly JudgedPeriod[]): Warning[] {
  return judged.flatMap(({ period, status, reasons }) => {
    // Its files stay as they are, and it has a warning of its own.
    if (after[period]!.problem?.reason === "missingPart") return [];
    const [was, had] = [before[period] && standing(before[period])?.status, rowsOf(before[period]?.parts)];
    const warnings: Warning[] = [];
    if (was === "pass" && after[period]!.parts.length > before[period]!.parts.length) {
      const message = `${period} was published with ${plural(had, "row")}, and this delivery adds ${formatCount(rowsOf(after[period]!.parts) - had)}.`;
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
