import type { Warning } from "../errors.ts";
import type { AuditSettings } from "../recipe/schema.ts";
import { isUnder } from "../score/row-scores.ts";
import { acceptedPeriods } from "./accepted.ts";
import { meanBaselines, seasonalBaselines } from "./baseline.ts";
import { quietPeriods } from "./quiet.ts";
import type { CountedPeriod, JudgedPeriod, Reason } from "./types.ts";

const FEWEST_OTHERS = 5;
const USUAL_DEVIATIONS = 3;
/** A count this close to the expected one is never unusual, however steady the feed. */
const LEAST_DIFFERENCE = 0.2;

/** Judges consecutive periods as they stand at the instant `asOf`. It needs their counts, and no rows. */
export function judgePeriods(
  periods: readonly CountedPeriod[],
  rules: AuditSettings,
  asOf: number,
): { periods: JudgedPeriod[]; learned: string[]; warnings: Warning[] } {
  const { every = "day", lateMinutes = 0, minRows = 0, minScore = 0, maxDeviations = USUAL_DEVIATIONS } = rules;
  const closed = periods.map(({ end }) => end + lateMinutes * 60_000 <= asOf);
  const usable = periods.map(({ rows }, at) => closed[at]! && rows > 0);
  const history = usable.filter(Boolean).length;
  const baselines =
    history < FEWEST_OTHERS
      ? []
      : rules.baseline === "mean"
        ? meanBaselines(periods, usable)
        : seasonalBaselines(periods, usable, every);
  const quiet = quietPeriods(periods, closed);
  const notes = new Map(Array.from(acceptedPeriods(rules), ([period, { note = "" }]) => [period, note]));

  const judged = periods.map((period, at): JudgedPeriod => {
    const { rows, score } = period;
    const baseline = history - Number(usable[at]) >= FEWEST_OTHERS ? baselines[at] : undefined;
    let band: Pick<JudgedPeriod, "expected" | "low" | "high"> = { expected: null, low: null, high: null };
    if (quiet[at] && rows === 0) band = { expected: 0, low: 0, high: 0 };
    else if (baseline) {
      const { expected, spread } = baseline;
      const reach = Math.max(maxDeviations * Math.max(spread, Math.sqrt(expected)), LEAST_DIFFERENCE * expected);
      band = { expected, low: quiet[at] ? 0 : Math.max(0, expected - reach), high: expected + reach };
    }
    if (!closed[at]) return { ...period, ...band, status: "pending", reasons: [] };

    const faults: Record<Reason, boolean> = {
      empty: rows === 0 && !quiet[at],
      minRows: rows < minRows && !quiet[at],
      minScore: score !== null && isUnder(score, minScore),
      volume: rows > 0 && band.low !== null && (isUnder(rows, band.low) || isUnder(band.high!, rows)),
    };
    const reasons = (Object.keys(faults) as Reason[]).filter((reason) => faults[reason]);
    const accepted = reasons.length > 0 ? notes.get(period.period) : undefined;
    return {
      ...period,
      ...band,
      status: reasons.length > 0 && accepted === undefined ? "fail" : "pass",
      reasons,
      ...(accepted !== undefined && { accepted }),
    };
  });

  const message = `There are under ${FEWEST_OTHERS} other closed periods with rows to compare with, so unusual counts are not looked for.`;
  return {
    periods: judged,
    learned: [],
    warnings: history <= FEWEST_OTHERS && periods.length > 0 ? [{ code: "short-history", message }] : [],
  };
}
