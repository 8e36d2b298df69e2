import type { CountedPeriod, JudgedPeriod, Verdict } from "../../core/audit/types.ts";
import { LacunaError } from "../../core/errors.ts";
import { quoted } from "../../core/wording.ts";
import { fileStem, type Ledger } from "./folder.ts";

const BY_HAND = "released by hand";

/** Adds a delivery's rows to their periods, or puts them in the place of what those had. A repeat adds nothing. */
export function recordDelivery(
  ledger: Ledger,
  delivery: string,
  counted: readonly CountedPeriod[],
  undated: number,
  replaces: boolean,
): void {
  const isNew = !Object.hasOwn(ledger.deliveries, delivery);
  const own = new Set(ledger.deliveries[delivery]?.periods);
  for (const { period, start, rows, score } of counted) {
    // A period that no delivery has reached was skipped, and this one answers for it.
    if (rows > 0 || !ledger.periods[period]) own.add(period);
    const entry = (ledger.periods[period] ??= { start, parts: [], isWritten: false });
    const part = { delivery, rows, scores: rows * (score ?? 0) };
    const isRestated = entry.parts.length === 1 && entry.parts[0]!.delivery === delivery;
    if (rows > 0 && (replaces ? !isRestated : isNew))
      ledger.periods[period] = { start, parts: replaces ? [part] : [...entry.parts, part], isWritten: false };
  }
  ledger.deliveries[delivery] = { periods: [...own].toSorted(), undated };
}

export function acceptByHand(ledger: Ledger, name: string): void {
  const entry = Object.entries(ledger.periods).find(([period]) => fileStem(period) === fileStem(name))?.[1];
  if (!entry)
    throw new LacunaError(
      "unknown-period",
      `The folder has no period ${quoted(name)}. Name it as it stands under held/.`,
    );
  entry.isAcceptedByHand = true;
}

/** Each period with all that has arrived for it. */
export function arrivedCounts(ledger: Ledger, periods: readonly CountedPeriod[]): CountedPeriod[] {
  return periods.map((period) => {
    const { parts } = ledger.periods[period.period]!;
    const rows = parts.reduce((sum, part) => sum + part.rows, 0);
    return { ...period, rows, score: rows > 0 ? parts.reduce((sum, part) => sum + part.scores, 0) / rows : null };
  });
}

/**
 * Takes fresh verdicts into the ledger. A published period stays as it is until rows arrive for it. The delivery
 * answers for a pending period that now fails, since no other run would.
 */
export function recordVerdicts(ledger: Ledger, delivery: string, judged: readonly JudgedPeriod[]): JudgedPeriod[] {
  const own = ledger.deliveries[delivery]!;
  const outcome = (verdict: Verdict | undefined): string =>
    JSON.stringify([verdict?.status, verdict?.reasons, verdict?.accepted]);
  return judged.map((period) => {
    const entry = ledger.periods[period.period]!;
    if (entry.isWritten && entry.verdict?.status === "pass") return { ...period, ...entry.verdict };
    const { expected, low, high, status, reasons, accepted } = period;
    const verdict: Verdict = { expected, low, high, status, reasons, ...(accepted !== undefined && { accepted }) };
    if (entry.isAcceptedByHand && status !== "pass") Object.assign(verdict, { status: "pass", accepted: BY_HAND });
    if (entry.verdict?.status === "pending" && verdict.status === "fail")
      own.periods = [...new Set([...own.periods, period.period])].toSorted();
    entry.isWritten &&= outcome(entry.verdict) === outcome(verdict);
    entry.verdict = verdict;
    return { ...period, ...verdict };
  });
}
