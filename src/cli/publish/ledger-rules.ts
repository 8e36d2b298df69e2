import { acceptedPeriods } from "../../core/audit/accepted.ts";
import type { CountedPeriod, JudgedPeriod, Period, Verdict } from "../../core/audit/types.ts";
import { sumBy } from "../../core/collections.ts";
import { LacunaError } from "../../core/errors.ts";
import type { AuditSettings } from "../../core/recipe/schema.ts";
import { quoted } from "../../core/wording.ts";
import { entryOf, type Ledger, type Part, type PeriodEntry, rowsOf } from "./ledger.ts";
import { fileStem } from "./names.ts";

const BY_HAND = "released by hand";
/** Stands for the delivery of published rows that neither the ledger nor the stored deliveries know. */
export const UNKNOWN_DELIVERY = "unknown";
/** A replacement under this share of a period is more likely a straggler than a correction. */
const LEAST_KEPT = 0.1;

/** A delivery's rows in one period. */
export interface Arrival {
  period: string;
  start: number;
  part: Part;
  /** The period consists of exactly these rows already. */
  isSame: boolean;
}

export interface Manner {
  replaces: boolean;
  /** The periods that may be replaced however few rows they keep. */
  shrinkable: ReadonlySet<string>;
}

/** The period that the user means by a name, which may be written as in a file's name. */
export function namedPeriod(periods: readonly string[], name: string, owner: string): string {
  const found = periods.find((period) => fileStem(period) === fileStem(name));
  if (found !== undefined) return found;
  throw new LacunaError(
    "unknown-period",
    `${owner} has no period ${quoted(name)}. Name it as it stands in the folder's file names.`,
  );
}

/** Gives each period of the calendar an entry, and returns those that had none. A stray among them is one no longer. */
export function extendCalendar(ledger: Ledger, calendar: readonly Period[]): string[] {
  const added = calendar.filter(({ period }) => !ledger.periods[period]);
  for (const { period, start } of added) {
    ledger.periods[period] = { start, parts: ledger.strays[period]?.parts ?? [], isWritten: false };
    delete ledger.strays[period];
  }
  return added.map(({ period }) => period);
}

/** Adds a delivery's rows to their periods, or puts them in the place of what those had. A repeat adds nothing. */
export function recordDelivery(
  ledger: Ledger,
  delivery: string,
  arrivals: readonly Arrival[],
  undated: number,
  { replaces, shrinkable }: Manner,
): void {
  const known = ledger.deliveries[delivery];
  const refused: string[] = [];
  for (const { period, start, part, isSame } of arrivals) {
    const had = entryOf(ledger, period)?.parts ?? [];
    const put = (parts: Part[]): void => {
      (ledger.periods[period] ? ledger.periods : ledger.strays)[period] = { start, parts, isWritten: false };
    };
    const isUntaken = !known || (known.refused?.includes(period) ?? false);
    // A part that was lost before its size was noted, or its delivery too, is known again by its rows.
    const lost = had.findIndex(
      (each) => !each.sha256 && each.rows === part.rows && [delivery, UNKNOWN_DELIVERY].includes(each.delivery),
    );
    if (!replaces) {
      if (lost >= 0) put(had.with(lost, part));
      else if (isUntaken) put([...had, part]);
    } else if (part.rows < LEAST_KEPT * rowsOf(had) && !shrinkable.has(period)) {
      if (isUntaken) refused.push(period);
    } else if (!isSame) put([part]);
  }
  ledger.deliveries[delivery] = { periods: known?.periods ?? [], undated, ...(refused.length > 0 && { refused }) };
}

/** Makes the delivery, and any repeat of it, exit with 1 while one of these periods fails. */
export function answerFor(ledger: Ledger, delivery: string, periods: readonly string[]): void {
  const own = ledger.deliveries[delivery]!;
  own.periods = [...new Set([...own.periods, ...periods])].toSorted();
}

/** Each period with all that has arrived for it. */
export function arrivedCounts(ledger: Ledger, periods: readonly Period[]): CountedPeriod[] {
  return periods.map((period) => {
    const { parts } = ledger.periods[period.period]!;
    const rows = rowsOf(parts);
    return { ...period, rows, score: rows > 0 ? sumBy(parts, (part) => part.scores) / rows : null };
  });
}

const isForVolume = ({ reasons }: Verdict): boolean => reasons.includes("volume") || reasons.includes("empty");

const outcome = (verdict: Verdict | undefined): string =>
  JSON.stringify([verdict?.status, verdict?.reasons, verdict?.accepted]);

/**
 * Takes fresh verdicts into the ledger. New rows clear a period's verdict. Until then a published period stays so, and
 * one held for its volume waits for the user, since a long outage would otherwise come to vouch for itself.
 */
export function recordVerdicts(ledger: Ledger, judged: readonly JudgedPeriod[], rules: AuditSettings): void {
  const inRecipe = acceptedPeriods(rules);
  const levels = [...inRecipe.values()].flatMap(({ period, newLevel }) => (newLevel ? period : [])).toSorted();
  for (const { period, expected, low, high, status, reasons, accepted } of judged) {
    const entry = ledger.periods[period]!;
    const old = entry.verdict;
    if (old?.status === "pass") continue;
    const level = levels.findLast((since) => since <= period);
    let verdict: Verdict = { expected, low, high, status, reasons, ...(accepted !== undefined && { accepted }) };
    const isNewLevel = level !== undefined && level !== entry.level;
    if (old?.status === "fail" && isForVolume(old) && !isForVolume(verdict) && !isNewLevel) {
      const named = inRecipe.get(period);
      verdict = named ? { ...old, status: "pass", accepted: named.note ?? "" } : old;
    }
    if (entry.isAcceptedByHand && verdict.status !== "pass")
      verdict = { ...verdict, status: "pass", accepted: BY_HAND };
    entry.isWritten &&= outcome(old) === outcome(verdict);
    Object.assign(entry, { verdict, level });
  }
}

/** A period's current verdict: the audit's, or a failure if it has a problem, which then joins the audit's reasons. */
export function standing({ verdict, problem }: PeriodEntry): Verdict | undefined {
  if (!verdict || !problem) return verdict;
  const { expected, low, high, reasons } = verdict;
  return { expected, low, high, status: "fail", reasons: [...reasons, problem.reason] };
}
